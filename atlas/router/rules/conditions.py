"""The conditions in a question: "in Africa", "that use the euro", "bigger than France"."""

from typing import Any

from atlas.facts.countries import COUNTRIES
from atlas.facts.groups import GROUPS
from atlas.facts.names import WORLD
from atlas.facts.queries import MAX_CONDITIONS
from atlas.router.rules.arguments import country_name
from atlas.router.rules.limits import TESTS, take_limits
from atlas.router.rules.ordering import measured_by
from atlas.router.tags import DEGREES, Tag, Tags, need, require

Condition = dict[str, Any]
SHAREABLE = ("currency", "languages", "time_zones", "driving_side", "continent", "calling_code")
CALLING_CODES = {code for country in COUNTRIES.values() for code in country.calling_codes}


def take_conditions(tags: Tags, subjects: list[Tag]) -> list[Condition]:
    """`subjects` are the countries that are asked about, and so are no condition's value."""
    require(len(tags.of("group", "number", "language")) <= MAX_CONDITIONS)
    found = [*take_limits(tags), *_likeness(tags, subjects), *_neighbours(tags, subjects)]
    return [*_groups(tags), *found, *_habits(tags), *_identifiers(tags), *_traits(tags)]


def _condition(tags: Tags, used: list[Tag], field: str, value: object) -> Condition:
    """A negation counts when it comes just before one of the condition's words."""
    negation = [tag for tag in tags.of("not") if tags.after(tag) in used][:1]
    tags.use(*used, *negation)
    following = tags.after(max(used, key=tags.all.index))
    # Does "not in the EU and NATO" deny one, or both?
    require(not (negation and following.kind == used[0].kind and "and" in following.gap))
    return {"field": field, "value": value} | ({"test": "is_not"} if negation else {})


def _groups(tags: Tags) -> list[Condition]:
    tags.use(*(tag for tag in tags.of("group") if tag.value[0] == WORLD))
    found = [_condition(tags, [tag], "group", tag.value[0]) for tag in tags.of("group")]
    regions = [each for each in found if GROUPS[each["value"]].kind != "organisation" and "test" not in each]
    require(len(regions) <= 1)  # "In Europe and Asia" may mean either, or both.
    return found


def _habits(tags: Tags) -> list[Condition]:
    """Each needs a word that says what it is, since "French", "won" and "right" have other senses."""
    found = []
    if languages := tags.of("language"):
        require(len(languages) == 1 or "both" in tags.small)
        plain = "official" in tags.small or "adjective" not in languages[0].could_be
        found += _habit(tags, languages, "languages", plain)
    if currencies := tags.of("currency"):
        require(len(currencies) == 1)
        had = "verb" in tags.small and (
            "the" in currencies[0].gap or tags.before(currencies[0]).kind == "not"
        )
        found += _habit(tags, currencies, "currency", "use" in tags.small or had)
    if sides := tags.of("side", "traffic"):
        require(len(sides) == 1)
        found += _habit(tags, sides, "driving_side", sides[0].kind == "traffic")
    return found


def _habit(tags: Tags, values: list[Tag], key: str, plain: bool) -> list[Condition]:
    named = tags.take_field(key)
    require(named or plain)
    tags.allow("people")

    def value(tag: Tag) -> str:
        if isinstance(tag.value, str):
            return tag.value
        return str(tag.value[0]) if len(tag.value) == 1 else tag.text  # "Peso" is several.

    return [_condition(tags, [tag, *named], key, value(tag)) for tag in values]


def _identifiers(tags: Tags) -> list[Condition]:
    """A capital, a domain or a calling code."""
    if city := tags.one("city"):
        named = need(tags.take_field("capital") or tags.take_field("largest_cities"))
        require("of" not in city.gap)  # "The capital of Córdoba" is a province's.
        return [_condition(tags, [city, *named], named[0].value, city.value[0].name)]
    if domain := tags.one("domain"):
        return [_condition(tags, [domain, *tags.fields("domain", "code")], "domain", domain.value)]
    numbers = [tag for tag in tags.of("number") if f"+{tag.value}" in CALLING_CODES]
    plus = [tag for tag in tags.of("sign") if tag.value == "+" and tags.after(tag) in numbers]
    if len(numbers) == 1 and (named := plus + tags.fields("calling_code", "code")):
        return [_condition(tags, numbers + named, "calling_code", f"+{numbers[0].value}")]
    return []


def _traits(tags: Tags) -> list[Condition]:
    coasts = [tag for tag in tags.fields("coastline") if "a" in tag.gap or tags.before(tag).kind == "not"]
    coasts = coasts or tags.fields("coastline") * (tags.yes_no and not tags.of(*DEGREES))
    found = [_condition(tags, [tag], "landlocked", True) for tag in tags.fields("landlocked")]
    found += [_condition(tags, [tag], "landlocked", False) for tag in tags.of("coastal") + coasts]
    cities = tags.fields("capital", "largest_cities")
    if len(cities) == 2 and cities[0].value != cities[1].value:  # "Is its capital the largest city?"
        between = tags.between(*cities)
        if "be" in between or (tags.yes_no and "of" not in cities[1].gap):
            found.append(_condition(tags, cities, "capital_is_largest", True))
    return found


def _neighbours(tags: Tags, subjects: list[Tag]) -> list[Condition]:
    if len(borders := tags.fields("borders")) != 1:
        return []
    places = [tag for tag in tags.of("place") if tag not in subjects]
    if not places and (negation := tags.before(borders[0])).kind == "not":
        tags.use(negation, *borders)
        return [{"field": "borders", "test": "<", "value": 1}]
    require(tags.listed(places, "not"))
    words = [[place, *borders] if place is places[0] else [place] for place in places]
    return [_condition(tags, each, "borders", country_name(each[0])) for each in words]


def _likeness(tags: Tags, subjects: list[Tag]) -> list[Condition]:
    """More or less of a figure than another country, or the same currency and the like."""
    others = [tag for tag in tags.of("place") if tag not in subjects]
    if than := tags.one("than"):
        other, degree = tags.after(than), need(tags.one(*DEGREES))
        require(other in others)
        key = measured_by(tags, degree)
        tags.use(other, *tags.fields(key))
        return [{"field": key, "test": TESTS[degree.kind], "country": country_name(other)}]
    if tags.take("same"):
        keys = {tag.value for tag in tags.take_field(*SHAREABLE)}
        require(len(others) == len(keys) == 1)
        tags.use(*others)
        return [{"field": keys.pop(), "country": country_name(others[0])}]
    return []
