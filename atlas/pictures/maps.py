"""Maps: where a country is, which are meant, the way between two places, and a figure by country."""

from bisect import bisect_right
from collections.abc import Collection
from math import dist, hypot

from atlas.answers import Picture
from atlas.facts.countries import COUNTRIES, Country
from atlas.locales import Locale
from atlas.pictures.labels import Labels
from atlas.pictures.layers import geometry, globe, outlines, shapes
from atlas.pictures.legend import legend
from atlas.pictures.lettering import one_line
from atlas.pictures.scales import classes
from atlas.pictures.shapes import SHAPES
from atlas.pictures.sheet import Sheet
from atlas.pictures.style import (
    BLUE,
    BORDER,
    FAINT,
    INK,
    MISSING,
    ORANGE,
    PALE_BLUE,
    PALE_ORANGE,
    PAPER,
    SEA,
    Datum,
    Heading,
)
from atlas.pictures.terrain import TINY, frame, lay
from atlas.pictures.views import Point, Subject, View, around, band, bounds, neighbourhood

Stop = tuple[str, float, float]  # Label, latitude, longitude.

INSET = 38  # The globe's radius.
MOST_LABELS = 30


def locator(locale: Locale, country: Country) -> Picture:
    name = locale.name(country.code)
    sheet = Sheet(locale)
    sheet.head(Heading(name, locale.name(country.whereabouts)))
    _among_neighbours(sheet, country, [])
    sheet.foot("", locale.say("pictures.outlines"))
    return sheet.picture(name, locale.say("pictures.alt.locator", place=locale.noun(country.code)))


def highlight(locale: Locale, heading: Heading, codes: Collection[str], focus: str | None = None) -> Picture:
    """The countries in blue, and `focus` in orange."""
    others = [code for code in codes if code != focus]
    sheet = Sheet(locale)
    sheet.head(heading)
    if focus and set(others) <= set(COUNTRIES[focus].borders) & set(SHAPES[focus].nearby):
        _among_neighbours(sheet, COUNTRIES[focus], others)
    else:
        _group(sheet, others, focus)
    sheet.foot(heading.source, locale.say("pictures.outlines"))
    return sheet.described("map", heading.title, [locale.name(code) for code in codes])


def route(locale: Locale, heading: Heading, start: Stop, end: Stop) -> Picture:
    """The shortest way between two places."""
    ends = [(longitude, latitude) for _, latitude, longitude in (start, end)]
    sheet = Sheet(locale)
    sheet.head(heading)
    view = Subject(ends).view(band(sheet.y, 290), 0.68, least_km=500)
    lay(
        sheet,
        view,
        {},
        SEA,
        shapes(geometry("LineString", ends), filled=False, stroke=ORANGE, strokeWidth=2.5),
    )
    labels = Labels(view.box)
    (x, y), (x2, y2) = pixels = [view.pixel(point) for point in ends]
    labels.taken += [around((x + (x2 - x) * step / 20, y + (y2 - y) * step / 20), 6, 6) for step in range(21)]
    for (name, _, _), at in zip((start, end), pixels, strict=True):
        labels.beside(at, 7, name, INK, 14)
    sheet.draw("circle", [{"x": x, "y": y}, {"x": x2, "y": y2}], size=100, fill=ORANGE, stroke=PAPER)
    labels.draw(sheet, PAPER)
    sheet.foot(heading.source, locale.say("pictures.outlines"))
    return sheet.described("map", heading.title, [start[0], end[0]])


def choropleth(locale: Locale, heading: Heading, data: list[Datum]) -> Picture:
    """Countries coloured by a figure, on a map of the region that they lie in."""
    known = sorted(((d.value, d.code) for d in data if d.value is not None), reverse=True)
    limits, colours = classes([value for value, _ in known]) if known else ([], [])
    fills = {code: colours[bisect_right(limits, value)] for value, code in known}
    sheet = Sheet(locale)
    sheet.head(heading)
    paints = {d.code: (fills.get(d.code, MISSING), one_line(sheet.caption(d))) for d in data}
    lay(sheet, frame(sheet, paints), paints, PAPER)
    legend(sheet, limits, colours, missing=len(known) < len(data))
    sheet.foot(heading.source, locale.say("pictures.outlines"))
    return sheet.described("map", heading.title, [paints[code][1] for _, code in known])


def _group(sheet: Sheet, codes: list[str], focus: str | None) -> None:
    shown = [focus, *codes] if focus else codes
    view = frame(sheet, shown)
    named = view is not None and len(shown) <= MOST_LABELS
    blue, orange = (PALE_BLUE, PALE_ORANGE) if named else (BLUE, ORANGE)
    lay(
        sheet,
        view,
        {code: (orange if code == focus else blue, sheet.locale.name(code)) for code in shown},
        SEA,
    )
    if view and named:
        labels = Labels(view.box)
        spots = {code: view.pixel(SHAPES[code].centre) for code in shown}
        _name(sheet, view, labels, spots)
        labels.draw(sheet, PAPER)


def _among_neighbours(sheet: Sheet, country: Country, neighbours: list[str]) -> None:
    locale, shape = sheet.locale, SHAPES[country.code]
    view = neighbourhood(shape.hull, shape.sight, sheet.y)
    hull = [view.pixel(point) for point in shape.hull]
    spots = {code: view.pixel((east, north)) for code, (east, north, _) in shape.nearby.items()}
    labels = Labels(view.box)
    name = locale.name(country.code)
    paints = {code: (PALE_BLUE, locale.name(code)) for code in neighbours}

    if view.pixels(shape.size) > 16:
        lay(sheet, view, paints | {country.code: (PALE_ORANGE, name)}, SEA)
        _mark_capital(sheet, view, labels, country)
    else:
        # A thick edge turns specks of land into dots.
        specks = shapes(
            outlines("fine"), f"datum.id == '{country.code}'", stroke=ORANGE, strokeWidth=2.5, fill=ORANGE
        )
        lay(sheet, view, paints | {country.code: (ORANGE, name)}, SEA, specks)
        _ring(sheet, labels, hull, name)

    corner = _free_corner(view, hull + [spots[code] for code in country.borders if code in spots])
    labels.taken.append(around(corner, 2 * INSET, 2 * INSET))
    sheet.layers.append(
        globe(country.code, corner, INSET, sea=PAPER, land=MISSING, accent=ORANGE, rim=BORDER)
    )
    _name(sheet, view, labels, {code: spots[code] for code in neighbours})
    for code, (_, _, room) in shape.nearby.items():
        if code in neighbours:
            continue
        if SHAPES[code].small and not COUNTRIES[code].borders:
            labels.beside(spots[code], room + 3, locale.name(code), FAINT, 12)
        else:
            labels.on(spots[code], locale.name(code), FAINT, 12, room=4.5 * room + 10)
    labels.draw(sheet, PAPER)


def _mark_capital(sheet: Sheet, view: View, labels: Labels, country: Country) -> None:
    # A bare dot cannot carry the note that a shared or disputed capital needs.
    if len(country.capitals) == 1 and "capital" not in country.notes:
        (city,) = country.capitals
        x, y = view.pixel((city.longitude, city.latitude))
        labels.taken.append(around((x, y), 7, 7))
        sheet.draw("circle", [{"x": x, "y": y}], size=42, fill=INK, stroke=PAPER, strokeWidth=1)
        labels.beside((x, y), 5, sheet.locale.local_name(city.name), INK, 13)


def _ring(sheet: Sheet, labels: Labels, hull: list[Point], name: str) -> None:
    land = bounds(hull)
    x, y = land.middle
    radius = hypot(land.width, land.height) / 2 + 10
    if radius < 120:
        ring = {"size": round(4 * radius**2), "filled": False, "stroke": ORANGE, "strokeWidth": 1.5}
        sheet.draw("circle", [{"x": x, "y": y}], **ring)
        labels.beside((x, y), radius + 2, name, INK, 14)
        labels.taken.append(around((x, y), 1.5 * radius, 1.5 * radius))
    else:
        labels.on((x, y), name, INK, 14)


def _free_corner(view: View, busy: list[Point]) -> Point:
    room = around(view.box.middle, view.box.width - 2 * INSET - 12, view.box.height - 2 * INSET - 12)
    corners = [(x, y) for y in (room.y2, room.y) for x in (room.x, room.x2)]
    return max(corners, key=lambda corner: min(dist(corner, point) for point in busy))


def _name(sheet: Sheet, view: View, labels: Labels, spots: dict[str, Point]) -> None:
    """Name countries on their land, or beside their dot."""
    dots = [code for code in spots if view.pixels(SHAPES[code].size) < TINY]
    labels.taken += [around(spots[code], 6, 6) for code in dots]
    for code in sorted(spots, key=lambda code: -SHAPES[code].size):
        name = sheet.locale.name(code)
        if code in dots or not labels.on(spots[code], name, INK, 12):
            labels.beside(spots[code], 4 if code in dots else 0, name, INK, 12)
