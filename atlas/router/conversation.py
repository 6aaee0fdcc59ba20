"""A question in the light of those before it, which are read again only if it leans on them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from atlas import reference
from atlas.facts import names, queries
from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.locales import LOCALES
from atlas.router import rules, spans
from atlas.router.lexicon import Meaning
from atlas.router.reading import Call
from atlas.router.tags import DEGREES, Tag, Tags, readings

PLACES = ("place", "part", "heartland", "adjective", "city")
PRONOUNS = ("it", "they")
MOST_TAGS = 600
MOST_COMPARED = 4
# What a short follow-up may bring, and what that replaces in the question before.
REPLACES: dict[str, tuple[str, ...]] = {
    **{kind: kinds for kinds in (PLACES, DEGREES, ("number", "years_ago")) for kind in kinds},
    **{kind: (kind,) for kind in ("group", "unit", "ordinal", "day", "currency")},
}


class Question:
    def __init__(self, text: str, earlier: Sequence[str] = ()) -> None:
        self.text, self._earlier = text, earlier

    @cached_property
    def previous(self) -> "Question | None":
        return Question(self._earlier[-1], self._earlier[:-1]) if self._earlier else None

    @cached_property
    def cut(self) -> spans.Cut:
        """Where the words fit several languages, the chat goes on in the one that it was in."""
        usual = [self.previous.cut.locale] if self.previous else []
        return spans.in_best_language(self.text, dict.fromkeys([*usual, *LOCALES.values()]))

    @cached_property
    def readings(self) -> list[Tags]:
        return (
            list(readings(self.cut)) if len(self.cut.spans) <= MOST_TAGS else [Tags([], frozenset(), False)]
        )

    @cached_property
    def understood(self) -> tuple[Tags, list[Call]] | None:
        """The tags, with whatever they refer to filled in, and the calls that they compose."""
        if self.cut.unknown:
            return None
        filled = (each for tags in self.readings for each in self._completions(tags))
        return next(((tags, calls) for tags in filled if (calls := rules.compose(tags))), None)

    def _completions(self, tags: Tags) -> Iterator[Tags]:
        pronouns, places = tags.of(*PRONOUNS), tags.of(*PLACES)
        if self.previous and "which" in tags.small and not (places or tags.of("country", "group")):
            yield from _choosing(_without(tags, pronouns), self.previous)
            yield from self._referring(tags, pronouns[0] if pronouns else None)
            return  # "Which is bigger?" is not asked of the whole world.
        if self.previous and not pronouns:
            yield from _in_place_of(tags, self.previous)
        # "Is it bigger than Spain?" refers back, and "Spain and its capital" does not.
        if pronouns and not (places and tags.precedes(places[0], pronouns[0])):
            yield from self._referring(tags, pronouns[0])
        if not self._repeats:
            yield _without(tags, pronouns)
        if not pronouns and not places and not _asks_for_a_definition(tags, self):
            yield from self._referring(tags, None)

    def _referring(self, tags: Tags, pronoun: Tag | None) -> Iterator[Tags]:
        if self.previous and tags.all and (codes := self.previous.referents(pronoun)):
            yield with_countries(tags, pronoun, codes)

    @cached_property
    def lacks_a_country(self) -> bool:
        """Whether it would be understood if only it said which country."""
        if self.cut.unknown or self.understood:
            return False
        anywhere = list(COUNTRIES)[:1]
        return any(
            rules.compose(with_countries(tags, next(iter(tags.of(*PRONOUNS)), None), anywhere))
            for tags in self.readings
            if tags.all and not tags.of(*PLACES, "country") and not _asks_for_a_definition(tags, self)
        )

    @cached_property
    def named(self) -> list[str]:
        """The countries that its own words name. Adjectives and towns ("French", "Nice") count only alone."""
        meanings = [
            each for span in self.cut.spans if span.known and span.entry for each in span.entry.meanings
        ]
        spoken = Meaning("field", "languages") in meanings and any(
            each.kind == "language" for each in meanings
        )
        for kinds in [("place", "part", "heartland"), () if spoken else ("adjective",), ("city",)]:
            if codes := _countries([Tag(*each) for each in meanings if each.kind in kinds]):
                return codes
        return []

    @property
    def _repeats(self) -> "Question | None":
        """The question that this one asks again, of another country."""
        return (
            self.previous if not self.cut.unknown and is_elliptical(self.readings[0]) and self.named else None
        )

    @property
    def topic(self) -> str:
        """Its words as a search, which has no earlier question to lean on."""
        return (
            f"{' '.join(map(self.cut.locale.name, self.named))} {self.gist}" if self._repeats else self.text
        )

    @cached_property
    def gist(self) -> str:
        """Its words without the countries' names, which would mislead a search within one country."""
        if self._repeats:
            return self._repeats.gist

        def is_a_name(span: spans.Span) -> bool:
            meanings = span.entry.meanings if span.known and span.entry else []
            return any(m.kind in ("place", "adjective") and m.value[0] in self.named for m in meanings)

        return " ".join(word for span in self.cut.spans if not is_a_name(span) for word in span.words)

    @cached_property
    def subjects(self) -> list[str]:
        """The countries that it is about, whether or not it was understood."""
        if self.understood:
            return _countries(self.understood[0].of(*PLACES))
        pronoun = next(iter(self.readings[0].of(*PRONOUNS)), None)
        leans = pronoun or reference.is_all_topic(self.gist, self.cut.locale)
        return self.named or (self.previous.referents(pronoun) if self.previous and leans else [])

    def referents(self, pronoun: Tag | None) -> list[str]:
        """What "it" or "they" means in the next question."""
        if not self.understood:
            if not self.readings[0].all and not self.cut.unknown:  # "Thanks" changes no subject.
                return self.previous.referents(pronoun) if self.previous else []
            # After "who colonised Peru?", "it" may well be the answer, which we cannot read.
            asks_for_a_name = self.readings[0].of("who", "country", "where")
            return (
                self.subjects
                if not asks_for_a_name and reference.is_all_topic(self.gist, self.cut.locale)
                else []
            )
        tool, arguments = self.understood[1][0]
        if tool == "query_countries" and arguments.get("answer") in (None, "count"):
            query = queries.Query(**arguments)
            live = query.by and FIELDS[query.by].kind == "live"
            return [] if live else [country.code for country in queries.selected(query)]
        if arguments.get("fields") == ["borders"] and pronoun and pronoun.kind == "they":
            return [code for subject in self.subjects for code in COUNTRIES[subject].borders]
        return self.subjects


def _choosing(tags: Tags, previous: Question) -> Iterator[Tags]:
    """Among the last answer's countries or, if it had but one, that and the one before."""
    codes = previous.referents(Tag("they"))
    if len(codes) == 1 and previous.previous and len(earlier := previous.previous.referents(None)) == 1:
        codes = list(dict.fromkeys(earlier + codes))
    if len(codes) < 2 or not previous.understood:
        return
    figures = previous.understood[0].figures()
    if len(figures) == 1 and [tag.value for tag in tags.all] == ["size"]:  # Bigger in what was just asked.
        tags = tags.with_tags([*tags.all, replace(figures[0], gap=frozenset(["by"]))])
    if len(codes) <= MOST_COMPARED:
        yield with_countries(tags, None, codes)
    yield tags.with_tags([*tags.all, Tag("among", tuple(codes))])


def _in_place_of(tags: Tags, previous: Question) -> Iterator[Tags]:
    """A question like "what about Laos?" asks the last one again, with one part changed."""
    if not tags.all:
        return
    first = tags.all[0]
    if previous.lacks_a_country and tags.all == tags.of("place"):
        for old in previous.readings:
            yield with_countries(old, next(iter(old.of(*PRONOUNS)), None), _countries(tags.all))
    elif previous.understood and (gone := _replaced(tags, previous.understood[0])) is not None:
        old = previous.understood[0]
        at = old.all.index(gone[0]) if gone and first.kind != "field" else len(old.all)
        gap = first.gap if first.kind == "field" else gone[0].gap if gone else frozenset(["in"])
        kept = [tag for tag in old.all if tag not in gone]
        yield old.with_tags([*kept[:at], replace(first, gap=gap), *tags.all[1:], *kept[at:]])


def _replaced(new: Tags, old: Tags) -> list[Tag] | None:
    """The old tags that the new ones stand in for, or None if they are no such follow-up."""
    first = new.all[0]
    if new.all == new.figures() and "by" in first.gap and old.of(*DEGREES):  # "And by population?"
        return old.figures()
    kinds = {REPLACES.get(tag.kind) for tag in new.all}
    if len(kinds) != 1 or not (replaced := kinds.pop()) or (first.kind in PLACES and not is_elliptical(new)):
        return None
    gone = old.of(*replaced) or old.of(*PLACES) * (first.kind == "group")
    # In "does France border Italy?" and "100 euros in yen", only the second gives way.
    return gone[-1:] if first.kind == "currency" or not old.listed(gone, "or", "comma") else gone


def _countries(tags: list[Tag]) -> list[str]:
    codes: list[str] = []
    for tag in tags:
        cities = filter(None, [names.best_known(tag.value)]) if tag.kind == "city" else None
        codes += tag.value if cities is None else [city.country for city in cities]
    return [code for code in dict.fromkeys(codes) if code in COUNTRIES]


def is_elliptical(tags: Tags) -> bool:
    return (
        bool(tags.all)
        and bool((tags.all[0].gap | tags.tail) & {"else", "and"})
        and all(tag.kind in REPLACES for tag in tags.all)
    )


def _asks_for_a_definition(tags: Tags, question: Question) -> bool:
    """ "What is GDP?" and "what is a capital?", in a language that would otherwise say "the"."""
    has_articles = "the" in question.cut.locale.entry("small_words")
    first = tags.all[0] if tags.all else None
    return bool(
        first
        and has_articles
        and {"wh", "be"} <= first.gap
        and "the" not in first.gap
        and first.kind == "field"
    )


def _without(tags: Tags, dropped: list[Tag]) -> Tags:
    kept: list[Tag] = []
    gap: frozenset[str] = frozenset()
    for tag in tags.all:
        gap |= tag.gap
        if tag not in dropped:
            kept.append(replace(tag, gap=gap))
            gap = frozenset()
    return Tags(kept, gap | tags.tail, tags.yes_no)


def with_countries(tags: Tags, pronoun: Tag | None, codes: list[str]) -> Tags:
    """The countries in the pronoun's place or, without one, at the end."""
    gaps = [pronoun.gap - {"a"} if pronoun else frozenset(["of"]), *[frozenset(["and"])] * len(codes)]
    countries = [Tag("place", (code,), gap=gap) for code, gap in zip(codes, gaps, strict=False)]
    at = tags.all.index(pronoun) if pronoun else len(tags.all)
    filled = tags.with_tags([*tags.all[:at], *countries, *tags.all[at + bool(pronoun) :]])
    return _without(filled, filled.of(*PRONOUNS))
