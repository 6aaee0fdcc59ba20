"""A reply as a program reads it. docs/api.md describes each key."""

import json
from dataclasses import asdict
from typing import Any

from atlas.answers import Cell, Picture, Reply, Table
from atlas.pictures import STATIC_URL

GENERATED_URL = "/atlas/generated/"


def as_json(reply: Reply, address: str, *, warming: bool) -> str:
    body = {
        "text": reply.text,
        "route": reply.route,
        "pictures": [_picture(picture, address) for picture in reply.pictures],
        "tables": [table_data(table) for table in reply.tables],
        "sources": [asdict(source) for source in reply.sources],
        "suggestions": reply.suggestions,
        "language": reply.language,
    }
    return json.dumps(body | ({"warming": True} if warming else {}), ensure_ascii=False)


def table_data(table: Table) -> dict[str, Any]:
    rows = [[cell.number if isinstance(cell, Cell) else cell for cell in row] for row in table.rows]
    return {"columns": table.columns, "rows": rows}


def _picture(picture: Picture, address: str) -> dict[str, Any]:
    """URLs are made whole, since a program has no page to read them against."""
    if picture.path:
        return {"alt": picture.alt, "url": f"{address}{GENERATED_URL}{picture.path.name}"}
    spec = json.dumps(picture.spec).replace(STATIC_URL, address + STATIC_URL)
    return {"alt": picture.alt, "spec": json.loads(spec)}
