"""The rules, in the order in which they are tried. The first that uses every tag answers the question."""

from collections.abc import Callable

from atlas.problems import Problem
from atlas.router import facts, places, queries, sums
from atlas.router.merging import merged
from atlas.router.reading import Call
from atlas.router.tags import Tags, Unfit

RULES: list[Callable[[Tags], list[Call]]] = [
    sums.arithmetic,
    sums.conversion,
    places.weather,
    places.holidays,
    places.distance,
    places.clock,
    places.city_facts,
    facts.facts,
    facts.history,
    places.picture,
    places.profile,
    queries.check,
    queries.comparison,
    queries.rank,
    queries.figure_map,
    queries.aggregate,
    queries.listing,
]


def compose(tags: Tags) -> list[Call] | None:
    try:
        tags = merged(tags)
    except Unfit:
        return None
    for rule in RULES:
        try:
            calls = rule(attempt := tags.with_tags(tags.all))
        except (Unfit, Problem):
            continue
        if not attempt.left:
            return calls
    return None
