"""What a question sorts by, which way, and how many it wants."""

from typing import Any

from atlas.facts.countries import COUNTRIES
from atlas.router.tags import DEGREES, Tag, Tags, require

OPEN_DEGREES = ("size", "any", "number")  # Those that name no field.
USUAL_TOP = 10


def measured_by(tags: Tags, degree: Tag) -> str:
    """The field that a word like "bigger" or "most" is about."""
    if degree.value not in OPEN_DEGREES:
        tags.take_field(degree.value)
        return str(degree.value)
    figures = tags.figures() + (tags.fields("borders") if degree.value == "number" else [])
    following = tags.after(degree)
    following = tags.after(following) if following.kind in ("number", "count") else following
    candidates = [
        *(tag for tag in figures if tag is following and not tag.gap & {"and", "comma", "own"}),
        *(tag for tag in figures if tag.gap & {"by", "in"} and "own" not in tag.gap),
        *(tag for tag in figures if _leads_up_to(tags, tag, degree)),
    ]
    sized = tags.take("size")
    tags.use(*candidates[:1])
    require(candidates or sized or degree.value == "size")
    return str(candidates[0].value) if candidates else "area"


def _leads_up_to(tags: Tags, field: Tag, degree: Tag) -> bool:
    """True of "whose population is largest", and not of "the population of the largest country"."""
    if not tags.precedes(field, degree):
        return False
    later_noun = any(tag.kind == "country" and tags.precedes(degree, tag) for tag in tags.all)
    between = tags.between(field, degree)
    return between <= {"ordinal"} or not (later_noun or "of" in between)


def take_order(tags: Tags) -> dict[str, Any]:
    degrees = tags.take(*DEGREES)
    if len(degrees) == 2:  # The "top" of "top 5 smallest" adds nothing.
        degrees = [tag for tag in degrees if (tag.kind, tag.value) != ("up", "any")] or degrees[1:]
    require(len(degrees) <= 1)
    if degrees:
        return {"by": measured_by(tags, degrees[0]), "ascending": degrees[0].kind == "down"}
    keys = [tag for tag in tags.figures() + tags.of("size") if "by" in tag.gap or tags.of("rank")]
    tags.use(*keys[:1])
    return {"by": keys[0].value or "area"} if keys else {}


def take_cut(tags: Tags, many: bool) -> dict[str, Any]:
    """How many to show, and from which place on."""
    if ordinal := tags.one("ordinal"):
        return {"skip": ordinal.value - 1, "limit": 1}
    if number := tags.one("number"):
        beside = {tags.before(number).kind, tags.after(number).kind}
        require(beside & {"country", "rank", *DEGREES} and number.value in range(1, len(COUNTRIES) + 1))
        return {"limit": int(number.value)}
    everyone = tags.of("rank") or not any(tag.kind in DEGREES for tag in tags.all)
    return {} if everyone else {"limit": USUAL_TOP if many else 1}
