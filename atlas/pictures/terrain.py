"""The ground of every map: sea, land and painted countries, with a dot for each that is too small to see."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from atlas.pictures.layers import geometry, outlines, projected, shapes
from atlas.pictures.shapes import SHAPES
from atlas.pictures.sheet import Sheet, Spec
from atlas.pictures.style import BORDER, INNER, LAND, PAPER, WIDTH
from atlas.pictures.views import EARTH_RADIUS, Subject, View, band

TINY = 5  # A country this many pixels across, or fewer, gets a dot.
WORLD_SCALE, WORLD_HEIGHT = 76, 202
MOST_IN_A_REGION = 70
WIDEST_REGION = 75  # Degrees from its middle.
EUROPEAN_RUSSIA = [(47.0, 56.0)]

Paints = Mapping[str, tuple[str, str]]  # A country's code -> its colour and its tooltip.


def frame(sheet: Sheet, codes: Collection[str]) -> View | None:
    """The view of the region that the countries lie in, or None if it takes the whole world."""
    if not 0 < len(codes) <= MOST_IN_A_REGION or (subject := _region(frozenset(codes))).reach > WIDEST_REGION:
        return None
    height = round(min(max(INNER * subject.extent.height / subject.extent.width, 240), 400))
    return subject.view(band(sheet.y, height), 0.92 if len(codes) > 5 else 0.75, least_km=600)


@lru_cache(maxsize=256)
def _region(codes: frozenset[str]) -> Subject:
    hulls = {code: SHAPES[code].hull for code in codes}
    # Siberia would shrink the rest of Europe to a corner.
    if "RU" in codes and len(codes) > 5 and all(-30 < SHAPES[code].centre[0] < 50 for code in codes - {"RU"}):
        hulls["RU"] = EUROPEAN_RUSSIA
    return Subject([point for hull in hulls.values() for point in hull])


def lay(sheet: Sheet, view: View | None, paints: Paints, sea: str, *above: Spec) -> None:
    """Draw a region, or the world, below what the sheet holds."""
    scale = view.scale if view else WORLD_SCALE
    projection = view.projection if view else _world(sheet.y)
    data = outlines("fine" if scale > 330 else "coarse")
    sheet.params.append({"name": "paints", "value": dict(paints)})
    painted = "paints[datum.id]"
    look = {"fill": {"expr": f"{painted}[0]"}, "tooltip": {"expr": f"{painted}[1]"}, "stroke": BORDER}
    tiny = f"{painted} && datum.properties.size < {TINY * EARTH_RADIUS / scale:.1f}"
    dots = {
        "data": data,
        "transform": [{"filter": tiny}],
        "mark": {"type": "circle", "size": 44 if view else 22, "strokeWidth": 0.6, **look},
        "encoding": {
            "longitude": {"field": "properties.longitude"},
            "latitude": {"field": "properties.latitude"},
        },
    }
    ground = projected(
        projection,
        shapes(geometry("Sphere"), fill=sea),
        shapes(data, f"!{painted}", fill=LAND, stroke=PAPER, strokeWidth=0.6 if view else 0.3),
        shapes(data, painted, strokeWidth=0.5 if view else 0.25, **look),
        dots,
        *above,
    )
    sheet.layers.append(ground)
    sheet.y = view.box.y2 if view else sheet.y + WORLD_HEIGHT


def _world(top: float) -> Spec:
    # Cut at 169° W, where the edge parts neither Russia nor Fiji.
    middle = [WIDTH / 2, top + WORLD_HEIGHT / 2]
    return {"type": "equalEarth", "rotate": [-11, 0], "scale": WORLD_SCALE, "translate": middle}
