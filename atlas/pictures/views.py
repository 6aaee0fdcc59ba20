"""Where a map looks from. Centring the projection on its subject keeps the antimeridian out of the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import asin, atan2, cos, degrees, hypot, radians, sin, sqrt
from typing import Any, NamedTuple

from atlas.pictures.style import MARGIN, WIDTH

EARTH_RADIUS = 6371  # km
LOCATOR_HEIGHT = 310

Point = tuple[float, float]  # Longitude and latitude, or x and y.


class Box(NamedTuple):
    x: float
    y: float
    x2: float
    y2: float

    @property
    def width(self) -> float:
        return self.x2 - self.x

    @property
    def height(self) -> float:
        return self.y2 - self.y

    @property
    def middle(self) -> Point:
        return (self.x + self.x2) / 2, (self.y + self.y2) / 2

    def holds(self, other: "Box") -> bool:
        return self.x <= other.x and other.x2 <= self.x2 and self.y <= other.y and other.y2 <= self.y2

    def meets(self, other: "Box") -> bool:
        return self.x < other.x2 and other.x < self.x2 and self.y < other.y2 and other.y < self.y2


def around(point: Point, width: float, height: float) -> Box:
    x, y = point
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def bounds(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def band(top: float, height: float) -> Box:
    """A box from margin to margin."""
    return Box(MARGIN, top, WIDTH - MARGIN, top + height)


@dataclass(frozen=True)
class View:
    """Lambert's azimuthal equal-area projection, filling a box."""

    centre: Point
    scale: float  # Pixels to the Earth's radius.
    origin: Point
    box: Box

    def pixel(self, point: Point) -> Point:
        x, y = project(point, self.centre)
        return self.origin[0] + x * self.scale, self.origin[1] + y * self.scale

    def pixels(self, kilometres: float) -> float:
        return kilometres / EARTH_RADIUS * self.scale

    @property
    def projection(self) -> dict[str, Any]:
        return {
            "type": "azimuthalEqualArea",
            "rotate": [-self.centre[0], -self.centre[1]],
            "scale": round(self.scale, 1),
            "translate": [round(value, 1) for value in self.origin],
            "clipExtent": [self.box[:2], self.box[2:]],
        }


class Subject:
    """The points that a map must show, as seen from above their middle."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.centre = middle(points)
        flat = [project(point, self.centre) for point in points]
        self.extent = bounds(flat)  # In Earth radii.
        self.reach = _angle(max(hypot(x, y) for x, y in flat))  # To the farthest point, in degrees.

    def view(self, box: Box, fill: float, least_km: float = 0.1) -> View:
        """The view in which it takes up the share `fill` of the box, and at least `least_km` is seen."""
        least = least_km / EARTH_RADIUS
        scale = min(
            box.width / max(self.extent.width / fill, least),
            box.height / max(self.extent.height / fill, least),
        )
        (x, y), (across, down) = box.middle, self.extent.middle
        return View(self.centre, scale, (x - scale * across, y - scale * down), box)


def neighbourhood(hull: Sequence[Point], sight: float, top: float) -> View:
    """A country among its neighbours. The larger it is, the less room they need."""
    subject = Subject(hull)
    return subject.view(band(top, LOCATOR_HEIGHT), min(0.48 + subject.reach / 70, 0.84), sight)


def project(point: Point, centre: Point) -> Point:
    east, north, tilt = radians(point[0] - centre[0]), radians(point[1]), radians(centre[1])
    stretch = sqrt(2 / max(1 + sin(tilt) * sin(north) + cos(tilt) * cos(north) * cos(east), 1e-9))
    up = cos(tilt) * sin(north) - sin(tilt) * cos(north) * cos(east)
    return stretch * cos(north) * sin(east), -stretch * up


def unproject(flat: Point, centre: Point) -> Point:
    """The inverse of `project`."""
    x, up, tilt = flat[0], -flat[1], radians(centre[1])
    chord = hypot(x, up) or 1e-12
    angle = radians(_angle(chord))
    north = asin(cos(angle) * sin(tilt) + up * sin(angle) * cos(tilt) / chord)
    east = atan2(x * sin(angle), chord * cos(tilt) * cos(angle) - up * sin(tilt) * sin(angle))
    return (centre[0] + degrees(east) + 180) % 360 - 180, degrees(north)


def middle(points: Sequence[Point]) -> Point:
    """The middle of the box that holds the points in space, seen from the Earth's centre."""
    x, y, z = (min(axis) + max(axis) for axis in zip(*map(_in_space, points), strict=True))
    latitude = round(degrees(atan2(z, hypot(x, y))), 4)
    # Antarctica is drawn with Greenwich at the top.
    return (0, -90) if latitude < -80 else (round(degrees(atan2(y, x)), 4), latitude)


def _in_space(point: Point) -> tuple[float, float, float]:
    east, north = radians(point[0]), radians(point[1])
    return cos(north) * cos(east), cos(north) * sin(east), sin(north)


def _angle(chord: float) -> float:
    return degrees(2 * asin(min(chord / 2, 1)))
