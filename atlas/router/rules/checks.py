"""The rule for yes or no. The country comes before what is said of it, and no word asks "which"."""

from atlas.facts import names, queries
from atlas.facts.countries import Country
from atlas.facts.groups import GROUPS
from atlas.router.reading import Call
from atlas.router.rules.arguments import country_name, drop_present, query
from atlas.router.rules.conditions import Condition, take_conditions
from atlas.router.rules.ordering import take_cut, take_order
from atlas.router.tags import DEGREES, Tag, Tags, need, require

# A border note marks an overseas border, which makes a bare "No" unfair to these.
OVERSEAS_NEIGHBOURS = {"french_overseas": {"BR", "SR", "SX", "NL"}, "hans_island": {"CA", "DK", "GL"}}


def check(tags: Tags) -> list[Call]:
    require("wh" not in tags.small and not tags.of("not"))
    drop_present(tags)
    subjects, noun = _subjects(tags), tags.one("country")
    require(not (noun and noun.plural and len(subjects) == 1))
    where = take_conditions(tags, subjects) + _belonging(tags, subjects, noun)
    order = take_order(tags) | take_cut(tags, many=False) if tags.of(*DEGREES) else {}
    tags.use(*subjects)
    if order:  # "Is Russia the largest?", but not "the largest in Russia"
        require(
            len(subjects) == 1 and not subjects[0].gap & {"in", "of"} and (tags.yes_no or "be" in tags.small)
        )
    else:  # With no sign of a question, "Peru, South America" is none.
        linked = tags.yes_no or tags.small & {"be", "verb", "use", "member", "in"}
        require(
            not (tags.before(subjects[0]).kind == "group" and "in" in subjects[0].gap)
        )  # Is Europe in France?
        require(where and (linked or any(tag.kind == "field" for tag in tags.all)))
    named = list(map(country_name, subjects))
    require(all(_is_clear_cut(names.country(name), each, tags) for name in named for each in where))
    return query(tags, answer="check", names=named, where=where, **order)


def _subjects(tags: Tags) -> list[Tag]:
    places = need(tags.of("place"))
    subjects = places[:1]
    while (following := tags.after(subjects[-1])) in places and following.gap & {"and", "comma"}:
        subjects.append(following)
    mutual = tags.of("same") + tags.fields("borders")
    if mutual and len(places) > 1 and subjects == places:  # "Do Spain and France share a border?"
        require(len(places) == 2 and tags.precedes(places[1], mutual[0]))
        return places[:1]
    require(tags.listed(subjects))
    verb_first = len(places) == 2 and not places[0].gap - {"the"} and places[1].gap & {"with", "to"}
    relations = tags.of("than") + ([] if verb_first and not tags.of("country") else tags.fields("borders"))
    require(all(tags.precedes(subjects[0], tag) for tag in relations))
    return subjects


def _belonging(tags: Tags, subjects: list[Tag], noun: Tag | None) -> list[Condition]:
    """Whether a place is part of a country, or is one itself."""
    owners = [tag for tag in tags.of("place") if tag not in subjects and "member" in tag.gap][:1]
    if len(subjects) > 1 or not (owners or tags.all == [*subjects, noun]):
        return []
    tags.use(*owners)
    return [{"field": "status", "value": country_name((owners or subjects)[0])}]


def _is_clear_cut(country: Country, condition: Condition, tags: Tags) -> bool:
    """Whether a bare Yes or No would be fair."""
    field = condition["field"]
    if field == "group":
        return not country.part_of or GROUPS[condition["value"]].kind != "organisation"
    if field == "languages" and "official" not in tags.small:  # Many speak what is not official.
        return bool(queries.resolve(queries.Condition(**condition)).holds(country))
    if field == "borders" and "test" not in condition:
        pair = country, names.country(condition["value"])
        overseas = (OVERSEAS_NEIGHBOURS.get(each.notes.get("borders", ""), set()) for each in pair)
        return not any(other.code in codes for codes, other in zip(overseas, reversed(pair), strict=True))
    if field == "capital" and "official" in tags.small:
        return len(country.capitals) == 1 and "capital" not in country.notes
    disputed = field in ("status", "capital") and {field, "status"} <= country.notes.keys()
    return not disputed and country.notes.get(field) != "jerusalem"
