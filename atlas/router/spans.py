"""A question cut into the longest phrases that one language's vocabulary knows."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property

from babel.numbers import NumberFormatError, parse_decimal
from spellchecker import SpellChecker

from atlas.facts import names
from atlas.facts.countries import COUNTRIES
from atlas.locales import ENGLISH, Locale
from atlas.phrases import Words, expand, words
from atlas.router.lexicon import Entry, Lexicon, Meaning, lexicon
from atlas.text import plain

MOST_TYPOS = 2
MOST_DIGITS = 100
_RAISED = re.compile(r"(?<=[\d)])[²³]")  # Folding would turn 5² into 52.
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:[ \xa0\u202f]\d{3})+(?!\d)")
_CAPITALS = re.compile(r"(?<![A-Za-z])[A-Z]{2,3}(?![A-Za-z])")
_CODES = {key: code for code, country in COUNTRIES.items() for key in (code, country.code3)}
_DOMAINS = {domain for country in COUNTRIES.values() for domain in country.domains}


@dataclass(frozen=True)
class Span:
    words: Words
    entry: Entry | None  # None for a word that is not known.

    @property
    def known(self) -> bool:
        return self.entry is not None and Meaning("stop") not in self.entry.meanings[:1]


@dataclass(frozen=True)
class Cut:
    locale: Locale
    spans: list[Span]

    @cached_property
    def unknown(self) -> list[Span]:
        return [span for span in self.spans if not span.known]

    @property
    def own_words(self) -> int:
        """How much of it is this language's own, and not a number or a borrowed name."""
        own = (span.words for span in self.spans if span.entry and not span.entry.borrowed)
        return sum(word.isalpha() for phrase in own for word in phrase)


@dataclass(frozen=True)
class Typed:
    """A question's words, and those of them that were typed in capitals."""

    words: Words
    capitals: frozenset[str]

    @staticmethod
    def of(question: str) -> "Typed":
        text = _RAISED.sub(lambda power: f"^{plain(power[0])}", question)
        text = _SPACED_THOUSANDS.sub(lambda number: "".join(number[0].split()), text)
        shouted = question.isascii() and question.isupper()
        return Typed(words(text), frozenset(() if shouted else _CAPITALS.findall(plain(text))))


def cut(typed: Typed, locale: Locale) -> Cut:
    """The cut with the fewest unknown words, and of those the one with the fewest phrases."""
    known, tokens = lexicon(locale), _unglued(typed.words, locale)
    best: dict[int, tuple[tuple[int, int], Span]] = {len(tokens): ((0, 0), Span((), None))}
    for start in reversed(range(len(tokens))):
        choices: list[Span] = []
        end = start + 1
        while end <= len(tokens):
            if entry := known.entries.get(tokens[start:end]):
                choices.insert(0, Span(tokens[start:end], entry))
            if tokens[start:end] not in known.beginnings:
                break
            end += 1
        if not choices or len(choices[-1].words) > 1:
            choices.append(Span(tokens[start : start + 1], _unlisted(tokens[start], typed, locale)))

        def cost(span: Span, start: int = start) -> tuple[int, int]:
            unknown, phrases = best[start + len(span.words)][0]
            return unknown + (span.entry is None), phrases + 1

        span = min(choices, key=cost)
        best[start] = cost(span), span
    spans, at = [], 0
    while at < len(tokens):
        spans.append(best[at][1])
        at += len(spans[-1].words)
    return Cut(locale, spans)


def _unglued(tokens: Words, locale: Locale) -> Words:
    """Part the words that a language writes as one, such as "zweitgrößte"."""
    for prefix in words(locale.entry("spelling").get("prefixes", "").replace(",", " ")):
        glued = {
            word for word in tokens if word.startswith(prefix) and word not in lexicon(locale).known_words
        }
        tokens = tuple(
            part for word in tokens for part in (word.partition(prefix)[1:] if word in glued else [word])
        )
    return tokens


def _unlisted(word: str, typed: Typed, locale: Locale) -> Entry | None:
    """Numbers and codes, which no vocabulary lists."""
    code = word.upper()
    if word[-1].isdigit() and len(word) <= MOST_DIGITS and (number := _number(word, locale)) is not None:
        return Entry([Meaning("number", number)], borrowed=True)
    if word in _DOMAINS:
        return Entry([Meaning("domain", word)], borrowed=True)
    if code in names.CURRENCIES:
        return Entry([Meaning("currency", (code,))], borrowed=True)
    if code in typed.capitals and code in _CODES and code not in ENGLISH.entry("spelling.not_codes").split():
        return Entry([Meaning("place", (_CODES[code],))], borrowed=True)
    return _inflected(word, locale)


def _inflected(word: str, locale: Locale) -> Entry | None:
    """A country with an ending, as in "Perus Hauptstadt" or "Nigers anthem". Alone, "turkeys" is none."""
    for ending in expand(locale.entry("spelling").get("name_endings", "")):
        entry = lexicon(locale).entries.get((word.removesuffix(ending),))
        if entry and entry.meanings and entry.meanings[0].kind in ("place", "group"):
            return Entry([Meaning("adjective", entry.meanings[0].value)])
    return None


def _number(digits: str, locale: Locale) -> Decimal | None:
    """As the language writes numbers or, where that cannot be meant, as English does."""
    if digits.isdecimal():
        return Decimal(digits)
    for convention in (locale.cldr, ENGLISH.cldr):
        with suppress(NumberFormatError):
            return parse_decimal("0" * digits.startswith(".") + digits, convention, strict=True)
    return None


def in_best_language(question: str, locales: Iterable[Locale]) -> Cut:
    """The first language that knows every word. Failing that, the one that knows most, with slips mended."""
    typed, cuts = Typed.of(question), []
    for locale in sorted(locales, key=lambda locale: not _has_letters(locale, question)):
        if not (found := cut(typed, locale)).unknown:
            return found
        cuts.append(found)
    closest = max(cuts, key=lambda each: _likeness(each, typed, question))
    return _mended(closest, typed) or closest


def _has_letters(locale: Locale, question: str) -> bool:
    letters = locale.entry("spelling.letters")
    return bool(letters and re.search(f"[{letters}]", question, re.IGNORECASE))


def _likeness(found: Cut, typed: Typed, question: str) -> int:
    everyday = sum(word in _everyday_words(found.locale) for word in typed.words)
    return found.own_words + everyday + 2 * _has_letters(found.locale, question)


@cache
def _everyday_words(locale: Locale) -> frozenset[str]:
    entries = [*locale.entry("reference_words").values(), *locale.entry("topics").values()]
    return frozenset(word for word in words(" ".join(entries)) if word.isalpha())


def _mended(found: Cut, typed: Typed) -> Cut | None:
    """A word is mended only if it is no real word, and one known word alone is close to it."""
    known = lexicon(found.locale)
    strange = {word for span in found.unknown for word in span.words} - known.known_words
    if not 0 < len(strange) <= MOST_TYPOS:
        return None
    repairs = {word: _closest(word, known) for word in strange}
    if any(len(close) != 1 for close in repairs.values()):
        return None
    if any(f" {word} " in _dictionary(found.locale.code) for word in strange):
        return None
    again = cut(Typed(tuple(repairs.get(w, [w])[0] for w in typed.words), typed.capitals), found.locale)
    return None if again.unknown else again


def _closest(word: str, known: Lexicon) -> list[str]:
    """A slip as close to a country as to its adjective, such as "Argentinia", means the country."""
    close = names.near_misses(word, known.repairable)
    entries = {each: known.entries.get((each,), Entry()) for each in close}
    countries = [each for each in close if any(m.kind == "place" for m in entries[each].meanings)]
    return countries if countries and all(each.startswith(countries[0][:-2]) for each in close) else close


@cache
def _dictionary(language: str) -> str:
    """As one string, which takes less memory than a set of words."""
    known = SpellChecker(language if language in SpellChecker.languages() else "en")
    return f" {plain(' '.join(known))} ".casefold()
