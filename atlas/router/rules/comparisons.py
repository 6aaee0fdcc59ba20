"""The rules that weigh named countries: against each other, and against all the rest."""

from atlas.facts.fields import FIELDS
from atlas.router.reading import Call
from atlas.router.rules.arguments import country_name, country_names, drop_present, query, take_fields
from atlas.router.rules.conditions import take_conditions
from atlas.router.rules.ordering import take_order
from atlas.router.tags import DEGREES, Tags, need, require


def comparison(tags: Tags) -> list[Call]:
    drop_present(tags)
    places = tags.take("place")
    named = list(map(country_name, places))
    require(len(set(named)) == len(named) > 1)
    than, alternatives, asked = tags.take("than"), tags.take("or"), tags.take("compare", "rank")
    counted = tags.take("count")
    ratio = tags.take("times", "difference") or (counted and tags.of(*DEGREES))  # "How much bigger?"
    order = take_order(tags) if tags.of(*DEGREES) else {}
    fields = take_fields(tags)
    tags.allow("between", "who", "country")
    tags.allow("how", when=asked)
    if ratio:
        keys = list(dict.fromkeys([order["by"], *fields] if order else fields))
        require(len(places) == 2 and len(keys) == 1 and FIELDS[keys[0]].numeric)
        return query(tags, answer="ratio", names=named, by=keys[0])
    require(tags.listed(places, "or", "compare", "with", "to", "than", "comma"))
    if order:
        require(not fields and (asked or alternatives or not (than or tags.yes_no)))
    else:
        require(asked and not alternatives)
    if len(fields) == 1 and FIELDS[fields[0]].numeric:
        order, fields = {"by": fields[0]}, []
    return query(tags, answer="compare", names=named, **order, fields=fields)


def rank(tags: Tags) -> list[Call]:
    require(tags.of("rank"))
    drop_present(tags)
    places = tags.of("place")
    require(places and tags.listed(places) and not any("in" in place.gap for place in places))
    where, order = take_conditions(tags, places), need(take_order(tags))
    tags.allow("rank", "place", "where", "how", "country", "count")
    return query(tags, answer="rank", names=country_names(places), where=where, **order)
