"""Fields and their values, in the asker's words."""

import re
from collections.abc import Iterable
from typing import Any

from babel.numbers import format_compact_decimal, get_currency_name

from atlas.facts.countries import City, Country
from atlas.facts.fields import IMPERIAL, Field
from atlas.locales import Locale, Noun
from atlas.phrases import words

ROUNDED_FROM = 1e6  # Sums of money and tonnes this large are estimates, and read better in words.


def capitalised(text: str) -> str:
    start = len(text) - len(text.lstrip("*¿"))
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def sentence(locale: Locale, key: str, /, **values: object) -> str:
    return capitalised(locale.say(key, **values))


def paragraph(locale: Locale, sentences: list[str]) -> str:
    return locale.say("signs.between_sentences").join(dict.fromkeys(filter(None, sentences)))


def run_together(locale: Locale, items: list[str]) -> str:
    return locale.say("signs.between_items").join(items)


def label(locale: Locale, field: Field) -> str:
    return capitalised(locale.say(f"fields.{field.key}.name"))


def subject(locale: Locale, field: Field, code: str) -> str:
    """Such as "the population of Peru". It is singular in every language, so that verbs agree."""
    return locale.say(f"subjects.{field.key}", place=locale.noun(code))


def measure(locale: Locale, field: Field) -> Noun:
    """A field's name, for `{field:the}`, `{field:more}`, `{field:most}` and so on."""
    entry = locale.entry(f"fields.{field.key}")
    forms = locale.entry("measures")[entry.get("measure", "default")]
    return Noun(entry["name"], forms, forms.get("plural", False))


def converted(metric_unit: str, value: float, imperial: bool) -> tuple[str, float]:
    name, factor = IMPERIAL[metric_unit] if imperial and metric_unit in IMPERIAL else (metric_unit, 1)
    return name, value * factor


def unit(locale: Locale, field: Field, imperial: bool = False) -> str:
    return locale.say(f"units.{converted(field.unit, 0, imperial)[0]}.name")


def quantity(locale: Locale, field: Field, value: float, imperial: bool = False) -> str:
    name, value = converted(field.unit, value, imperial)
    if value >= ROUNDED_FROM and name in ("dollars", "tonnes"):
        rounded = format_compact_decimal(value, format_type="long", fraction_digits=2, locale=locale.cldr)
        return locale.say(f"units.{name}.rounded", number=rounded)
    return locale.say(f"units.{name}.amount", number=locale.number(value, decimals(field, value)))


def decimals(field: Field, value: float) -> int:
    """Small values keep their digits: the Vatican's area is not 0 km²."""
    return max(field.decimals, 2 if abs(value) < (1 if field.decimals else 10) else 0)


def amount(locale: Locale, field: Field, value: float | None, imperial: bool = False) -> str:
    return locale.say("signs.missing") if value is None else quantity(locale, field, value, imperial)


def with_aside(locale: Locale, text: str, aside: object) -> str:
    """Add a year or a code in brackets, if there is one."""
    return locale.say("signs.aside", text=text, aside=aside) if aside else text


def city_name(locale: Locale, city: City) -> str:
    return locale.local_name(city.name)


def language_name(locale: Locale, code: str) -> str:
    return str(locale.data.get("language_names", {}).get(code) or locale.cldr.languages[code])


def currency_name(locale: Locale, code: str) -> str:
    return str(locale.data.get("currency_names", {}).get(code) or get_currency_name(code, 1, locale.cldr))


def point_name(locale: Locale, north: float, east: float) -> str:
    return locale.say(
        "signs.point",
        latitude=locale.number(abs(north), 2),
        north=locale.say("signs.north" if north >= 0 else "signs.south"),
        longitude=locale.number(abs(east), 2),
        east=locale.say("signs.east" if east >= 0 else "signs.west"),
    )


def value_name(locale: Locale, field: Field, value: Any) -> tuple[str, str | None]:
    """A value's name, and what goes after it in brackets."""
    match field.kind:
        case "city":
            role = value.role if field.key == "capital" else None
            return city_name(locale, value), role and locale.say(f"roles.{role}")
        case "country" | "group":
            return locale.name(value), None
        case "currency":
            return currency_name(locale, value), value
        case "language":
            return language_name(locale, value), None
        case "side":
            return locale.say(f"sides.{value}"), None
        case "boolean":
            return locale.say("signs.true" if value else "signs.false"), None
        case "point":
            return point_name(locale, *value), None
    return str(value), None


def value_names(locale: Locale, field: Field, country: Country, mark: str = "") -> list[str]:
    named = [value_name(locale, field, value) for value in field.values(country)]
    if field.kind == "country":
        named.sort(key=lambda pair: words(pair[0]))
    if field.key == "demonym" and (demonym := locale.data.get("demonyms", {}).get(country.code)):
        named = [(demonym, None)]
    return [
        with_aside(locale, f"{article(locale, field, name)}{mark}{name}{mark}" if mark else name, aside)
        for name, aside in named
    ]


def article(locale: Locale, field: Field, name: str) -> str:
    """What a sentence puts before a currency or a language, going by how its name begins."""
    choices = locale.data.get("articles", {}).get(field.kind, {})
    return next((str(word) for start, word in choices.items() if re.match(start, name)), "")


def shown(locale: Locale, field: Field, country: Country, imperial: bool = False) -> str:
    """A country's value as a short phrase, for a list or a table."""
    if not field.numeric:
        return run_together(locale, value_names(locale, field, country)) or locale.say("signs.none")
    figure = country.figures.get(field.key)
    if figure is None:
        return locale.say("signs.missing")
    text = quantity(locale, field, figure.value, imperial)
    summit = country.highest_point if field.key == "highest_point" else None
    return run_together(locale, [locale.local_name(summit), text]) if summit else text


def span(years: Iterable[int]) -> str:
    ordered = sorted(years)
    return "–".join(map(str, dict.fromkeys(ordered[:1] + ordered[-1:])))


def year_of(field: Field, countries: list[Country]) -> str:
    """The year of these countries' figures, or the span where they differ."""
    return span(f.year for c in countries if (f := c.figures.get(field.key)) and f.year)
