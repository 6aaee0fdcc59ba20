"""Tags filled in from an earlier question: a pronoun's countries, or all but the part that has changed."""

from collections.abc import Iterator
from dataclasses import replace

from atlas.router.tags import DEGREES, Tag, Tags

PLACES = ("place", "part", "heartland", "adjective", "city")
PRONOUNS = ("it", "they")
MOST_COMPARED = 4
# What a short follow-up may bring, and what that replaces in the question before.
REPLACES: dict[str, tuple[str, ...]] = {
    **{kind: kinds for kinds in (PLACES, DEGREES, ("number", "years_ago")) for kind in kinds},
    **{kind: (kind,) for kind in ("group", "unit", "ordinal", "day", "currency")},
}


def pronoun(tags: Tags) -> Tag | None:
    return next(iter(tags.of(*PRONOUNS)), None)


def without_pronouns(tags: Tags) -> Tags:
    kept: list[Tag] = []
    gap: frozenset[str] = frozenset()
    for tag in tags.all:
        gap |= tag.gap
        if tag.kind not in PRONOUNS:
            kept.append(replace(tag, gap=gap))
            gap = frozenset()
    return Tags(kept, gap | tags.tail, tags.yes_no)


def with_countries(tags: Tags, codes: list[str]) -> Tags:
    """The countries in the first pronoun's place or, without one, at the end."""
    word = pronoun(tags)
    gaps = [word.gap - {"a"} if word else frozenset(["of"]), *[frozenset(["and"])] * len(codes)]
    countries = [Tag("place", (code,), gap=gap) for code, gap in zip(codes, gaps, strict=False)]
    at = tags.all.index(word) if word else len(tags.all)
    return without_pronouns(tags.with_tags([*tags.all[:at], *countries, *tags.all[at + bool(word) :]]))


def choosing(tags: Tags, codes: list[str], old: Tags) -> Iterator[Tags]:
    """A question like "which is bigger?", asked of these countries."""
    tags = without_pronouns(tags)
    if len(figures := old.figures()) == 1 and [tag.value for tag in tags.all] == ["size"]:
        tags = tags.with_tags([*tags.all, replace(figures[0], gap=frozenset(["by"]))])  # In what was asked.
    if len(codes) <= MOST_COMPARED:
        yield with_countries(tags, codes)
    yield tags.with_tags([*tags.all, Tag("among", tuple(codes))])


def is_elliptical(tags: Tags) -> bool:
    """Whether it is only "what about" or "and", and something to put in."""
    opening = tags.all[0].gap | tags.tail if tags.all else frozenset()
    return bool(opening & {"else", "and"}) and all(tag.kind in REPLACES for tag in tags.all)


def asked_again(new: Tags, old: Tags) -> Iterator[Tags]:
    """The old question with one part changed, if the new one is such a follow-up."""
    if (gone := _replaced(new, old)) is not None:
        first = new.all[0]
        at = old.all.index(gone[0]) if gone and first.kind != "field" else len(old.all)
        gap = first.gap if first.kind == "field" else gone[0].gap if gone else frozenset(["in"])
        kept = [tag for tag in old.all if tag not in gone]
        yield old.with_tags([*kept[:at], replace(first, gap=gap), *new.all[1:], *kept[at:]])


def _replaced(new: Tags, old: Tags) -> list[Tag] | None:
    first = new.all[0]
    if new.all == new.figures() and "by" in first.gap and old.of(*DEGREES):  # "And by population?"
        return old.figures()
    kinds = {REPLACES.get(tag.kind) for tag in new.all}
    if len(kinds) != 1 or not (replaced := kinds.pop()) or (first.kind in PLACES and not is_elliptical(new)):
        return None
    gone = old.of(*replaced) or old.of(*PLACES) * (first.kind == "group")
    # In "does France border Italy?" and "100 euros in yen", only the second gives way.
    return gone[-1:] if first.kind == "currency" or not old.listed(gone, "or", "comma") else gone
