"""The rule for fields of named countries."""

from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.facts.groups import GROUPS
from atlas.facts.names import WORLD
from atlas.router.reading import Call
from atlas.router.rules.arguments import (
    HABITS,
    country_names,
    drop_present,
    take_fields,
    take_units,
    units_of,
)
from atlas.router.tags import Tag, Tags, need, require

WHEREABOUTS = {"location", "continent", "region", "subregion", "time_zones", "memberships", "status"}
SPOTS = {"capital", "largest_cities", "highest_point", "coordinates", "borders"}  # These have a "where".
COUNTED = {"borders", "languages", "time_zones", "capital", "continent", "calling_code", "code"}
OWN_YES_OR_NO = {"capital", "languages", "time_zones", "currency", "driving_side", "status", "continent"}
CONTINENTS = {key for key, group in GROUPS.items() if group.kind == "continent"}


def facts(tags: Tags) -> list[Call]:
    places = tags.take("place", "part", "heartland")
    require(places and tags.listed(places))
    drop_present(tags)
    _drop_containing_group(tags, places)
    keys = _asked(tags, places[0])
    _drop_what_the_fields_explain(tags, keys, places)
    require(not _means_something_else(tags, set(keys), places[0]))
    require(all(_holds_for(place, key) for place in places for key in keys))
    arguments = {"names": country_names(places), "fields": keys, **take_units(tags, units_of(keys))}
    return [Call("get_countries_by_name", arguments)]


def _drop_containing_group(tags: Tags, places: list[Tag]) -> None:
    """As in "Guyana, South America" and "where in Africa is Chad"."""
    codes = {code for place in places for code in place.value}
    for group in [] if tags.yes_no or tags.fields("borders") else tags.of("group"):
        key, before = group.value[0], tags.before(group)
        trails = before in places and group.gap <= {"in", "comma", "the", "verb"}
        if (key == WORLD or codes <= set(GROUPS[key].members)) and (trails or before.kind == "where"):
            tags.use(group)


def _asked(tags: Tags, place: Tag) -> list[str]:
    if tags.one("town") and not tags.fields("capital", "largest_cities"):
        degree = need(tags.one("up"))  # "Which city in Peru has the most people?"
        require(tags.take_field("population") or degree.value == "size")
        return ["largest_cities"]
    keys, pointing = take_fields(tags), tags.take("where", "map")
    require(not pointing or set(keys) <= SPOTS | WHEREABOUTS)
    return keys or ["location" if pointing else _implied(tags, place)]


def _implied(tags: Tags, place: Tag) -> str:
    """A field that no word names."""
    if tags.take("or"):  # "Is Russia in Europe or Asia?"
        require({group.value[0] for group in need(tags.take("group"))} <= CONTINENTS)
        return "continent"
    if "called" in tags.small and (people := tags.one("people")):
        require(place.gap & {"from", "of", "in"} or tags.precedes(place, people))
        return "demonym"
    if tags.of("count") and any(unit.value in ("km2", "square_miles") for unit in tags.of("unit")):
        return "area"
    require(not need(tags.one("country")).plural and (tags.yes_no or "wh" in tags.small))
    require(not COUNTRIES[place.value[0]].sovereign)  # "Which country is Guam in?"
    return "status"


def _drop_what_the_fields_explain(tags: Tags, keys: list[str], places: list[Tag]) -> None:
    asked, fields, alone = set(keys), [FIELDS[key] for key in keys], len(places) == 1
    figures = all(field.numeric for field in fields)
    countable = asked <= COUNTED and ("languages" not in asked or "official" in tags.small)
    tags.allow("about")
    tags.allow("main", when=asked <= {"languages", "currency"} and not tags.yes_no)
    tags.allow("count", when=figures or countable)
    tags.allow("people", when=asked <= HABITS | {"demonym", "life_expectancy", "population"})
    # Countries that border A and B touch both, which is a query.
    tags.allow("who", when="borders" in asked)
    tags.allow("country", when="borders" in asked and alone and len(tags.of("country")) == 1)
    tags.allow("picture", when=asked & {"flag", "location"})
    tags.allow("looks", when=asked == {"flag"})
    tags.allow("chart", when=figures and not alone)
    tags.allow("total", when=alone and all(field.adds_up or field.key == "fertility" for field in fields))
    tags.allow("average", when=alone and all(field.per for field in fields))
    tags.allow("same", when=alone and asked == {"time_zones"})
    tags.allow("side", "or", when=asked == {"driving_side"} and len(tags.of("side")) == 2)
    # In "which 3 countries border Mexico" and "the second largest city", the reply lists them all.
    cities = asked == {"largest_cities"}
    most = len(COUNTRIES[places[0].value[0]].cities) if cities else 20 * (asked <= COUNTED)
    for number in tags.of("number", "ordinal" if cities else "number"):
        if number.value <= most and tags.after(number).kind in ("field", "country"):
            tags.use(number, *(top for top in tags.of("up") if cities and tags.after(top) is number))


def _means_something_else(tags: Tags, asked: set[str], place: Tag) -> bool:
    """Known words, in an order or with small words that ask another question."""
    named = [tag for tag in tags.all if tag.kind == "field"]
    inside = bool(place.gap & {"in", "to"}) and "be" not in place.gap
    driving = sum(tag.is_field("driving_side") or tag.kind == "side" for tag in tags.all)
    other_senses = [
        # What is in the capital of Peru?
        named[:1] == tags.all[:1] and "in" in named[0].gap and not asked <= WHEREABOUTS | HABITS,
        # Where in Peru? An area in Peru. Organisations in Switzerland.
        inside and asked <= {"location", "region", "area", "memberships"},
        # What area is Peru in? The population of part of Peru.
        ("area" in asked and "in" in tags.tail) or ("member" in tags.small and not asked <= WHEREABOUTS),
        # Which regions does France have?
        asked == {"region"} and "several" in tags.small,
        # Tourists from Peru
        "from" in place.gap and "of" not in place.gap and any(FIELDS[key].numeric for key in asked),
        # Countries that border both Peru and Chile
        "borders" in asked and "both" in tags.small and len(tags.all) > 3,
        # What is the flag called?
        "flag" in asked and "called" in tags.small,
        # Driving in Japan, and not which side.
        driving == 1,
        # Is Australia a continent? Does it border Spain?
        tags.yes_no and (not asked <= OWN_YES_OR_NO or any(tag.is_field("continent") for tag in named)),
    ]
    return any(other_senses)


def _holds_for(place: Tag, key: str) -> bool:
    """Dubai has the currency of the Emirates, but not their population."""
    return place.kind == "place" or FIELDS[key].national or (key, place.kind) == ("capital", "heartland")
