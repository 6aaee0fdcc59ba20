"""How a figure has changed, or what it was in a given year."""

from math import inf

from atlas.answers import Answer, Source, Table
from atlas.facts.countries import Country
from atlas.facts.fields import Field
from atlas.facts.sources import SOURCES
from atlas.locales import Locale
from atlas.pictures import charts
from atlas.pictures.style import SERIES, Heading
from atlas.problems import Problem
from atlas.replies.live import figures
from atlas.replies.live.figures import Value
from atlas.replies.values import blocks, label, paragraph, quantity, sentence, span, subject, unit
from atlas.services import world_bank
from atlas.visit import Visit

MAX_COUNTRIES = 60
# A change in these is told as a difference, in points or in their own unit. In the rest it is a percentage.
POINTS = {"percent": "percentage_points", "percent_of_gdp": "percentage_points", "gini": "points"}
DIFFERENCES = {"years", "children"}

Years = dict[int, Value]  # In order.


async def trend(
    visit: Visit, countries: list[Country], field: Field, since: int | None, until: int | None
) -> Answer:
    """`since == until` asks for one year, and None leaves that end open."""
    locale = visit.locale
    if not 0 < len(countries) <= MAX_COUNTRIES:
        raise Problem("trend_countries", limit=MAX_COUNTRIES)
    if since is not None and until is not None and since > until:
        since, until = until, since
    try:
        known = await _history(countries, field)
    except Problem as problem:
        return figures.last_resort(locale, countries, field, problem)
    asked = {code: _between(years, since, until) for code, years in known.items()}
    # The largest comes first, as in any comparison.
    order = sorted(known, key=lambda code: -asked[code][max(asked[code])].number if asked[code] else inf)
    lines = [_told(locale, field, known[code], since, until) for code in order]
    absent = [country for country in countries if country.code not in known]
    spare = figures.bundled(absent, field)
    answer = Answer(
        blocks(figures.listed(lines), figures.left_out(locale, field, absent)),
        sources=figures.credits([years[max(years)] for years in known.values()] + spare),
    )
    _illustrate(answer, locale, field, {code: asked[code] for code in order if asked[code]})
    return answer


async def _history(countries: list[Country], field: Field) -> dict[str, Years]:
    series: dict[str, tuple[dict[int, float], Source]] = {}
    if field.key == "population":
        series = {
            country.code: (dict(country.population_by_year), SOURCES[country.figures[field.key].source])
            for country in countries
            if country.population_by_year
        }
    elif field.indicator:
        found = await world_bank.history(countries, field.indicator)
        series = {c.code: (found.values[c.code], found.source) for c in countries if c.code in found.values}
        if not series:
            raise Problem("service_no_data", service=world_bank.NAME)
    if not series:
        raise Problem("no_history")
    return {
        code: {year: Value(code, numbers[year], year, source) for year in sorted(numbers)}
        for code, (numbers, source) in series.items()
    }


def _between(years: Years, since: int | None, until: int | None) -> Years:
    return {y: v for y, v in years.items() if (since is None or y >= since) and (until is None or y <= until)}


def _told(locale: Locale, field: Field, known: Years, since: int | None, until: int | None) -> str:
    asked = _between(known, since, until)
    ends = [year for year in (since, until) if year is not None]
    first, last = min(known), max(known)
    span = "trend.only" if first == last else "trend.covered"
    covered = locale.say(span, first=first, last=last)
    if not asked:
        nearest = known[min(known, key=lambda year: min(abs(year - end) for end in ends))]
        key = "trend.not_in_year" if since == until else "trend.not_in_period"
        gap = locale.say(key, place=locale.noun(nearest.code), year=since)
        return paragraph(locale, [gap, covered, figures.statement(locale, field, nearest)])
    start, end = asked[min(asked)], asked[max(asked)]
    text = figures.statement(locale, field, end) if start == end else _change(locale, field, start, end)
    if lacking := [str(year) for year in ends if year not in known]:
        return paragraph(locale, [text, locale.say("trend.lacking", years=locale.join(lacking)), covered])
    return paragraph(locale, [text, covered]) if first == last and not ends else text


def _change(locale: Locale, field: Field, start: Value, end: Value) -> str:
    before, after = quantity(locale, field, start.number), quantity(locale, field, end.number)
    # Worked out from the figures as they are shown, so that the sentence adds up.
    shown = [round(v.number, max(field.decimals, 2 if abs(v.number) < 1 else 0)) for v in (start, end)]
    size = round(abs(shown[1] - shown[0]), 2)
    if points := POINTS.get(field.unit) or POINTS.get(field.key):
        amount = locale.say(f"trend.{points}", count=size, number=locale.number(size, 2))
    elif field.unit in DIFFERENCES or start.number <= 0:
        amount = quantity(locale, field, size)
    else:
        size = round(100 * abs(end.number / start.number - 1), 1)
        amount = locale.say("trend.share", number=locale.number(size, 0 if size >= 100 else 1))
    direction = "level" if before == after or not size else "up" if end.number > start.number else "down"
    return sentence(
        locale,
        "trend.change",
        subject=subject(locale, field, end.code),
        before=before,
        first=start.year,
        after=after,
        last=end.year,
        change=locale.say(f"trend.{direction}", amount=amount),
    )


def _illustrate(answer: Answer, locale: Locale, field: Field, shown: dict[str, Years]) -> None:
    """Lines for a few countries over the years, bars for one year, and a table for too many lines."""
    years = sorted({year for values in shown.values() for year in values})
    if len(years) == 1 and len(shown) > 1:
        answer.pictures = [figures.bars(locale, field, [values[years[0]] for values in shown.values()])]
    elif len(years) > 1 and len(shown) <= len(SERIES):
        credit = ", ".join(dict.fromkeys(values[max(values)].source.name for values in shown.values()))
        heading = Heading(label(locale, field), unit(locale, field), span(years), credit)
        lines = {
            locale.name(code): {y: v.number for y, v in values.items()} for code, values in shown.items()
        }
        answer.pictures = [charts.lines(locale, heading, lines)]
    elif len(years) > 1:
        ends = [years[0], years[-1]]
        answer.table = Table(
            [locale.say("signs.country"), *map(str, ends)],
            [
                [
                    locale.name(code),
                    *(figures.cell(locale, field, v[y].number) if y in v else "" for y in ends),
                ]
                for code, v in shown.items()
            ],
        )
