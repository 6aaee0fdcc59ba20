"""A poster drawn from the data: flag, outline, place on the globe and key facts."""

from atlas.answers import Picture
from atlas.facts.countries import Country
from atlas.locales import Locale
from atlas.pictures.flags import flag_size, hoist
from atlas.pictures.layers import globe, outlines, shape
from atlas.pictures.lettering import measure, wrap
from atlas.pictures.shapes import SHAPES
from atlas.pictures.sheet import Sheet
from atlas.pictures.style import SERIF, WIDTH
from atlas.pictures.views import Box, around, fit

# A poster has its own colours, the same in light and dark mode.
NIGHT, DUSK, SLATE, MIST, CREAM, GOLD = "#10263d", "#1a3854", "#4b6c8a", "#a9bfd3", "#fbf5e6", "#ecb752"

EDGE = 26
MOST_FACTS = 8


def poster(locale: Locale, country: Country, facts: list[tuple[str, str]]) -> Picture:
    name = locale.name(country.code)
    sheet = Sheet(locale, paper=NIGHT, y=EDGE)
    _masthead(sheet, country, name)
    _portrait(sheet, country)
    _facts(sheet, facts[:MOST_FACTS])
    sheet.write(locale.say("pictures.drawn"), 11.5, MIST, x=WIDTH / 2, align="center")
    sheet.y += 6
    summary = locale.say("pictures.separator").join(
        locale.say("pictures.pair", label=label, text=text) for label, text in facts[:MOST_FACTS]
    )
    alt = locale.say("pictures.alt.poster", place=locale.noun(country.code), summary=summary)
    return sheet.picture(name, alt)


def _masthead(sheet: Sheet, country: Country, name: str) -> None:
    width, height = flag_size(country, 132, 76)
    hoist(sheet, country, around((EDGE + width / 2, EDGE + 38), width, height), SLATE)
    left = EDGE + width + 18
    room = WIDTH - EDGE - left
    for size, most in ((38, 1), (30, 1), (26, 2), (20, 3)):
        lines = wrap(name, size * 1.12, room, most)  # Bold serifs are wider than what `wrap` measures.
        if not lines[-1].endswith("…") and all(measure(line, size * 1.12) <= room for line in lines):
            break
    step = size * 1.12
    y = round(EDGE + 39 - step * (len(lines) - 1) / 2)
    look = {"font": SERIF, "fontSize": size, "fontWeight": 700, "lineHeight": round(step), "fill": CREAM}
    sheet.draw("text", [{"text": lines}], x=left, y=y, **look)
    sheet.y += 76 + 20


def _portrait(sheet: Sheet, country: Country) -> None:
    outline = SHAPES[country.code]
    view = fit(outline.hull, Box(EDGE, sheet.y, WIDTH - EDGE, sheet.y + 280), 0.88)
    data = outlines("small" if outline.small else "fine")
    sheet.layers.append(shape(data, view.projection, f"datum.id == '{country.code}'", fill=GOLD, stroke=GOLD))
    sheet.layers += globe(
        country.code, outline.centre, (WIDTH - EDGE - 44, sheet.y + 236), 44, DUSK, SLATE, GOLD
    )
    sheet.y += 280 + 20


def _facts(sheet: Sheet, facts: list[tuple[str, str]]) -> None:
    column = (WIDTH - 2 * EDGE + 20) / 2
    labels, texts = [], []
    for start in range(0, len(facts), 2):
        tallest = 0
        for side, (label, text) in enumerate(facts[start : start + 2]):
            x = EDGE + side * column
            lines = wrap(text, 16.5, column - 20)
            labels.append({"x": x, "y": sheet.y, "text": wrap(label, 12.5, column - 20, most=1)})
            texts.append({"x": x, "y": sheet.y + 17, "text": lines})
            tallest = max(tallest, len(lines))
        sheet.y += 17 + 19 * tallest + 14
    sheet.draw("text", labels, baseline="top", fontSize=12.5, fill=GOLD)
    sheet.draw("text", texts, baseline="top", fontSize=16, lineHeight=19, fill=CREAM)
    sheet.y += 6
