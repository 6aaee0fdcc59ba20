"""Maps: where a country is, which countries are meant, the way between two places, and a figure by country."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable

from atlas.answers import Picture
from atlas.facts.countries import Country
from atlas.locales import Locale
from atlas.pictures.layers import AT_CENTRE, globe, outlines, shape
from atlas.pictures.lettering import measure, one_line
from atlas.pictures.scales import classes, short
from atlas.pictures.shapes import SHAPES, Point
from atlas.pictures.sheet import Sheet
from atlas.pictures.style import *
from atlas.pictures.views import Box, View, arc, around, fit, middle

Stop = tuple[str, float, float]  # Label, latitude, longitude.


def locator(locale: Locale, country: Country) -> Picture:
    return highlight(locale, Heading(locale.name(country.code)), [], country.code)


def highlight(locale: Locale, heading: Heading, codes: Collection[str], focus: str | None = None) -> Picture:
    paints = {code: (BLUE, locale.name(code)) for code in codes}
    if focus:
        paints[focus] = (ORANGE, locale.name(focus))
    return _draw(locale, heading, paints, [point for code in paints for point in SHAPES[code].hull])


def route(locale: Locale, heading: Heading, start: Stop, end: Stop) -> Picture:
    return _draw(locale, heading, {}, [(start[2], start[1]), (end[2], end[1])])


def choropleth(locale: Locale, heading: Heading, data: list[Datum]) -> Picture:
    limits, colours = classes([d.value for d in data if d.value is not None] or [0])
    paints = {
        d.code: (MISSING if d.value is None else colours[bisect_right(limits, d.value)], d.text) for d in data
    }
    return _draw(locale, heading, paints, [point for code in paints for point in SHAPES[code].hull])


def _draw(
    locale: Locale, heading: Heading, paints: dict[str, tuple[str, str]], points: list[Point]
) -> Picture:
    sheet = Sheet(locale)
    sheet.head(heading)
    view = fit(points or [(0, 0)], Box(MARGIN, sheet.y, WIDTH - MARGIN, sheet.y + 280), 0.8, 600)
    sheet.params.append({"name": "paints", "value": paints})
    fill = {"expr": f"paints[datum.id] ? paints[datum.id][0] : '{LAND}'"}
    sheet.layers.append(shape(outlines("fine"), view.projection, fill=fill, stroke=PAPER, strokeWidth=0.5))
    sheet.y += 280
    sheet.foot(heading.source)
    return sheet.picture(heading.title, heading.title)
