"""What the rules work on: a question's meaningful phrases, each of which must be used up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise, product
from typing import Any, TypeVar

from atlas.facts.fields import FIELDS
from atlas.router.spans import Cut

T = TypeVar("T")

MOST_READINGS = 48
MOST_TAGS_TRIED = 600  # Over all readings, so that a long question takes no longer than a tricky one.
DEGREES = ("up", "down")


class Unfit(Exception):
    """The tags do not compose in the way that a rule needs."""


def require(condition: object) -> None:
    if not condition:
        raise Unfit


def need(value: T | None) -> T:
    if not value:
        raise Unfit
    return value


@dataclass(frozen=True, eq=False)
class Tag:
    kind: str
    value: Any = None
    plural: bool = False
    gap: frozenset[str] = frozenset()  # The kinds of the small words since the tag before.
    text: str = ""
    could_be: frozenset[str] = frozenset()  # The kinds of the phrase's other meanings.

    def become(self, kind: str, value: Any = None) -> "Tag":
        return replace(self, kind=kind, value=value)

    def is_field(self, *keys: str) -> bool:
        return self.kind == "field" and self.value in keys


NOTHING = Tag("nothing")


class Tags:
    """`all` keeps the order for a rule to look at, and `left` holds those that it has yet to use."""

    def __init__(self, tags: list[Tag], tail: frozenset[str], yes_no: bool) -> None:
        self.all, self.left = tags, list(tags)
        self.tail = tail  # The small words after the last tag.
        self.yes_no = yes_no
        self.small = tail.union(*(tag.gap for tag in tags))

    def with_tags(self, tags: list[Tag]) -> "Tags":
        return Tags(tags, self.tail, self.yes_no)

    def of(self, *kinds: str) -> list[Tag]:
        return [tag for tag in self.left if tag.kind in kinds]

    def use(self, *tags: Tag) -> None:
        if used := set(tags):
            self.left = [tag for tag in self.left if tag not in used]

    def take(self, *kinds: str) -> list[Tag]:
        self.use(*(found := self.of(*kinds)))
        return found

    def one(self, *kinds: str) -> Tag | None:
        require(len(found := self.take(*kinds)) <= 1)
        return found[0] if found else None

    def allow(self, *kinds: str, when: object = True) -> None:
        """Use up tags that add nothing to this kind of question."""
        if when:
            self.take(*kinds)

    def fields(self, *keys: str) -> list[Tag]:
        return [tag for tag in self.left if tag.is_field(*keys)]

    def figures(self) -> list[Tag]:
        return [tag for tag in self.of("field") if FIELDS[tag.value].numeric]

    def take_field(self, *keys: str) -> list[Tag]:
        self.use(*(found := self.fields(*keys)))
        return found

    def before(self, tag: Tag) -> Tag:
        return self.all[index - 1] if tag is not NOTHING and (index := self.all.index(tag)) else NOTHING

    def after(self, tag: Tag) -> Tag:
        return NOTHING if tag is NOTHING else [*self.all, NOTHING][self.all.index(tag) + 1]

    def precedes(self, first: Tag, second: Tag) -> bool:
        return self.all.index(first) < self.all.index(second)

    def between(self, first: Tag, second: Tag) -> set[str]:
        """The kinds of the small words and the tags from one tag to a later one."""
        inner = self.all[self.all.index(first) + 1 : self.all.index(second)]
        return set(second.gap).union(*(tag.gap | {tag.kind} for tag in inner))

    def listed(self, tags: list[Tag], *links: str) -> bool:
        """Whether they make a list. Two with only a comma may be a town and its state."""
        links = ("and", *links, *["comma"] * (len(tags) > 2))
        return all(not self.between(one, other).isdisjoint(links) for one, other in pairwise(tags))


def readings(cut: Cut) -> Iterator[Tags]:
    """Each way of choosing one meaning for every phrase. Unknown words are skipped."""
    spans = [(span, span.entry) for span in cut.spans if span.known and span.entry]
    choices = [[*([None] if entry.small else []), *entry.meanings] for _, entry in spans]
    if any(entry.meanings[:1] and entry.meanings[0].kind == "number" for _, entry in spans):
        # Beside numbers a sign is more likely arithmetic, and a long sum has too many to try both ways.
        choices = [
            sorted(each, key=lambda meaning: not meaning or meaning.kind != "sign") for each in choices
        ]
    for chosen in islice(product(*choices), min(MOST_READINGS, max(1, MOST_TAGS_TRIED // (len(spans) or 1)))):
        tags: list[Tag] = []
        gap: frozenset[str] = frozenset()
        opened = False
        for (span, entry), meaning in zip(spans, chosen, strict=True):
            if meaning is None:
                opened |= not tags and "opener" in entry.small and "wh" not in gap
                gap |= entry.small
            else:
                kinds = frozenset(each.kind for each in entry.meanings)
                tags.append(Tag(*meaning, gap=gap, text=" ".join(span.words), could_be=kinds))
                gap = frozenset()
        small = gap.union(*(tag.gap for tag in tags))
        yield Tags(tags, gap, (opened or "yes_no" in small) and "wh" not in small)
