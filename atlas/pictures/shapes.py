"""What the server must know about each country's outline and flag, as the build script measured them."""

import json
from dataclasses import dataclass
from pathlib import Path

from atlas.pictures.views import Point


@dataclass(frozen=True)
class Shape:
    centre: Point  # Deep inside its largest part.
    hull: list[Point]  # Around its land, leaving out small and distant islands.
    size: float  # The square root of its largest part's area, in km.
    small: bool  # Whether it is among the detailed outlines of small countries.
    sight: float  # The least that its locator shows, in km: enough to see other land.
    # The countries on its locator, roomiest first: longitude, latitude, and the pixels free around that spot.
    nearby: dict[str, tuple[float, float, float]]
    flag_ratio: float  # Width over height.


SHAPES = {
    code: Shape(**shape)
    for code, shape in json.loads(Path(__file__).with_name("shapes.json").read_text(encoding="utf-8")).items()
}
