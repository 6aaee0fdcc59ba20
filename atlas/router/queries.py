"""The rules that compose one query over the atlas: lists, rankings, totals, comparisons, and yes or no."""

from typing import Any

from atlas.facts import names, queries
from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.facts.groups import GROUPS
from atlas.facts.queries import Query
from atlas.router.arguments import country_name, country_names, drop_present, given, take_units, units_of
from atlas.router.conditions import Condition, measured_by, take_conditions
from atlas.router.facts import take_fields, take_size
from atlas.router.merging import DEGREES
from atlas.router.reading import Call
from atlas.router.tags import Tag, Tags, require

USUAL_TOP = 10
IDENTIFIERS = {"capital", "calling_code", "domain", "largest_cities"}  # A territory has these too.


def _call(tags: Tags, **query: Any) -> list[Call]:
    keys = [key for key in [query.get("by"), *query.get("fields", [])] if key]
    query = given(**query, **take_units(tags, units_of(keys)))
    tags.take("chart")
    require(len(query.get("where", [])) <= queries.MAX_CONDITIONS)
    measured = keys + [condition["field"] for condition in query.get("where", [])]
    if live := [key for key in measured if key in FIELDS and FIELDS[key].kind == "live"]:
        require(live == [query.get("by")] and queries.can_rank_live(Query(**query)))
    return [Call("query_countries", query)]


def _take_order(tags: Tags) -> dict[str, Any]:
    """What to sort by, and which way."""
    degrees = tags.take(*DEGREES)
    if len(degrees) == 2 and degrees[0].kind == "up" and degrees[0].value == "any":
        degrees = degrees[1:]  # The "top" of "top 5 smallest".
    elif len(degrees) == 2 and degrees[1].kind == "up" and tags.after(degrees[1]).kind == "number":
        degrees = degrees[:1]
    require(len(degrees) <= 1)
    if degrees:
        key = measured_by(tags, degrees[0])
        return {"by": key, "ascending": degrees[0].kind == "down"}
    figures = [tag for tag in tags.of("field") if FIELDS[tag.value].numeric]
    sorted_by = [tag for tag in figures + tags.of("size") if "by" in tag.gap or tags.of("rank")]
    tags.use(*sorted_by[:1])
    return {"by": sorted_by[0].value or "area"} if sorted_by else {}


def _take_cut(tags: Tags, many: bool) -> dict[str, Any]:
    """How many to show, and from which place on."""
    if ordinal := tags.one("ordinal"):
        return {"skip": ordinal.value - 1, "limit": 1}
    if number := tags.one("number"):
        near = {tags.before(number).kind, tags.after(number).kind}
        require(near & {"country", "rank", *DEGREES} and number.value in range(1, len(COUNTRIES)))
        return {"limit": int(number.value)}
    everyone = tags.of("rank") or not any(tag.kind in DEGREES for tag in tags.all)
    return {} if everyone else {"limit": USUAL_TOP if many else 1}


def listing(tags: Tags) -> list[Call]:
    """Which countries, how many, and the most or least."""
    drop_present(tags)
    noun, asker = tags.one("country"), tags.one("who", "where")
    where = take_conditions(tags, [])
    order = _take_order(tags)
    groups = [condition for condition in where if condition["field"] == "group"]
    many = (noun is not None and noun.plural) or "several" in tags.small
    reverse = any(condition["field"] in IDENTIFIERS for condition in where)
    require(not reverse or _matches(where, territories=True))  # It may be the capital of a province.
    counted, on_a_map = tags.take("count"), tags.take("map")
    require(not tags.yes_no or (noun and not order))
    require(not asker or len(where) > len(groups) or order)
    require(where or order or many or counted)
    if order:
        require(not counted)
        order |= _take_cut(tags, many or any(tag.plural for tag in tags.all))
        tags.take("rank")
    elif number := tags.one("number"):  # "The 7 countries of Central America"
        require(tags.after(number) is noun or tags.after(number).kind == "group")
    fields = take_size(tags, take_fields(tags))
    if not (noun or asker or order or reverse):
        plural = bool(fields) and all(tag.plural for tag in tags.all if tag.kind == "field")
        members = not fields and ("member" in tags.small or on_a_map or "several" in tags.small)
        require(where and (plural or members or any(tag.plural and tag.is_field("landlocked") for tag in tags.all)))
    require(not fields or (not counted and (order or where or many)))
    require(not fields or not (set(fields) & {"borders", "region"} and not order and not noun))
    tags.take(*["total"] * bool(counted), *["about"] * bool(fields))
    return _call(
        tags,
        answer="count" if counted else None,
        where=where,
        **order,
        fields=fields,
        territories=bool(tags.take("territories")) or (reverse and not _matches(where)),
        map=bool(on_a_map and order),
    )


def _matches(where: list[Condition], territories: bool = False) -> bool:
    return bool(queries.matching(Query.model_validate({"where": where, "territories": territories})))


def figure_map(tags: Tags) -> list[Call]:
    require(tags.take("map"))
    drop_present(tags)
    tags.take("country", "picture")
    where, keys = take_conditions(tags, []), take_size(tags, take_fields(tags))
    require(len(keys) == 1 and FIELDS[keys[0]].numeric)
    return _call(tags, where=where, by=keys[0], map=True)


def aggregate(tags: Tags) -> list[Call]:
    """A figure for a whole group, or for several countries together."""
    drop_present(tags)
    total, average, noun = tags.take("total"), tags.take("average"), tags.one("country")
    places = [] if noun else tags.take("place")
    groups = tags.of("group")
    where, keys = take_conditions(tags, []), take_size(tags, take_fields(tags))
    require(len(keys) == 1 and FIELDS[keys[0]].kind == "figure" and not tags.yes_no and not (total and average))
    field = FIELDS[keys[0]]
    require(len(places) > 1 and tags.listed(places) and not groups if places else groups or where)
    require(total or average or (not places and not noun and len(groups) == 1 and len(where) <= 1))
    require(field.adds_up if total else field.per or (field.adds_up and (noun or places or not average)))
    tags.take("count", *["people"] * (field.key in ("population", "life_expectancy")))
    lands = [GROUPS[tag.value[0]] for tag in groups if tag.value[0] in GROUPS]
    whole_lands = not noun and not places and all(group.kind != "organisation" for group in lands)
    if whole_lands and field.key in ("area", "density", "coastline"):
        # Siberia is not in Europe, and the world is more than its countries.
        members = [COUNTRIES[code] for group in lands for code in group.members]
        require(members and all(len(country.continents) == 1 for country in members))
    answer = "total" if field.adds_up and not average else "average"
    named = country_names(places)
    return _call(tags, answer=answer, names=named, where=where, by=field.key, territories=whole_lands and answer == "total")


def comparison(tags: Tags) -> list[Call]:
    drop_present(tags)
    places = tags.take("place")
    named = list(map(country_name, places))
    require(len(set(named)) == len(named) > 1)
    than, counted = tags.take("than"), tags.take("count")
    ratio = tags.take("times", "difference") or (counted and tags.of(*DEGREES))
    require(ratio or tags.listed(places, "or", "compare", "with", "to", "than", "comma"))
    asked = tags.take("compare", "rank")
    alternatives = tags.take("or")
    tags.take(*["how"] * bool(asked))
    require(not (than or tags.yes_no) or ratio or asked or alternatives)
    tags.take("between", "who", "country")
    order = _take_order(tags) if tags.of(*DEGREES) else {}
    fields = take_size(tags, take_fields(tags))
    require(ratio or asked or order)
    require(order or not alternatives)
    if ratio:
        keys = [order["by"]] if order else []
        keys += [key for key in fields if key not in keys]
        require(len(places) == 2 and len(keys) == 1 and FIELDS[keys[0]].numeric)
        return _call(tags, answer="ratio", names=named, by=keys[0])
    if not order and len(fields) == 1 and FIELDS[fields[0]].numeric:
        order, fields = {"by": fields[0]}, []
    require(not any(tag.kind in DEGREES for tag in tags.all) or not fields)
    return _call(tags, answer="compare", names=named, **order, fields=fields)


def rank(tags: Tags) -> list[Call]:
    require(tags.of("rank"))
    drop_present(tags)
    places = tags.of("place")
    require(places and tags.listed(places) and not any("in" in place.gap for place in places))
    where = take_conditions(tags, places)
    order = _take_order(tags)
    require(order)
    tags.take("rank", "place", "where", "how", "country", "count")
    return _call(tags, answer="rank", names=country_names(places), where=where, **order)


def check(tags: Tags) -> list[Call]:
    """Yes or no. The country comes first, and no word asks "which"."""
    require("wh" not in tags.small and not tags.of("not"))
    drop_present(tags)
    subjects = _subjects(tags)
    noun = tags.one("country")
    require(not (noun and noun.plural and len(subjects) == 1))
    where = take_conditions(tags, subjects) + _belonging(tags, subjects, noun)
    order = _take_order(tags) if tags.of(*DEGREES) else {}
    tags.use(*subjects)
    require(where or order)
    if order:
        require(len(subjects) == 1 and "in" not in subjects[0].gap and (tags.yes_no or "be" in tags.small))
        order |= _take_cut(tags, False)
    elif not tags.yes_no:  # With no sign of a question, "Peru, South America" is no question.
        require(tags.small & {"be", "verb", "use", "member", "in"} or any(tag.kind == "field" for tag in tags.all))
    for name in (named := list(map(country_name, subjects))):
        require(all(_is_clear_cut(name, condition, tags) for condition in where))
    return _call(tags, answer="check", names=named, where=where, **order)


def _subjects(tags: Tags) -> list[Tag]:
    places = tags.of("place")
    require(places)
    subjects = places[:1]
    while len(subjects) < len(places) and tags.after(subjects[-1]) is (following := places[len(subjects)]):
        if not following.gap & {"and", "comma"}:
            break
        subjects.append(following)
    mutual = tags.of("same") or any(tag.is_field("borders") for tag in tags.left)
    if mutual and len(subjects) == len(places):  # "Do Spain and France share a border?"
        require(len(places) == 2 and tags.precedes(places[1], tags.of("same", "field")[0]))
        return places[:1]
    require(tags.listed(subjects))
    relations = tags.of("than") + [tag for tag in tags.left if tag.is_field("borders")]
    require(all(tags.precedes(subjects[0], tag) for tag in relations))
    return subjects


def _belonging(tags: Tags, subjects: list[Tag], noun: Tag | None) -> list[Condition]:
    """ "Is Peru a country?" and "is Guam part of the United States?" """
    if len(subjects) > 1:
        return []
    owners = [tag for tag in tags.of("place") if tag not in subjects and "member" in tag.gap]
    if not owners and not (noun and tags.all == [*subjects, noun]):
        return []
    tags.use(*owners[:1])
    return [{"field": "status", "value": country_name(owners[0] if owners else subjects[0])}]


def _is_clear_cut(name: str, condition: Condition, tags: Tags) -> bool:
    """Whether a bare Yes or No would be fair."""
    country, field = names.country(name), condition["field"]
    if field == "group":
        return country.sovereign or GROUPS[condition["value"]].kind != "organisation"
    if field == "languages" and "official" not in tags.small:  # Many speak what is not official.
        return bool(queries.resolve(queries.Condition(**condition)).holds(country))
    if field == "borders" and "value" in condition and "test" not in condition:
        other = names.country(condition["value"])
        noted = "borders" in country.notes or "borders" in other.notes
        return other.code in country.borders or not (noted and {country.continents[0], other.continents[0]} != {"europe"} and not tags.small & {"by"})
    disputed = field in ("status", "capital") and field in country.notes and "status" in country.notes
    return not disputed and country.notes.get(field) != "jerusalem"
