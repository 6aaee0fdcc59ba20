"""A question in the light of those before it, which are read again only if it leans on them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from atlas import reference
from atlas.facts import names, queries
from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.locales import LOCALES
from atlas.router import filling, rules, spans
from atlas.router.filling import PLACES, pronoun, with_countries
from atlas.router.lexicon import Meaning
from atlas.router.reading import Call
from atlas.router.tags import DEGREES, Tag, Tags, readings

MOST_PHRASES = 600


class Understood(NamedTuple):
    tags: Tags  # With whatever they refer to filled in.
    calls: list[Call]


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
        if len(self.cut.spans) > MOST_PHRASES:
            return [Tags([Tag("too_long")], frozenset(), yes_no=False)]
        return list(readings(self.cut))

    @cached_property
    def understood(self) -> Understood | None:
        for tags in [] if self.cut.unknown else self.readings:
            for filled in self._completions(tags) if tags.all else []:
                if calls := rules.compose(filled):
                    return Understood(filled, calls)
        return None

    def _completions(self, tags: Tags) -> Iterator[Tags]:
        """What the question may come to, most likely first."""
        previous, word, places = self.previous, pronoun(tags), tags.of(*PLACES)
        if not previous:
            yield filling.without_pronouns(tags)
            return
        # "Which is bigger?" is not asked of the whole world.
        picks = "which" in tags.small and not (places or tags.of("country"))
        if (
            picks
            and not (tags.of("group") and tags.of(*DEGREES))
            and previous.understood
            and len(codes := previous.candidates) > 1
        ):
            yield from filling.choosing(tags, codes, previous.understood.tags)
        if previous.understood and not word:
            yield from filling.asked_again(tags, previous.understood.tags)
        if tags.all == tags.of("place") and previous.lacks_a_country:
            yield from (with_countries(old, _countries(places)) for old in previous.readings)
        # "Is it bigger than Spain?" refers back, and "Spain and its capital" does not.
        if word and not (places and tags.precedes(places[0], word)) and (codes := previous.referents(word)):
            yield with_countries(tags, codes)
        if not ((picks and not tags.of("group")) or self._repeats):
            yield filling.without_pronouns(tags)
        if not (word or places or self._asks_for_a_definition(tags)) and (codes := previous.referents(None)):
            yield with_countries(tags, codes)

    def _asks_for_a_definition(self, tags: Tags) -> bool:
        """As "what is GDP?" does, in a language that would otherwise say "the"."""
        first, has_articles = tags.all[0], "the" in self.cut.locale.entry("small_words")
        return has_articles and first.kind == "field" and first.gap & {"wh", "be", "the"} == {"wh", "be"}

    @cached_property
    def lacks_a_country(self) -> bool:
        """Whether it would be understood if only it said which country."""
        unplaced = (tags for tags in self.readings if tags.all and not tags.of(*PLACES, "country"))
        return not (self.cut.unknown or self.understood) and any(
            rules.compose(with_countries(tags, list(COUNTRIES)[:1]))
            for tags in unplaced
            if not self._asks_for_a_definition(tags)
        )

    @cached_property
    def named(self) -> list[str]:
        """The countries that its own words name. Adjectives and towns ("French", "Nice") count only alone."""
        meanings = [m for span in self.cut.spans if span.known and span.entry for m in span.entry.meanings]
        spoken = Meaning("field", "languages") in meanings and any(m.kind == "language" for m in meanings)
        for kinds in [("place", "part", "heartland"), () if spoken else ("adjective",), ("city",)]:
            if codes := _countries([Tag(*meaning) for meaning in meanings if meaning.kind in kinds]):
                return codes
        return []

    @property
    def _repeats(self) -> "Question | None":
        """The question that this one asks again, of another country."""
        repeats = not self.cut.unknown and filling.is_elliptical(self.readings[0]) and self.named
        return self.previous if repeats else None

    @property
    def as_search(self) -> str:
        """Its words with the country that they refer to, since a search has no history."""
        unsaid = self.named if self._repeats else [code for code in self.subjects if code not in self.named]
        return " ".join([*map(self.cut.locale.name, unsaid[:3]), self.gist if self._repeats else self.text])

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
            return _countries(self.understood.tags.of(*PLACES))
        word = pronoun(self.readings[0])
        if not self.named and self.previous and (word or reference.is_all_topic(self.gist, self.cut.locale)):
            return self.previous.referents(word)
        return self.named

    def referents(self, word: Tag | None) -> list[str]:
        """What "it" or "they" means in the next question."""
        if not self.understood:
            if not self.readings[0].all and not self.cut.unknown:  # "Thanks" changes no subject.
                return self.previous.referents(word) if self.previous else []
            # After "who colonised Peru?", "it" may well be the answer, which we cannot read.
            asks_for_a_name = self.readings[0].of("who", "country", "where")
            return (
                self.subjects
                if not asks_for_a_name and reference.is_all_topic(self.gist, self.cut.locale)
                else []
            )
        tool, arguments = self.understood.calls[0]
        if tool == "query_countries" and arguments.get("answer") in (None, "count"):
            query = queries.Query(**arguments)
            live = query.by and FIELDS[query.by].kind == "live"
            return [] if live else [country.code for country in queries.selected(query)]
        if arguments.get("fields") == ["borders"] and word and word.kind == "they":
            return [code for subject in self.subjects for code in COUNTRIES[subject].borders]
        return self.subjects

    @property
    def candidates(self) -> list[str]:
        """What "which?" picks from: the answer's countries or, if it had but one, that and the one before."""
        codes = self.referents(Tag("they"))
        if len(codes) == 1 and self.previous and len(earlier := self.previous.referents(None)) == 1:
            return list(dict.fromkeys(earlier + codes))
        return codes


def _countries(tags: list[Tag]) -> list[str]:
    codes: list[str] = []
    for tag in tags:
        city = tag.kind == "city" and names.best_known(tag.value)
        codes += [city.country] if city else [code for code in tag.value if isinstance(code, str)]
    return [code for code in dict.fromkeys(codes) if code in COUNTRIES]
