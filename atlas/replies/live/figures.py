"""What the replies about indicators share: one figure in words, and the bundled figure as a last resort."""

from typing import NamedTuple

from atlas.answers import Answer, Cell, Picture, Source
from atlas.facts.countries import Country
from atlas.facts.fields import Field
from atlas.facts.sources import SOURCES
from atlas.locales import Locale
from atlas.pictures import charts
from atlas.pictures.style import Datum, Heading
from atlas.problems import Problem
from atlas.replies.values import blocks, label, quantity, sentence, span, subject, unit


class Value(NamedTuple):
    code: str  # A country's.
    number: float
    year: int | None
    source: Source


def bundled(countries: list[Country], field: Field) -> list[Value]:
    return [
        Value(country.code, figure.value, figure.year, SOURCES[figure.source])
        for country in countries
        if (figure := country.figures.get(field.key))
    ]


def statement(locale: Locale, field: Field, value: Value, key: str = "live.figure", **more: object) -> str:
    return sentence(
        locale,
        key if value.year else f"{key}_undated",
        subject=subject(locale, field, value.code),
        value=quantity(locale, field, value.number),
        year=value.year,
        **more,
    )


def cell(locale: Locale, field: Field, number: float) -> Cell:
    return Cell(quantity(locale, field, number), number)


def credits(values: list[Value]) -> list[Source]:
    return list(dict.fromkeys(value.source for value in values))


def listed(lines: list[str]) -> str:
    return lines[0] if len(lines) == 1 else "\n".join(f"- {line}" for line in lines)


def bars(locale: Locale, field: Field, values: list[Value]) -> Picture:
    years = span(value.year for value in values if value.year)
    credit = ", ".join(source.name for source in credits(values))
    data = [Datum(locale.name(v.code), v.number, quantity(locale, field, v.number), v.code) for v in values]
    return charts.bars(locale, Heading(label(locale, field), unit(locale, field), years, credit), data)


def left_out(locale: Locale, field: Field, countries: list[Country]) -> str:
    """Name the countries that a source has nothing for, and give their bundled figures."""
    if not countries:
        return ""
    missing = locale.say("live.not_in_source", names=locale.join(locale.name(c.code) for c in countries))
    if not (values := bundled(countries, field)):
        return missing
    return _instead(locale, field, values, missing)


def last_resort(locale: Locale, countries: list[Country], field: Field, problem: Problem) -> Answer:
    """Say what went wrong and give the bundled figures, or with none of those, raise it."""
    if not (values := bundled(countries, field)):
        raise problem
    text = blocks(
        _instead(locale, field, values, locale.explain(problem)),
        left_out(locale, field, [country for country in countries if field.key not in country.figures]),
    )
    return Answer(text, sources=credits(values))


def _instead(locale: Locale, field: Field, values: list[Value], reason: str) -> str:
    lines = [statement(locale, field, value) for value in sorted(values, key=lambda value: -value.number)]
    return blocks(locale.say("live.instead", problem=reason), listed(lines))
