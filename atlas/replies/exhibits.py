"""What goes with a reply's sentences: tables, charts, sources, notes and follow-up questions."""

from collections.abc import Collection, Iterable

from atlas.answers import Cell, Picture, Source, Table
from atlas.facts.countries import Country
from atlas.facts.fields import Field
from atlas.facts.groups import GROUPS
from atlas.facts.sources import SOURCES
from atlas.locales import Locale
from atlas.pictures import charts, maps
from atlas.pictures.style import Datum, Heading
from atlas.replies import values

SUGGESTIONS = 3


def sources(countries: list[Country], fields: Iterable[Field], groups: Iterable[str] = ()) -> list[Source]:
    keys = []
    for field in fields:
        if field.numeric:
            keys += [f.source for country in countries if (f := country.figures.get(field.key))]
        elif field.key == "memberships":
            keys += [GROUPS[key].source for country in countries for key in field.values(country)]
        else:
            keys.append(field.source)
    keys += [GROUPS[key].source for key in groups if key in GROUPS]
    return [SOURCES[key] for key in dict.fromkeys(keys)]


def notes(locale: Locale, countries: list[Country], keys: Iterable[str]) -> list[str]:
    """Among several countries, each note says whose it is."""
    found = dict.fromkeys((c.code, c.notes[key]) for key in keys for c in countries if key in c.notes)
    said = [(locale.name(code), locale.say(f"notes.{note}")) for code, note in found]
    return [
        locale.say("signs.pair", name=name, value=note) if len(countries) > 1 else note for name, note in said
    ]


def table(locale: Locale, countries: list[Country], fields: list[Field], imperial: bool = False) -> Table:
    columns = [locale.say("signs.country")]
    rows: list[list[str | Cell]] = [[locale.name(country.code)] for country in countries]
    for field in fields:
        unit, year = values.unit(locale, field, imperial), values.year_of(field, countries)
        mixed_years = "–" in year
        about = values.run_together(locale, [part for part in (unit, "" if mixed_years else year) if part])
        columns += [values.with_aside(locale, values.label(locale, field), about)]
        columns += [locale.say("signs.year")] * mixed_years
        for row, country in zip(rows, countries, strict=True):
            row += [_cell(locale, field, country, imperial)]
            row += [values.year_of(field, [country])] if mixed_years else []
    return Table(columns, rows)


def _cell(locale: Locale, field: Field, country: Country, imperial: bool) -> str | Cell:
    if not field.numeric or (number := field.number(country)) is None:
        return values.shown(locale, field, country)
    number = values.converted(field.unit, number, imperial)[1]
    digits = values.decimals(field, number)
    return Cell(locale.number(number, digits), round(number, digits))


def heading(locale: Locale, field: Field, countries: list[Country], imperial: bool, scope: str) -> Heading:
    title = values.label(locale, field)
    return Heading(
        locale.say("signs.title", title=title, scope=scope) if scope else title,
        values.unit(locale, field, imperial),
        values.year_of(field, countries),
        values.run_together(locale, [source.name for source in sources(countries, [field])]),
    )


def _data(locale: Locale, field: Field, countries: list[Country], imperial: bool) -> list[Datum]:
    data = []
    for country in countries:
        number = field.number(country)
        value = None if number is None else values.converted(field.unit, number, imperial)[1]
        data.append(
            Datum(
                locale.name(country.code), value, values.amount(locale, field, number, imperial), country.code
            )
        )
    return data


def bars(
    locale: Locale,
    field: Field,
    countries: list[Country],
    imperial: bool = False,
    scope: str = "",
    highlight: Collection[str] = (),
) -> Picture:
    data = _data(locale, field, countries, imperial)
    return charts.bars(locale, heading(locale, field, countries, imperial, scope), data, highlight)


def choropleth(locale: Locale, field: Field, countries: list[Country], imperial: bool, scope: str) -> Picture:
    data = _data(locale, field, countries, imperial)
    return maps.choropleth(locale, heading(locale, field, countries, imperial, scope), data)


def suggestions(locale: Locale, country: Country, asked: Collection[str] = ()) -> list[str]:
    """Questions that the router answers, on what comes after the fields just asked for."""
    keys = list(locale.entry("suggestions"))
    start = max((keys.index(key) + 1 for key in asked if key in keys), default=0)
    fresh = [key for key in keys[start:] + keys[:start] if key not in asked and can_answer(country, key)]
    place = locale.noun(country.code)
    return [values.sentence(locale, f"suggestions.{key}", place=place) for key in fresh[:SUGGESTIONS]]


def can_answer(country: Country, topic: str) -> bool:
    needs = {
        "capital": country.capitals,
        "time": country.capitals,
        "borders": country.borders,
        "currency": country.currencies,
        "languages": country.languages,
        "population": "population" in country.figures,
        "trend": country.population_by_year,
        "rank": country.sovereign,
    }
    return bool(needs.get(topic, True))
