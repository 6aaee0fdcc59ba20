"""A table for the eye, and the same table for a spreadsheet."""

import csv
import io
from decimal import Decimal
from html import escape

from babel.numbers import get_decimal_symbol

from atlas.answers import Cell, Table
from atlas.locales import Locale
from atlas.text import plain


def to_html(table: Table) -> str:
    figures = {index for row in table.rows for index, cell in enumerate(row) if isinstance(cell, Cell)}

    def line(tag: str, cells: list[str] | list[str | Cell]) -> str:
        texts = (escape(cell.text if isinstance(cell, Cell) else cell) for cell in cells)
        marked = (f"<{tag}{' align=right' * (index in figures)}>{text}" for index, text in enumerate(texts))
        return f"<tr>{''.join(marked)}"

    body = "".join(line("td", row) for row in table.rows)
    return f"<table><thead>{line('th', table.columns)}</thead><tbody>{body}</tbody></table>"


def to_csv(table: Table, locale: Locale) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and semicolons where the comma marks decimals."""
    point = get_decimal_symbol(locale.cldr)
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=";" if point == "," else ",")
    writer.writerow(map(_inert, table.columns))
    for row in table.rows:
        writer.writerow(_figure(cell, point) if isinstance(cell, Cell) else _inert(cell) for cell in row)
    return sheet.getvalue().encode("utf-8-sig", errors="replace")


def _figure(cell: Cell, point: str) -> str:
    return f"{Decimal(f'{cell.number:.15g}'):f}".replace(".", point)  # Excel holds 15 digits.


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{text}" if plain(text).startswith(("=", "+", "-", "@")) else text
