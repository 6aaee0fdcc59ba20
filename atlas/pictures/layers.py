"""The layers that maps and posters are made of."""

from typing import Any, Literal

from atlas.pictures import STATIC_URL
from atlas.pictures.shapes import SHAPES
from atlas.pictures.sheet import Spec
from atlas.pictures.views import Point


def outlines(detail: Literal["coarse", "fine", "small"]) -> Spec:
    """Outlines for the whole world, for a region, or for a close-up of a small country."""
    url = f"{STATIC_URL}outlines/{detail}.json"
    return {"url": url, "format": {"type": "topojson", "feature": "countries"}}


def geometry(kind: str, coordinates: object = None) -> Spec:
    return {"values": [{"type": kind, "coordinates": coordinates}]}


def shapes(data: Spec, only: str = "", **look: Any) -> Spec:
    """A layer of shapes: all of them, or those for which the expression `only` holds."""
    layer = {"data": data, "mark": {"type": "geoshape", "strokeJoin": "round", **look}}
    return layer | {"transform": [{"filter": only}]} if only else layer


def projected(projection: Spec, *layers: Spec) -> Spec:
    return {"projection": projection, "layer": list(layers)}


def globe(code: str, at: Point, radius: float, *, sea: str, land: str, accent: str, rim: str) -> Spec:
    """A small globe turned towards a country, with a dot for one that would be too small to see."""
    shape = SHAPES[code]
    longitude, latitude = shape.centre
    # Keeping the equator in sight makes it read as a globe.
    turn = [-longitude, -max(-55, min(latitude, 40))]
    dot = [shapes(geometry("Point", shape.centre), fill=accent)] if shape.size < 600 else []
    return projected(
        {"type": "orthographic", "rotate": turn, "scale": radius, "translate": at, "pointRadius": 3},
        shapes(geometry("Sphere"), fill=sea, stroke=rim),
        shapes(outlines("coarse"), fill={"expr": f"datum.id == '{code}' ? '{accent}' : '{land}'"}),
        *dot,
    )
