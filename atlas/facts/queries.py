"""One query over the whole atlas: which countries, in what order, and what to say of them."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict
from pydantic import Field as Described

from atlas.facts import names
from atlas.facts.countries import COUNTRIES, Country
from atlas.facts.fields import FIELDS, Field
from atlas.facts.groups import GROUPS
from atlas.problems import Problem
from atlas.settings import settings
from atlas.text import fold

if TYPE_CHECKING:
    FieldKey = str
else:
    FieldKey = Literal[tuple(FIELDS)]

MAX_CONDITIONS = 12
ORDER = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


class Condition(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    field: str = Described(description="A field, or `group` for a continent, region or bloc")
    test: Literal["is", "is_not", ">", ">=", "<", "<="] = "is"
    value: bool | float | str | None = Described(None, description="A name, or a number in metric units")
    country: str | None = Described(None, description="In place of value: compare with this country's")


class Query(BaseModel):
    model_config = ConfigDict(extra="forbid")

    answer: Literal["list", "count", "total", "average", "rank", "compare", "ratio", "check"] = Described(
        "list", description="rank, compare, ratio and check (yes or no) are about `names`"
    )
    names: list[str] = Described([], max_length=settings().max_countries)
    where: list[Condition] = Described([], max_length=MAX_CONDITIONS)
    by: str | None = Described(None, description="The field to sort, add or compare by")
    ascending: bool = False
    limit: int | None = Described(None, ge=1)
    skip: int = Described(0, ge=0)
    fields: list[str] = Described([], description="More fields to show", max_length=len(FIELDS))
    territories: bool = Described(False, description="Not only sovereign states")
    map: bool = False
    imperial: bool = False


def field_named(key: str | None) -> Field:
    if key not in FIELDS:
        raise Problem("unknown_field", name=str(key)[:50], fields=", ".join(FIELDS))
    return FIELDS[key]


def sortable(key: str | None) -> Field:
    field = field_named(key)
    if not field.numeric and field.key != "borders":
        raise Problem("not_a_number", name=field.key)
    return field


@dataclass(frozen=True)
class Filter:
    """A condition with its names resolved. `field` is None for a group."""

    field: Field | None
    test: str
    wanted: tuple[Any, ...]
    other: Country | None = None
    phrase: str = ""

    def holds(self, country: Country) -> bool | None:
        """None where the value is missing, since neither yes nor no would be true."""
        field = self.field
        if field is None:
            found = self.wanted[0] == names.WORLD or country.code in GROUPS[self.wanted[0]].members
        elif self.test in ORDER:
            number = field.number(country)
            return None if number is None else ORDER[self.test](number, self.wanted[0])
        elif not field.values(country) and field.kind in ("boolean", "side"):
            return None
        else:
            found = not set(self.wanted).isdisjoint(_comparable(field, country))
        return found != (self.test == "is_not")


def _comparable(field: Field, country: Country) -> list[Any]:
    values = field.values(country)
    match field.key:
        case "largest_cities":
            return [(city.name, city.country) for city in values[:1]]
        case "capital":
            return [(city.name, city.country) for city in values]
        case "status":
            return [country.part_of or country.code] if country.part_of or country.sovereign else []
        case "calling_code":  # +1 covers +1-876.
            return [part.replace("-", "") for code in values for part in (code, code.split("-")[0])]
    return [fold(value) for value in values] if field.kind == "text" else values


_RESOLVE: dict[str, Callable[[str], tuple[Any, ...]]] = {
    "currency": names.currencies,
    "language": names.languages,
    "country": lambda name: (names.country(name).code,),
    "group": lambda name: (names.group(name),),
    "city": lambda name: tuple((city.name, city.country) for city in names.cities(name)),
}


def resolve(condition: Condition) -> Filter:
    test, value = condition.test, condition.value
    names_a_group = condition.field == "group" or field_named(condition.field).kind == "group"
    if names_a_group and isinstance(value, str) and test not in ORDER:
        return Filter(None, test, (names.group(value),))
    field = sortable(condition.field) if test in ORDER else field_named(condition.field)
    if field.kind == "live":
        raise Problem("live_filter", name=field.key)
    if condition.country:
        other = names.country(condition.country)
        if test in ORDER and (number := field.number(other)) is not None:
            return Filter(field, test, (number,), other)
        if test not in ORDER and not field.numeric:
            return Filter(field, test, tuple(_comparable(field, other)), other)
        raise Problem("no_figure", name=other.name)
    return Filter(field, test, _wanted(field, test, value), phrase=str(value))


def _wanted(field: Field, test: str, value: object) -> tuple[Any, ...]:
    text = fold(f"{value:.15g}" if isinstance(value, float) else str(value))
    if test in ORDER and isinstance(value, float):
        return (value,)
    if test not in ORDER and not field.numeric:
        if field.kind == "boolean" and text in ("true", "false", "none"):
            return (text != "false",)
        if field.kind == "side" and text in ("left", "right"):
            return (text,)
        if field.key == "calling_code":
            return ("+" + "".join(filter(str.isdigit, text)),)
        if field.key == "domain":
            return ("." + text.lstrip("."),)
        if field.kind == "text" and value is not None:
            return (text,)
        if field.kind in _RESOLVE and isinstance(value, str):
            return _RESOLVE[field.kind](value)
    raise Problem("bad_condition", name=field.key)


def matching(query: Query) -> list[Country]:
    """The countries that pass every condition. Those named stand in for the whole atlas."""
    filters = [resolve(condition) for condition in query.where]
    if query.names and query.answer != "rank":
        pool = names.all_countries(query.names)
    else:
        pool = [country for country in COUNTRIES.values() if query.territories or country.sovereign]
    others = {each.other.code for each in filters if each.other}
    others |= {each.wanted[0] for each in filters if each.field is FIELDS["borders"]}  # None borders itself.
    return [c for c in pool if c.code not in others and all(each.holds(c) for each in filters)]


def ranked(countries: list[Country], field: Field, ascending: bool) -> list[Country]:
    """Those that have the figure, in order."""
    known = [country for country in countries if field.number(country) is not None]
    return sorted(known, key=lambda country: field.number(country) or 0, reverse=not ascending)


def within_limit(order: list[Country], field: Field, query: Query) -> list[Country]:
    """A cut never falls between countries that tie."""
    kept = {field.number(country) for country in order[query.skip :][: query.limit]}
    return [country for country in order if field.number(country) in kept]


def selected(query: Query) -> list[Country]:
    """What a list shows."""
    countries = matching(query)
    if not query.by:
        return countries
    field = sortable(query.by)
    return within_limit(ranked(countries, field, query.ascending), field, query)


def can_rank_live(query: Query) -> bool:
    """The World Bank's figures are ranked among named countries, within one group, or worldwide."""
    plain = not (query.fields or query.skip or query.territories or query.map)
    one_group = [(each.field, each.test) for each in query.where] in ([], [("group", "is")])
    return plain and one_group and query.answer in ("list", "compare")
