"""Where a map looks from. Centring the projection on its subject keeps the antimeridian out of the way."""

from dataclasses import dataclass
from math import asin, atan2, cos, degrees, hypot, radians, sin, sqrt

from atlas.pictures.shapes import Point
from atlas.pictures.sheet import Spec

EARTH_RADIUS = 6371  # km

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def around(point: Point, width: float, height: float) -> Box:
    x, y = point
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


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
    def projection(self) -> Spec:
        return {
            "type": "azimuthalEqualArea",
            "rotate": [-self.centre[0], -self.centre[1]],
            "scale": round(self.scale, 1),
            "translate": [round(value, 1) for value in self.origin],
            "clipExtent": [[self.box.left, self.box.top], [self.box.right, self.box.bottom]],
        }


def fit(points: list[Point], box: Box, fill: float, least_km: float = 1) -> View:
    """The view in which the points take up the share `fill` of the box, and at least `least_km` is seen."""
    centre = middle(points)
    xs, ys = zip(*(project(point, centre) for point in points), strict=True)
    least = least_km / EARTH_RADIUS
    scale = min(
        (box.right - box.left) / max((max(xs) - min(xs)) / fill, least),
        (box.bottom - box.top) / max((max(ys) - min(ys)) / fill, least),
    )
    x, y = box.middle
    return View(
        centre, scale, (x - scale * (max(xs) + min(xs)) / 2, y - scale * (max(ys) + min(ys)) / 2), box
    )


def project(point: Point, centre: Point) -> Point:
    east, north, tilt = radians(point[0] - centre[0]), radians(point[1]), radians(centre[1])
    stretch = sqrt(2 / max(1 + sin(tilt) * sin(north) + cos(tilt) * cos(north) * cos(east), 1e-9))
    up = cos(tilt) * sin(north) - sin(tilt) * cos(north) * cos(east)
    return stretch * cos(north) * sin(east), -stretch * up


def arc(start: Point, end: Point) -> float:
    """The angle between two points, in degrees."""
    return degrees(2 * asin(min(hypot(*project(start, end)) / 2, 1)))


def middle(points: list[Point]) -> Point:
    """The middle of the box that holds the points in space, seen from the Earth's centre."""
    x, y, z = (min(axis) + max(axis) for axis in zip(*map(_vector, points), strict=True))
    latitude = round(degrees(atan2(z, hypot(x, y))), 3)
    # Antarctica is drawn with Greenwich at the top.
    return (0, -90) if latitude < -80 else (round(degrees(atan2(y, x)), 3), latitude)


def _vector(point: Point) -> Vector:
    east, north = radians(point[0]), radians(point[1])
    return cos(north) * cos(east), cos(north) * sin(east), sin(north)
