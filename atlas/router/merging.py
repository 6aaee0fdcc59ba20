"""Neighbouring tags that say one thing together: "2 million", "how many people", "Lima, Peru"."""

from dataclasses import replace

from atlas.facts.countries import COUNTRIES
from atlas.router.tags import DEGREES, Tag, Tags, require

BELONGINGS = ("field", "sized", "people", "map", "time", "holidays")  # What "Polish" can go with.


def merged(tags: Tags) -> Tags:
    require(not tags.all or "relative" not in tags.all[0].gap)  # At the start, such a word asks "who?".
    kept: list[Tag] = []
    for tag in tags.all:
        tag = _in_context(tag, tags)
        if kept and (both := _joined(kept[-1], tag)):
            kept[-1] = replace(both, gap=kept[-1].gap)
        else:
            kept.append(tag.become("number", tag.value) if tag.kind == "scale" else tag)
    return tags.with_tags(kept)


def _in_context(tag: Tag, tags: Tags) -> Tag:
    before, after = tags.before(tag), tags.after(tag)
    if tag.kind == "place":
        require("a" not in tag.gap or tag.gap & {"of", "in", "from"})  # "A turkey" is no country.
    elif tag.kind == "adjective":
        return _owner(tag, tags)
    elif tag.kind == "people" and _is_counted(tag, before, after):
        return tag.become("field", "population")
    elif tag.kind == "sized" and tags.of("size", "compare", "rank", *DEGREES):
        return tag.become("field", tag.value)
    return tag


def _is_counted(people: Tag, before: Tag, after: Tag) -> bool:
    """As in "how many people" and "most people", with the degree on either side."""
    if before.kind in ("count", *DEGREES):
        return people.gap <= {"of", "verb"}
    return after.kind in DEGREES and after.value == "number" and not after.gap


def _owner(adjective: Tag, tags: Tags) -> Tag:
    """A country's adjective stands for it beside something that it has, unless it names a language."""
    if adjective.value[0] not in COUNTRIES:
        return adjective.become("group", adjective.value)
    before, after = tags.before(adjective), tags.after(adjective)
    follows = before.kind in BELONGINGS and not adjective.gap
    require(follows or (after.kind in BELONGINGS and not after.gap - {"official", "now"}))
    speech = [tag for tag in tags.all if tag.is_field("languages")]
    speakers = after.kind == "people" or ({"verb"} <= adjective.gap and "wh" in tags.small)
    require(not (speech and "language" in adjective.could_be) or (speakers and not tags.of("count")))
    return adjective.become("place", adjective.value)


def _joined(first: Tag, second: Tag) -> Tag | None:
    match first.kind, second.kind:
        case "number", "scale" if not second.gap:
            return first.become("number", first.value * second.value)
        case "city", "place" if second.gap <= {"comma", "in", "the"}:
            return _within(first, second)
        case "place", "city" if second.gap <= {"of", "own"} and (city := _within(second, first)):
            return city
        case "country", "place" if not first.plural and second.gap <= {"of"} and first.gap & {"the"}:
            return second
        case "place", "country" if not second.plural and second.gap <= {"the", "comma"}:
            return first
    return None


def _within(city: Tag, place: Tag) -> Tag | None:
    found = tuple(each for each in city.value if each.country in place.value)
    return city.become("city", found) if found else None
