"""The key below a choropleth."""

from atlas.pictures.lettering import measure
from atlas.pictures.scales import short
from atlas.pictures.sheet import Sheet
from atlas.pictures.style import BORDER, FAINT, INK, INNER, LAND, MARGIN, MISSING


def legend(sheet: Sheet, limits: list[float], colours: list[str], missing: bool) -> None:
    """A strip of colours with the limits between them, and then what the greys mean."""
    top = sheet.y + 12
    edges = [MARGIN + INNER * index / max(len(colours), 1) for index in range(len(colours) + 1)]
    strip = [{"x": edges[index], "x2": edges[index + 1], "fill": fill} for index, fill in enumerate(colours)]
    sheet.draw("rect", strip, y=top, y2=top + 11, stroke=BORDER, strokeWidth=0.4)
    numbers = [
        {"x": x, "text": short(sheet.locale, limit)} for x, limit in zip(edges[1:], limits, strict=False)
    ]
    sheet.draw("text", numbers, y=top + 23, align="center", fontSize=12.5, fill=INK)

    left: float = MARGIN
    swatches, words = [], []
    for fill, key in [(MISSING, "missing")] * missing + [(LAND, "left_out")]:
        text = sheet.locale.say(f"pictures.{key}")
        swatches.append({"x": left + 6, "fill": fill})
        words.append({"x": left + 17, "text": text})
        left += measure(text, 12.5) + 34
    sheet.draw("square", swatches, y=top + 44, size=130)
    sheet.draw("text", words, y=top + 45, fontSize=12.5, fill=FAINT)
    sheet.y = top + 50
