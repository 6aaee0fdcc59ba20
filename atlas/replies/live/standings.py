"""The newest figure for an indicator: for some countries, or as a ranking."""

from atlas.answers import Answer, Cell, Table
from atlas.facts.countries import COUNTRIES, Country
from atlas.facts.fields import Field
from atlas.locales import Locale
from atlas.problems import Problem
from atlas.replies.live import figures
from atlas.replies.live.figures import Value
from atlas.replies.values import blocks, label, paragraph, quantity
from atlas.services import world_bank
from atlas.visit import Visit

# A figure this many years older than the newest is too old to rank against it.
STALE_YEARS = 10
# A question about the first place alone is shown with those that follow it.
PODIUM = 5


async def latest(visit: Visit, countries: list[Country], field: Field) -> Answer:
    """Each country's newest figure, the largest first."""
    locale = visit.locale
    try:
        values = sorted(await _newest(countries, field), key=lambda value: -value.number)
    except Problem as problem:
        return figures.last_resort(locale, countries, field, problem)
    absent = [country for country in countries if country.code not in {value.code for value in values}]
    text = blocks(
        figures.listed([figures.statement(locale, field, value) for value in values]),
        _years_differ(locale, values),
        figures.left_out(locale, field, absent),
    )
    return Answer(
        text,
        pictures=[figures.bars(locale, field, values)] if len(values) > 1 else [],
        sources=figures.credits(values + figures.bundled(absent, field)),
    )


async def ranking(
    visit: Visit, countries: list[Country], field: Field, ascending: bool, limit: int, scope: str | None
) -> Answer:
    """The first `limit` of the sovereign states among `countries`. `scope` names the group they make up."""
    locale, states = visit.locale, [country for country in countries if country.sovereign]
    if not states:
        raise Problem("nothing_to_rank")
    caveat = ""
    try:
        values = await _newest(states, field)
    except Problem as problem:
        if not (values := figures.bundled(states, field)):
            raise
        caveat = locale.say("live.instead", problem=locale.explain(problem))
    oldest = max(value.year or 0 for value in values) - STALE_YEARS
    ranked = sorted(
        (value for value in values if (value.year or oldest) >= oldest),
        key=lambda value: (value.number if ascending else -value.number, locale.name(value.code)),
    )
    named = ranked[: max(limit, 1)]
    shown = named if len(named) > 1 else ranked[:PODIUM]
    unnamed_ties = sum(value.number == named[-1].number for value in ranked[len(named) :])
    tied_for_first = named[-1].number == named[0].number  # Then the opening sentence has said so.
    notes = [
        locale.say("standings.basis", ranked=len(ranked), count=len(states)),
        _years_differ(locale, shown),
        locale.say("standings.cut_off", count=unnamed_ties) if unnamed_ties and not tied_for_first else "",
    ]
    text = blocks(
        caveat,
        _leader(locale, field, ranked, ascending, _among(locale, states, scope)),
        "\n".join(_line(locale, field, value) for value in named) if len(named) > 1 else "",
        paragraph(locale, notes),
    )
    return Answer(
        text,
        table=_table(locale, field, shown),
        pictures=[figures.bars(locale, field, shown)],
        sources=figures.credits(shown),
    )


async def _newest(countries: list[Country], field: Field) -> list[Value]:
    found = await world_bank.newest(field.indicator) if field.indicator else None
    values = [
        Value(country.code, years[max(years)], max(years), found.source)
        for country in countries
        if found and (years := found.values.get(country.code))
    ]
    if not values:
        raise Problem("service_no_data", service=world_bank.NAME)
    return values


def _among(locale: Locale, states: list[Country], scope: str | None) -> str:
    if not scope and len(states) < sum(country.sovereign for country in COUNTRIES.values()):
        return locale.say("standings.among_these")
    return (
        locale.say("standings.within", place=locale.noun(scope)) if scope else locale.say("standings.world")
    )


def _leader(locale: Locale, field: Field, ranked: list[Value], ascending: bool, among: str) -> str:
    extreme = locale.say("standings.lowest" if ascending else "standings.highest")
    text = figures.statement(locale, field, ranked[0], "standings.leader", extreme=extreme, among=among)
    level = [locale.name(value.code) for value in ranked[1:] if value.number == ranked[0].number]
    key = "standings.ties" if len(level) > PODIUM else "standings.shared"
    tie = locale.say(key, count=len(level), names=locale.join(level)) if level else ""
    return paragraph(locale, [text, tie])


def _line(locale: Locale, field: Field, value: Value) -> str:
    key = "standings.line" if value.year else "standings.line_undated"
    figure = quantity(locale, field, value.number)
    return locale.say(key, name=locale.name(value.code), value=figure, year=value.year)


def _years_differ(locale: Locale, values: list[Value]) -> str:
    years = {value.year for value in values if value.year}
    return locale.say("standings.years_differ", first=min(years), last=max(years)) if len(years) > 1 else ""


def _table(locale: Locale, field: Field, values: list[Value]) -> Table:
    numbers = [value.number for value in values]
    ranks = [numbers.index(number) + 1 for number in numbers]  # Equal figures share a rank.
    return Table(
        ["#", locale.say("signs.country"), label(locale, field), locale.say("signs.year")],
        [
            [
                Cell(str(rank), rank),
                locale.name(v.code),
                figures.cell(locale, field, v.number),
                str(v.year or ""),
            ]
            for rank, v in zip(ranks, values, strict=True)
        ],
    )
