"""The layers that maps and posters are made of."""

from typing import Any

from atlas.pictures import STATIC_URL
from atlas.pictures.shapes import Point
from atlas.pictures.sheet import Spec

AT_CENTRE = {"longitude": {"field": "properties.centre[0]"}, "latitude": {"field": "properties.centre[1]"}}


def outlines(detail: str) -> Spec:
    """The countries' outlines: "coarse" for the whole world, "fine" for a region, "small" for a close-up."""
    return {
        "url": f"{STATIC_URL}outlines/{detail}.json",
        "format": {"type": "topojson", "feature": "countries"},
    }


def shape(data: Spec, projection: Spec, only: str = "true", **look: Any) -> Spec:
    """The shapes for which the expression `only` holds."""
    mark = {"type": "geoshape", "strokeJoin": "round", **look}
    return {"data": data, "transform": [{"filter": only}], "projection": projection, "mark": mark}


def globe(code: str, centre: Point, at: Point, radius: float, sea: str, land: str, accent: str) -> list[Spec]:
    """A small globe turned towards a country. Its equator stays in sight, so that it reads as a globe."""
    projection = {
        "type": "orthographic",
        "rotate": [-centre[0], -max(-55, min(centre[1], 40))],
        "scale": radius,
        "translate": list(at),
    }
    return [
        shape({"sphere": True}, projection, fill=sea, stroke=land),
        shape(outlines("coarse"), projection, fill={"expr": f"datum.id == '{code}' ? '{accent}' : '{land}'"}),
        shape(
            {"values": [{"type": "Point", "coordinates": list(centre)}]},
            projection | {"pointRadius": 3},
            fill=accent,
        ),
    ]
