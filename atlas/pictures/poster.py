"""A poster drawn from the data: flag, outline, place on the globe and key facts."""

from atlas.answers import Picture
from atlas.facts.countries import Country
from atlas.locales import Locale
from atlas.pictures.flags import flag_size, hoist
from atlas.pictures.layers import globe, outlines, projected, shapes
from atlas.pictures.lettering import measure, wrap
from atlas.pictures.shapes import SHAPES
from atlas.pictures.sheet import Sheet
from atlas.pictures.style import SERIF, WIDTH
from atlas.pictures.views import Box, Subject, around

# A poster has its own colours, the same in light and dark mode.
NIGHT, DUSK, SLATE, MIST, CREAM, GOLD = "#10263d", "#183552", "#4f7191", "#a9bfd3", "#fbf5e6", "#ecb752"

EDGE = 26
MASTHEAD = 76
PORTRAIT = 290
GLOBE = 62  # Its radius.
MOST_FACTS = 9


def poster(locale: Locale, country: Country, facts: list[tuple[str, str]]) -> Picture:
    name = locale.name(country.code)
    facts = facts[:MOST_FACTS]
    sheet = Sheet(locale, paper=NIGHT, y=EDGE)
    _masthead(sheet, country, name)
    _portrait(sheet, country.code)
    _facts(sheet, country.code, facts)
    sheet.write(locale.say("pictures.drawn"), 12, MIST, WIDTH - 2 * EDGE, x=EDGE)
    sheet.y += 10
    summary = locale.say("pictures.separator").join(
        locale.say("pictures.pair", label=label, text=text) for label, text in facts
    )
    return sheet.picture(
        name, locale.say("pictures.alt.poster", place=locale.noun(country.code), summary=summary)
    )


def _masthead(sheet: Sheet, country: Country, name: str) -> None:
    width, height = flag_size(country, 132, MASTHEAD)
    hoist(sheet, country, around((EDGE + width / 2, EDGE + MASTHEAD / 2), width, height), SLATE)
    left = EDGE + width + 18
    room = (WIDTH - EDGE - left) / 1.12  # Bold serifs are wider than the letters that are measured.
    for size, most in ((38, 1), (31, 1), (27, 2), (23, 2), (19, 4)):
        lines = wrap(name, size, room, most)
        if not lines[-1].endswith("…") and all(measure(line, size) <= room for line in lines):
            break
    step = round(size * 1.12)
    y = EDGE + (MASTHEAD - step * (len(lines) - 1)) / 2 + 1
    look = {"font": SERIF, "fontSize": size, "fontWeight": 700, "lineHeight": step, "fill": CREAM}
    sheet.draw("text", [{"text": lines}], x=left, y=y, **look)
    sheet.y += MASTHEAD + 22


def _portrait(sheet: Sheet, code: str) -> None:
    shape = SHAPES[code]
    box = Box(0, sheet.y, WIDTH, sheet.y + PORTRAIT)
    view = Subject(shape.hull).view(box, 0.86)
    sheet.draw("rect", [box._asdict()], fill=DUSK)
    sheet.y = box.y2 + 22
    if len(shape.hull) <= 3:  # The Vatican is too small for the outlines to have its shape.
        sheet.layers.append(
            globe(code, box.middle, PORTRAIT * 0.43, sea=NIGHT, land=SLATE, accent=GOLD, rim=SLATE)
        )
        return
    # The smaller its islands are on the sheet, the thicker the edge that keeps them in sight.
    edge = round(max(0.5, 4 - view.pixels(shape.size) / 8), 1)
    data = outlines("small" if shape.small else "fine")
    land = shapes(data, f"datum.id == '{code}'", fill=GOLD, stroke=GOLD, strokeWidth=edge)
    sheet.layers.append(projected(view.projection, land))


def _facts(sheet: Sheet, code: str, facts: list[tuple[str, str]]) -> None:
    top = sheet.y
    at = (WIDTH - EDGE - GLOBE, top + GLOBE)
    sheet.layers.append(globe(code, at, GLOBE, sea=DUSK, land=SLATE, accent=GOLD, rim=SLATE))
    room = WIDTH - 2 * EDGE - 2 * GLOBE - 16
    labels, texts = [], []
    # Three facts stand beside the globe, and the rest in two columns below it.
    rows = [[fact] for fact in facts[:3]] + [facts[start : start + 2] for start in range(3, len(facts), 2)]
    column = (WIDTH - 2 * EDGE + 16) / 2
    for index, row in enumerate(rows):
        width = room if index < 3 else column * (3 - len(row)) - 16
        tallest = 0
        for side, (label, text) in enumerate(row):
            lines = wrap(text, 16, width)
            labels.append({"x": EDGE + side * column, "y": sheet.y, "text": wrap(label, 12.5, width, most=1)})
            texts.append({"x": EDGE + side * column, "y": sheet.y + 16, "text": lines})
            tallest = max(tallest, len(lines))
        sheet.y += 19 * tallest + 28
    sheet.draw("text", labels, baseline="top", fontSize=12.5, fill=GOLD)
    sheet.draw("text", texts, baseline="top", fontSize=16, lineHeight=19, fill=CREAM)
    sheet.y = max(sheet.y, top + 2 * GLOBE + 12) + 4
