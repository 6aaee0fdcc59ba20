"""Conditions on a figure: "with over 5 million people", "GDP under $10 billion"."""

from typing import Any

from atlas.facts.fields import FIELDS, IMPERIAL
from atlas.router.rules.ordering import OPEN_DEGREES
from atlas.router.tags import DEGREES, NOTHING, Tag, Tags, need, require

TESTS = {"up": ">", "down": "<"}
_METRIC = {name: (metric, factor) for metric, (name, factor) in IMPERIAL.items()}
_FIELD_OF_UNIT = {"people": "population", "km2": "area", "children": "fertility"}


def take_limits(tags: Tags) -> list[dict[str, Any]]:
    return [limit for number in tags.of("number") if (limit := _limit(tags, number))]


def _limit(tags: Tags, number: Tag) -> dict[str, Any] | None:
    first = tags.before(number) if tags.before(number).kind == "currency" else number
    last = tags.after(number) if _unit(tags.after(number)) else number
    before, after = tags.before(first), tags.after(last)
    degree = NOTHING
    if before.kind == "than":  # "More than", or "more people than"
        degree = tags.before(before)
        degree = tags.before(degree) if degree.kind == "field" else degree
        require(degree.kind in DEGREES)
        words, test = [degree, before], TESTS[degree.kind]
    elif before.kind == "test" or after.kind == "test_after":
        words = [before if before.kind == "test" else after]
        test = words[0].value
    else:
        return None
    name = _unit(last) or _unit(first)
    unit, factor = _METRIC.get(name or "", (name, 1))
    near = [before, tags.before(before), tags.before(words[0]), after]
    fields = [tag for tag in tags.figures() + tags.fields("borders") if tag in near]
    fields = [tag for tag in fields if unit in (None, FIELDS[tag.value].unit)]
    own = None if degree.value in OPEN_DEGREES else degree.value
    key = need(fields[0].value if fields else _FIELD_OF_UNIT.get(unit or "") or own)
    require(unit in (None, FIELDS[key].unit))
    tags.use(*words, first, number, last, *fields[:1])
    return {"field": key, "test": test, "value": float(number.value) / factor}


def _unit(tag: Tag) -> str | None:
    if tag.kind == "currency":
        return "dollars" if tag.value[0] == "USD" else "other money"
    return "percent" if tag.value == "%" else {"people": "people", "unit": tag.value}.get(tag.kind)
