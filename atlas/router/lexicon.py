"""Each language's vocabulary, as one table from a phrase to what it can mean."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from atlas.facts import names
from atlas.locales import ENGLISH, Locale
from atlas.phrases import Words, expand, words

# Signs read the same in every language.
SMALL_SIGNS = {"comma": ",;", "and": "、&", "bracket": "()"}
SIGNS = {sign: sign for sign in ("+", "-", "*", "/", "**", "%", "(", ")", "!")}
SIGNS |= {"×": "*", "÷": "/", "−": "-", "^": "**", "√": "sqrt"}
CURRENCY_SIGNS = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}
_NUMBERED = {"number": Decimal, "scale": Decimal, "ordinal": int, "day": int, "years_ago": int}
BORROWED = ("place", "city", "group")  # English names that are typed in any language.


class Meaning(NamedTuple):
    kind: str
    value: Any = None
    plural: bool = False


@dataclass
class Entry:
    """A phrase is a small word of all its `small` kinds at once, or has one of its `meanings`."""

    meanings: list[Meaning] = field(default_factory=list)
    small: frozenset[str] = frozenset()
    borrowed: bool = False


@dataclass(frozen=True)
class Lexicon:
    entries: dict[Words, Entry]
    beginnings: frozenset[Words]  # Of the phrases that go on.
    known_words: frozenset[str]
    repairable: list[str]  # What a slip may be mended to. No town is, since many differ by one letter.


def _meanings(locale: Locale) -> Iterator[tuple[str, Meaning]]:
    """In the order in which they are tried."""
    for key, entry in locale.entry("fields").items():
        yield from ((phrase, Meaning("field", key)) for phrase in expand(entry["words"]))
        yield from ((phrase, Meaning("field", key, True)) for phrase in expand(entry.get("plurals", "")))
    for kind, entry in locale.entry("words").items():
        for value, phrases in entry.items() if isinstance(entry, dict) else [("", entry)]:
            meaning = Meaning(
                kind, _NUMBERED[kind](value) if kind in _NUMBERED else value or None, value == "many"
            )
            yield from ((phrase, meaning) for phrase in expand(phrases))
    yield from ((sign, Meaning("sign", value)) for sign, value in SIGNS.items())
    yield from ((sign, Meaning("currency", (code,))) for sign, code in CURRENCY_SIGNS.items())
    yield from ((sign, Meaning("test", sign)) for sign in (">", ">=", "<", "<="))
    yield "=", Meaning("calculate")


@cache
def lexicon(locale: Locale) -> Lexicon:
    entries: dict[Words, Entry] = defaultdict(Entry)
    for phrase, meaning in _meanings(locale):
        entries[words(phrase) or (phrase,)].meanings.append(meaning)
    small = [(p, kind) for kind, entry in locale.entry("small_words").items() for p in expand(entry)]
    for phrase, kind in [*small, *((sign, kind) for kind, signs in SMALL_SIGNS.items() for sign in signs)]:
        entries[words(phrase)].small |= {kind}
    for name, kinds in names.in_language(locale).items():
        if name not in entries or not entries[name].small:
            entries[name].meanings += [Meaning(kind, kinds[kind]) for kind in names.KINDS if kind in kinds]
    for name, kinds in names.in_language(ENGLISH).items():
        if name not in entries and (borrowed := [Meaning(k, kinds[k]) for k in BORROWED if k in kinds]):
            entries[name] = Entry(borrowed, borrowed=True)

    def is_a_town(entry: Entry) -> bool:
        return not entry.small and all(meaning.kind in ("city", "part") for meaning in entry.meanings)

    return Lexicon(
        {phrase: entry for phrase, entry in entries.items() if phrase},
        frozenset(phrase[:end] for phrase in entries for end in range(1, len(phrase))),
        frozenset(word for phrase in entries for word in phrase),
        sorted({word for phrase, entry in entries.items() if not is_a_town(entry) for word in phrase}),
    )
