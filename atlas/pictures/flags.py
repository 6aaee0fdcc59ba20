"""A country's flag, in its own proportions."""

from atlas.answers import Picture
from atlas.facts.countries import Country
from atlas.locales import Locale
from atlas.pictures import STATIC_URL
from atlas.pictures.shapes import SHAPES
from atlas.pictures.sheet import Sheet
from atlas.pictures.style import GRID, INNER, MARGIN, WIDTH, Heading
from atlas.pictures.views import Box, around

NOT_RECTANGULAR = {"NP"}


def flag(locale: Locale, country: Country) -> Picture:
    title = locale.say("pictures.flag", place=locale.noun(country.code))
    sheet = Sheet(locale)
    sheet.head(Heading(title))
    width, height = flag_size(country, INNER, 210)
    hoist(sheet, country, around((WIDTH / 2, sheet.y + height / 2), width, height), GRID)
    sheet.y += height + MARGIN / 2
    if note := locale.entry("pictures.flag_notes").get(country.code):
        sheet.foot("", note)
    return sheet.picture(title, title)


def flag_size(country: Country, widest: float, tallest: float) -> tuple[int, int]:
    ratio = SHAPES[country.code].flag_ratio
    height = min(tallest, widest / ratio)
    return round(height * ratio), round(height)


def hoist(sheet: Sheet, country: Country, box: Box, edge: str) -> None:
    """Draw the flag, with an edge that parts it from paper of the same colour."""
    corners = box._asdict()
    if country.code not in NOT_RECTANGULAR:
        sheet.draw("rect", [{}], stroke=edge, strokeWidth=2, filled=False, **corners)
    sheet.draw("image", [{}], url=f"{STATIC_URL}flags/{country.code.lower()}.svg", aspect=False, **corners)
