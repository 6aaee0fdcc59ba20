"""Tool arguments that several rules read from tags."""

from datetime import date
from typing import Any

from atlas.facts import names
from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS, IMPERIAL
from atlas.router.tags import Tag, Tags, require

FIRST_YEAR = 1960


def country_names(places: list[Tag]) -> list[str]:
    """An ambiguous name stands for each candidate."""
    return [COUNTRIES[code].name for code in dict.fromkeys(code for tag in places for code in tag.value)]


def country_name(place: Tag) -> str:
    require(len(place.value) == 1)
    return COUNTRIES[place.value[0]].name


def place_name(place: Tag) -> str:
    """A country, or a city that its name alone picks out."""
    if place.kind != "city":
        return country_name(place)
    city = names.best_known(place.value)
    require(city and (city.role or city.population >= 100_000 or city in COUNTRIES[city.country].capitals))
    assert city
    return f"{city.name}, {COUNTRIES[city.country].name}"


def take_units(tags: Tags, metric: set[str]) -> dict[str, Any]:
    """`imperial`, if asked for. A unit must be one that the answer can have."""
    imperial = {IMPERIAL[unit][0] for unit in metric if unit in IMPERIAL}
    asked = {tag.value for tag in tags.take("unit")}
    if "km2" in metric:  # "In miles" is how people say it of an area too.
        asked = {{"miles": "square_miles", "km": "km2"}.get(unit, unit) for unit in asked}
    require(asked <= metric or asked <= imperial)
    return {"imperial": True} if asked & imperial else {}


def units_of(keys: list[str]) -> set[str]:
    return {FIELDS[key].unit for key in keys}


def take_years(tags: Tags) -> list[tuple[Tag, int]]:
    years = [(tag, date.today().year - tag.value) for tag in tags.take("years_ago")]
    for tag in tags.of("number"):
        if tag.text.isdecimal() and len(tag.text) == 4 and tag.value == int(tag.text):
            tags.use(tag)
            years.append((tag, int(tag.value)))
    tags.take(*["year"] * bool(years))
    return years


def drop_present(tags: Tags) -> None:
    """Today and this year ask for the latest figure, which the reply dates."""
    this_year = date.today().year
    tags.use(*(tag for tag in tags.of("day", "years_ago") if tag.value == 0))
    recent = [tag for tag in tags.of("number") if tag.text in (str(this_year), str(this_year - 1))]
    tags.use(*(tag for tag in recent if tags.before(tag).kind not in ("test", "than")))
    tags.take(*["year"] * bool(recent))


def given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value}
