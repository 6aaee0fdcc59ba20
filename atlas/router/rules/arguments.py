"""Tool arguments that several rules read from tags."""

from datetime import date
from typing import Any

from atlas.facts import names, queries
from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS, IMPERIAL
from atlas.router.reading import Call
from atlas.router.tags import Tag, Tags, need, require

SMALLEST_NAMED_TOWN = 100_000  # Below this, the one that we know is unlikely to be the one that is meant.
HABITS = {"languages", "currency", "driving_side"}  # What people there do. A question may name one twice.


def given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value}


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
    city = need(names.best_known(place.value))
    country = COUNTRIES[city.country]
    require(city.population >= SMALLEST_NAMED_TOWN or city in country.capitals)
    return f"{city.name}, {country.name}"


def take_fields(tags: Tags) -> list[str]:
    """Several fields must make a list: "the area of the capital" is not two questions."""
    firsts: dict[str, Tag] = {}
    for tag in tags.take("field"):
        require(tag.value not in firsts or tag.value in HABITS or "of" not in tag.gap)
        firsts.setdefault(tag.value, tag)
    if size := tags.one("size"):  # This is the area, unless it is asked of another figure.
        together = sorted([size, *firsts.values()], key=tags.all.index)
        if tags.listed(together, "comma"):
            return list(dict.fromkeys(tag.value or "area" for tag in together))
    require(tags.listed(list(firsts.values()), "comma"))
    figures = bool(firsts) and all(FIELDS[key].numeric for key in firsts)
    require(figures or not size)
    tags.allow("extent", when=figures)
    tags.allow("length", when=figures and units_of(list(firsts)) <= {"m", "km", "years"})
    return list(firsts)


def units_of(keys: list[str]) -> set[str]:
    return {FIELDS[key].unit for key in keys}


def take_units(tags: Tags, metric: set[str]) -> dict[str, Any]:
    """`imperial`, if asked for. A unit must be one that the answer can have."""
    imperial = {IMPERIAL[unit][0] for unit in metric if unit in IMPERIAL}
    asked = {tag.value for tag in tags.take("unit")}
    if "km2" in metric:  # "In miles" is how people say it of an area too.
        asked = {{"miles": "square_miles", "km": "km2"}.get(unit, unit) for unit in asked}
    require(asked <= metric or asked <= imperial)
    return given(imperial=bool(asked & imperial))


def take_years(tags: Tags) -> list[tuple[Tag, int]]:
    years = [(tag, date.today().year - tag.value) for tag in tags.of("years_ago")]
    years += [(tag, int(tag.value)) for tag in tags.of("number") if tag.text == f"{tag.value:04}"[:4]]
    tags.use(*(tag for tag, _ in years))
    tags.allow("year", when=years)
    return years


def drop_present(tags: Tags) -> None:
    """Today and this year ask for the latest figure, which the reply dates."""
    this_year = date.today().year
    recent = [tag for tag in tags.of("number") if tag.text in (str(this_year), str(this_year - 1))]
    tags.use(*(tag for tag in recent if tags.before(tag).kind not in ("test", "than")))
    tags.use(*(tag for tag in tags.of("day", "years_ago") if tag.value == 0))
    tags.allow("year", when=recent)


def query(tags: Tags, **arguments: Any) -> list[Call]:
    """A call to `query_countries`, if that can answer it."""
    shown = [key for key in [arguments.get("by"), *arguments.get("fields", [])] if key]
    arguments = given(**arguments, **take_units(tags, units_of(shown)))
    tags.allow("chart")
    filtered = [condition["field"] for condition in arguments.get("where", [])]
    require(len(filtered) <= queries.MAX_CONDITIONS)
    if live := [key for key in shown + filtered if key in FIELDS and FIELDS[key].kind == "live"]:
        require(live == [arguments.get("by")] and queries.can_rank_live(queries.Query(**arguments)))
    return [Call("query_countries", arguments)]
