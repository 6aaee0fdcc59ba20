"""Names placed on a map so that none covers another."""

from dataclasses import dataclass, field

from atlas.pictures.lettering import measure, wrap
from atlas.pictures.sheet import Sheet, Spec, marks
from atlas.pictures.views import Box, Point, around

# Right, left, below, above, and then the corners.
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1), (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8))


@dataclass
class Labels:
    """First come, first served: a name that finds no room is left out."""

    frame: Box
    taken: list[Box] = field(default_factory=list)
    rows: list[Spec] = field(default_factory=list)

    def on(self, at: Point, text: str, colour: str, size: float = 12.5, room: float = 200) -> bool:
        """Centre a name on a point, if it is no wider than `room`, and say whether it fitted."""
        lines, width, height = _set(text, size)
        x = min(max(at[0], self.frame.x + width / 2 + 1), self.frame.x2 - width / 2 - 1)
        y = min(max(at[1], self.frame.y + height / 2 + 1), self.frame.y2 - height / 2 - 1)
        return width <= room and self._claim(around((x, y), width, height), lines, colour, size)

    def beside(self, at: Point, gap: float, text: str, colour: str, size: float = 12.5) -> bool:
        """Put a name `gap` away from a point, on the first side that is free."""
        lines, width, height = _set(text, size)
        spots = ((at[0] + x * (gap + width / 2), at[1] + y * (gap + height / 2)) for x, y in SIDES)
        return any(self._claim(around(spot, width, height), lines, colour, size) for spot in spots)

    def _claim(self, box: Box, lines: list[str], colour: str, size: float) -> bool:
        if not self.frame.holds(box) or any(map(box.meets, self.taken)):
            return False
        self.taken.append(box)
        x, y = round(box.middle[0]), round(box.y + size / 2 + 1)
        self.rows.append({"x": x, "y": y, "text": lines, "fill": colour, "fontSize": size})
        return True

    def draw(self, sheet: Sheet, halo: str) -> None:
        if self.rows:
            names = marks("text", self.rows, align="center", lineHeight=13)
            glow = names["mark"] | {"stroke": halo, "strokeWidth": 3, "strokeJoin": "round", "opacity": 0.7}
            sheet.layers.append({"data": names["data"], "layer": [{"mark": glow}, {"mark": names["mark"]}]})


def _set(text: str, size: float) -> tuple[list[str], float, float]:
    lines = wrap(text, size, size * 7)
    return lines, max((measure(line, size) for line in lines), default=0) + 4, 13 * len(lines) + 2
