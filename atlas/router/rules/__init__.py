"""The rules, in the order in which they are tried. The first that uses every tag answers the question."""

from collections.abc import Callable

from atlas.problems import Problem
from atlas.router.merging import merged
from atlas.router.reading import Call
from atlas.router.rules import checks, comparisons, facts, history, listings, places, sums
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
    history.history,
    places.picture,
    places.profile,
    checks.check,
    comparisons.comparison,
    comparisons.rank,
    listings.figure_map,
    listings.aggregate,
    listings.listing,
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
