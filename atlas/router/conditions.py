"""The conditions in a question: "in Africa", "that use the euro", "with over 5 million people"."""

from typing import Any

from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS, IMPERIAL
from atlas.facts.groups import GROUPS
from atlas.facts.names import WORLD
from atlas.router.arguments import country_name
from atlas.router.merging import DEGREES
from atlas.router.tags import NOTHING, Tag, Tags, require

Condition = dict[str, Any]
OPEN_DEGREES = ("size", "any", "number")
_METRIC = {name: (metric, factor) for metric, (name, factor) in IMPERIAL.items()}
_OWN_FIELD = {"people": "population", "km2": "area", "children": "fertility"}


def take_conditions(tags: Tags, subjects: list[Tag]) -> list[Condition]:
    """`subjects` are the countries that are asked about, and so are no condition's value."""
    found = [*_thresholds(tags), *_likenesses(tags, subjects), *_neighbours(tags, subjects)]
    return [*_groups(tags), *found, *_values(tags), *_traits(tags)]


def _condition(tags: Tags, used: list[Tag], field: str, value: object) -> Condition:
    """A negation counts when it comes just before the condition's words, or among them."""
    tags.use(*used)
    negations = [tag for tag in tags.of("not") if tags.after(tag) in used]
    tags.use(*negations[:1])
    if negations and (following := tags.after(max(used, key=tags.all.index))).kind == used[0].kind:
        require(not following.gap & {"and"})  # Does "not in the EU and NATO" deny one, or both?
    return {"field": field, "value": value} | ({"test": "is_not"} if negations else {})


def _groups(tags: Tags) -> list[Condition]:
    tags.use(*(tag for tag in tags.of("group") if tag.value[0] == WORLD))
    found = [_condition(tags, [tag], "group", tag.value[0]) for tag in tags.of("group")]
    regions = [each for each in found if GROUPS[each["value"]].kind != "organisation" and "test" not in each]
    require(len(regions) <= 1)  # "In Europe and Asia" may mean either, or both.
    return found


def _values(tags: Tags) -> list[Condition]:
    found = []
    for kind, key in [("language", "languages"), ("currency", "currency"), ("side", "driving_side"), ("traffic", "driving_side")]:
        if values := tags.of(kind):
            named = tags.take_field(key)
            implied = kind == "language" and ("official" in tags.small or "adjective" not in values[0].could_be)
            require(named or implied or kind == "traffic" or (kind == "currency" and "use" in tags.small))
            require(len(values) == 1 or (kind == "language" and "both" in tags.small))
            tags.take("people")
            for tag in values:
                value = tag.value if key == "driving_side" else tag.value[0] if len(tag.value) == 1 else tag.text
                found.append(_condition(tags, [tag, *named], key, value))
    if city := tags.one("city"):
        named = tags.take_field("capital") or tags.take_field("largest_cities")
        require(named and "of" not in city.gap)
        found.append(_condition(tags, [city, *named], named[0].value, city.value[0].name))
    if domain := tags.one("domain"):
        found.append(_condition(tags, [domain, *tags.take_field("domain", "code")], "domain", domain.value))
    return found + _calling_code(tags)


def _calling_code(tags: Tags) -> list[Condition]:
    plus = [tag for tag in tags.of("sign") if tag.value == "+"]
    named = [tag for tag in tags.of("field") if tag.value in ("calling_code", "code")]
    numbers = [tag for tag in tags.of("number") if tag.text.isdecimal()]
    if len(numbers) != 1 or not (plus or named):
        return []
    require(not plus or tags.after(plus[0]) is numbers[0])
    require(plus or named[0].value == "calling_code" or any(f"+{int(numbers[0].value)}" in c.calling_codes for c in COUNTRIES.values()))
    return [_condition(tags, [*numbers, *plus, *named], "calling_code", f"+{int(numbers[0].value)}")]


def _traits(tags: Tags) -> list[Condition]:
    found = [_condition(tags, [tag], "landlocked", True) for tag in tags.take_field("landlocked")]
    found += [_condition(tags, [tag], "landlocked", False) for tag in tags.of("coastal")]
    for tag in tags.of("field"):
        if tag.value == "coastline" and ("a" in tag.gap or tags.before(tag).kind == "not"):
            found.append(_condition(tags, [tag], "landlocked", False))
    both = [tag for tag in tags.of("field") if tag.value in ("capital", "largest_cities")]
    if len({tag.value for tag in both}) == 2 and "be" in tags.small and not tags.between(*both[:2]) & {"of"}:
        if tags.yes_no or "be" in tags.between(*both[:2]):
            found.append(_condition(tags, both, "capital_is_largest", True))
    return found


def _neighbours(tags: Tags, subjects: list[Tag]) -> list[Condition]:
    borders = [tag for tag in tags.of("field") if tag.value == "borders"]
    places = [tag for tag in tags.of("place") if tag not in subjects]
    if len(borders) != 1:
        return []
    if not places and tags.before(borders[0]).kind == "not":
        tags.use(borders[0], tags.before(borders[0]))
        return [{"field": "borders", "test": "<", "value": 1}]
    require(tags.listed(places, "not"))
    sides = [[place, *borders] if place is places[0] else [place] for place in places]
    return [_condition(tags, side, "borders", country_name(side[0])) for side in sides]


def measured_by(tags: Tags, degree: Tag) -> str:
    """The field that a word like "bigger" or "most" is about."""
    if degree.value not in OPEN_DEGREES:
        tags.use(*(tag for tag in tags.take_field(degree.value)))
        return str(degree.value)
    figures = [tag for tag in tags.of("field") if FIELDS[tag.value].numeric or tag.value == "borders"]
    figures = [tag for tag in figures if tag.value != "borders" or degree.value == "number"]
    following = tags.after(degree)
    following = tags.after(following) if following.kind in ("number", "count") else following
    candidates = [
        *(tag for tag in figures if tag is following and not tag.gap & {"and", "comma", "own"}),
        *(tag for tag in figures if tag.gap & {"by", "in"} and "own" not in tag.gap),
        *(tag for tag in figures if tags.precedes(tag, degree) and _leads_up_to(tags, tag, degree)),
    ]
    if candidates:
        tags.use(candidates[0])
        tags.take("size")
        return str(candidates[0].value)
    require(degree.value == "size" or tags.take("size"))
    tags.take("size")
    return "area"


def _leads_up_to(tags: Tags, field: Tag, degree: Tag) -> bool:
    """True of "whose population is largest", and not of "the population of the largest"."""
    return not ("of" in degree.gap and "own" not in degree.gap)


def _thresholds(tags: Tags) -> list[Condition]:
    found = []
    for number in tags.of("number"):
        before, after = tags.before(number), tags.after(number)
        sign = before if before.kind == "currency" else NOTHING
        before = tags.before(before) if sign is not NOTHING else before
        unit = after if after.kind in ("unit", "people", "currency") or after.value == "%" else sign
        suffix = tags.after(after) if unit is after else after
        if before.kind == "than" and tags.before(before).kind in DEGREES:
            degree = tags.before(before)
            used, test = [degree, before], ">" if degree.kind == "up" else "<"
        elif before.kind == "than" and tags.before(before).kind == "field":
            degree = tags.before(tags.before(before))
            require(degree.kind in DEGREES)
            used, test = [degree, before], ">" if degree.kind == "up" else "<"
        elif before.kind == "test" or suffix.kind == "test_after":
            degree, used = NOTHING, [before if before.kind == "test" else suffix]
            test = used[0].value
        else:
            continue
        start = min([*used, number], key=tags.all.index)
        key, value = _amount(tags, [tags.before(before), tags.before(start), suffix], degree, number, unit)
        tags.use(*used, number, unit)
        found.append({"field": key, "test": test, "value": value})
    return found


def _amount(tags: Tags, near: list[Tag], degree: Tag, number: Tag, unit: Tag) -> tuple[str, float]:
    """The field that a limit applies to, and the limit in that field's unit."""
    name = {"people": "people", "sign": "percent", "unit": unit.value}.get(unit.kind)
    if unit.kind == "currency":
        require(unit.value[0] == "USD")
        name = "dollars"
    name, factor = _METRIC.get(name or "", (name, 1))
    fields = [t for t in near if t in tags.of("field") and (FIELDS[t.value].numeric or t.value == "borders")]
    fields = [t for t in fields if not name or FIELDS[t.value].unit == name]
    tags.use(*fields[:1])
    implied = _OWN_FIELD.get(name or "") or (degree.value if degree.value not in OPEN_DEGREES else None)
    key = fields[0].value if fields else implied
    require(key and (not name or FIELDS[key].unit == name))
    return str(key), float(number.value) / factor


def _likenesses(tags: Tags, subjects: list[Tag]) -> list[Condition]:
    """ "Bigger than France", and "the same currency as France"."""
    if (than := tags.one("than")) is not None:
        other, degree = tags.after(than), tags.one(*DEGREES)
        require(other.kind == "place" and other not in subjects and degree)
        assert degree
        tags.use(other)
        key, test = measured_by(tags, degree), ">" if degree.kind == "up" else "<"
        tags.take_field(key)
        return [{"field": key, "test": test, "country": country_name(other)}]
    if tags.take("same"):
        others = [tag for tag in tags.of("place") if tag not in subjects]
        keys = {tag.value for tag in tags.take_field("currency", "languages", "time_zones", "driving_side", "continent", "calling_code")}
        require(len(others) == 1 and len(keys) == 1)
        tags.use(*others)
        return [{"field": keys.pop(), "country": country_name(others[0])}]
    return []
