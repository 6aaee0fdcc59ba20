"""What countries, groups, cities, currencies and languages are called, and which one a name means."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, get_args

from babel.numbers import get_currency_name
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from atlas.facts.countries import COUNTRIES, DATA, OTHER_CITIES, City, Country
from atlas.facts.groups import GROUPS
from atlas.facts.records import RIVAL_SHARE
from atlas.locales import ENGLISH, LOCALES, Locale
from atlas.phrases import Words, expand, words
from atlas.problems import Problem

Kind = Literal["place", "group", "heartland", "city", "part", "language", "adjective", "currency"]
KINDS = get_args(Kind)  # In the order in which a name's meanings are tried.
Names = dict[Words, dict[str, tuple[Any, ...]]]

WORLD = "world"
SHORTEST_TYPO = 5
LONG_WORD = 9  # From this length on, two slips are mended.
MAX_NAME_CHARS = 100
CITIES = list(dict.fromkeys([*(x for c in COUNTRIES.values() for x in c.capitals + c.cities), *OTHER_CITIES]))
CURRENCIES = sorted({code for country in COUNTRIES.values() for code in country.currencies})
LANGUAGES = sorted({code for country in COUNTRIES.values() for code in country.languages})


def _listed(locale: Locale, table: str) -> Iterator[tuple[str, str]]:
    for key, entry in locale.data.get(table, {}).items():
        yield from ((phrase, key) for phrase in expand(entry))


def _places(locale: Locale) -> Iterator[tuple[str, Kind, Any]]:
    for code, country in COUNTRIES.items():
        known = [locale.name(code), locale.cldr.territories[code]]
        known += [country.name, country.official_name] * (locale is ENGLISH)
        yield from ((name, "place", code) for name in [*known, country.flag])
    yield from ((locale.name(key), "group", key) for key in [*GROUPS, WORLD])
    for key in [*COUNTRIES, *GROUPS]:
        yield from (
            (name, "place" if key in COUNTRIES else "group", key) for name in locale.noun(key).inflections
        )
    for name, key in _listed(locale, "aliases"):
        yield name, "place" if key in COUNTRIES else "group", key
    yield from ((name, "part", key) for name, key in _listed(locale, "parts"))
    yield from ((name, "heartland", key) for name, key in _listed(locale, "heartlands"))
    yield from ((name, "adjective", key) for name, key in _listed(locale, "adjectives"))
    aliases = locale.data.get("city_aliases", {})
    for city in CITIES:
        known = [city.name, locale.local_name(city.name), *expand(aliases.get(city.name, ""))]
        yield from ((name, "city", city) for name in dict.fromkeys(known))


def _values(locale: Locale) -> Iterator[tuple[str, Kind, Any]]:
    yield from ((name, "currency", code) for name, code in _listed(locale, "currency_aliases"))
    for code in CURRENCIES:
        yield from ((get_currency_name(code, n, locale.cldr), "currency", code) for n in (None, 1, 2))
    yield from ((name, "language", code) for name, code in _listed(locale, "language_aliases"))
    yield from ((name, "language", code) for name, code in _listed(locale, "language_names"))
    yield from ((locale.cldr.languages.get(code, ""), "language", code) for code in LANGUAGES)


@cache
def in_language(locale: Locale) -> Names:
    """Each name, with what it can mean: a kind, and the candidates of that kind."""
    names: Names = defaultdict(dict)
    for name, kind, value in [*_places(locale), *_values(locale)]:
        if (phrase := words(name)) and value not in (known := names[phrase].get(kind, ())):
            names[phrase][kind] = (*known, value)
    for code, country in COUNTRIES.items():
        # A native name gives way to any other meaning: in French, Mexico is the city.
        names.update(
            {name: {"place": (code,)} for name in map(words, country.native_names) if name not in names}
        )
        # The name that a reply shows must mean that country alone.
        names[words(locale.name(code))]["place"] = (code,)
    return dict(names)


def look_up(name: str, kind: Kind) -> tuple[Any, ...]:
    """The candidates in the first language that knows the name."""
    phrase = words(name[:MAX_NAME_CHARS])
    found = (in_language(locale).get(phrase, {}).get(kind, ()) for locale in LOCALES.values())
    return next(filter(None, found), ())


@cache
def lookalikes() -> frozenset[str]:
    """Real places that are one slip away from a country: Indiana, Prussia."""
    return frozenset((DATA / "lookalikes.txt").read_text(encoding="utf-8").split())


def near_misses(word: str, known: list[str]) -> list[str]:
    """The closest known words that this one could be a slip for."""
    if len(word) < SHORTEST_TYPO or word in lookalikes():
        return []
    slips = 2 if len(word) >= LONG_WORD else 1
    found = process.extract(word, known, scorer=DamerauLevenshtein.distance, score_cutoff=slips, limit=20)
    found = [match for match in found if match[0][0] == word[0]]
    return [match for match, distance, _ in found if distance == found[0][1]]


@cache
def _exact() -> dict[str, str]:
    return {key.casefold(): c.code for c in COUNTRIES.values() for key in (c.code, c.code3, c.name)}


def countries(name: str) -> list[Country]:
    """The country that a model or a program names, or each candidate. Parts and near misses are refused."""
    if code := _exact().get(name.strip().casefold()):
        return [COUNTRIES[code]]
    if codes := look_up(name, "place"):
        return [COUNTRIES[code] for code in codes]
    for key in look_up(name, "part"):
        raise Problem("part_of_country", name=name, country=COUNTRIES[key].name)
    close = near_misses(" ".join(words(name[:MAX_NAME_CHARS])), list(_exact()))
    if len(close) == 1:
        raise Problem("misspelt_country", name=name, country=COUNTRIES[_exact()[close[0]]].name)
    raise Problem("unknown_country", name=name[:MAX_NAME_CHARS])


def all_countries(names: list[str]) -> list[Country]:
    return list({country.code: country for name in names for country in countries(name)}.values())


def country(name: str) -> Country:
    found = countries(name)
    if len(found) > 1:
        raise Problem("ambiguous_country", name=name, candidates=" / ".join(c.name for c in found))
    return found[0]


def group(name: str) -> str:
    if name in GROUPS or name == WORLD:
        return name
    for key in look_up(name, "group"):
        return str(key)
    raise Problem("unknown_name", name=name[:MAX_NAME_CHARS])


def currencies(name: str) -> tuple[str, ...]:
    """ISO codes, the usual one first: "dollar" is many."""
    code = name.strip().upper()
    return (code,) if code in CURRENCIES else _required(name, "currency")


def languages(name: str) -> tuple[str, ...]:
    return (name,) if name in LANGUAGES else _required(name, "language")


def cities(name: str) -> tuple[City, ...]:
    return _required(name, "city")


def _required(name: str, kind: Kind) -> tuple[Any, ...]:
    if found := look_up(name, kind):
        return found
    raise Problem("unknown_name", name=name[:MAX_NAME_CHARS])


def best_known(namesakes: tuple[City, ...]) -> City | None:
    """Of the cities that share a name, the one that dwarfs the others."""
    first, *rest = sorted(
        {city.point: city for city in namesakes}.values(), key=lambda city: -city.population
    )
    return None if rest and rest[0].population >= RIVAL_SHARE * first.population else first


def place(name: str) -> Country | City:
    """A country, a city, or "city, country"."""
    if name.strip().casefold() in _exact() or look_up(name, "place"):
        return country(name)
    town, _, within = name.rpartition(",")
    candidates = look_up(name, "city") or tuple(
        each for each in look_up(town, "city") if each.country == country(within).code
    )
    if candidates and (found := best_known(candidates)):
        return found
    raise Problem("unknown_place", name=name[:MAX_NAME_CHARS])


def city(name: str) -> City:
    """A city, or the capital that stands for a country."""
    found = place(name)
    if isinstance(found, City):
        return found
    if not found.capitals:
        raise Problem("unknown_place", name=name)
    return found.capitals[0]
