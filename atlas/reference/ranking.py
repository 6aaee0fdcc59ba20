"""Which of a country's passages answers a question, if any does.

Topic words choose the field, in any language. The retrieval model, which reads only English, settles close
calls and finds what no topic word names. A passage is shown only if it accounts for the question's words.
"""

import re
from functools import lru_cache

from atlas.locales import ENGLISH, Locale
from atlas.reference import factbook
from atlas.reference.encoder import Encoder
from atlas.reference.factbook import Passage
from atlas.reference.matching import Match, match
from atlas.reference.topics import TOPICS

SHORTLIST = 8
STEM = 5
# How like the question a passage must be, by how many of the question's words it lacks.
WITH_TOPIC = [-1.0, 0.42, 0.55]
WITHOUT_TOPIC = [0.3, 0.45, 0.6]
AGAINST_TOPIC = [0.42, 0.55, 0.65]  # The topic words point elsewhere.
# These would pass for the figure of a city or a region.
NATIONAL_TOTALS = {"population", "area", "languages", "gdp"}
_YEAR = re.compile(r"\b(1\d|20)\d\d\b")


def stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:STEM] for word in re.findall(r"\w+", text.casefold())}


@lru_cache(maxsize=24)
def _indexed(code: str) -> list[tuple[Passage, set[str]]]:
    return [(each, stems(f"{title(each.topic)} {each.text}")) for each in factbook.passages(code)]


def topics_of(code: str) -> set[str]:
    return {passage.topic for passage, _ in _indexed(code)}


def title(topic: str) -> str:
    return str(ENGLISH.entry("topic_names")[topic])


def rank(code: str, question: str, locale: Locale, encoder: Encoder | None) -> list[Passage]:
    """Those that fit, best first."""
    asked = match(question, locale)
    encoder = encoder if locale is ENGLISH else None
    content, strange = stems(" ".join(asked.content)), stems(" ".join(asked.strange))
    most = max(asked.topics.values(), default=0)
    rough = []
    for passage, held in _indexed(code):
        if _in_the_right_time(passage, asked):
            topical = asked.topics.get(passage.topic, 0)
            lacking = (strange if topical == most > 0 else content) - held
            score = 0.3 * topical / (most or 1) + 0.3 * (1 - len(lacking) / (len(content) or 1))
            rough.append((score, passage, topical == most > 0, lacking))
    rough.sort(key=lambda each: -each[0])
    fitting = []
    for score, passage, topical, lacking in rough[:SHORTLIST] if content else []:
        elsewhere = most and not TOPICS[passage.topic].prose
        bars = WITH_TOPIC if topical else AGAINST_TOPIC if elsewhere else WITHOUT_TOPIC
        strict = TOPICS[passage.topic].tense == "holder" or passage.topic in NATIONAL_TOTALS
        allowed = 0 if strict else min(len(bars) - 1, len(content) // 2)
        if len(lacking) <= allowed and not any(map(str.isdigit, lacking)):
            likeness = _likeness(encoder, question, passage) if encoder else 0
            if likeness >= bars[len(lacking)]:
                fitting.append((score + likeness * (0.3 if topical and not strange else 0.6), passage))
    # If the topic is all that was asked, running text starts at its beginning.
    from_the_start = bool(most and not strange)
    fitting.sort(key=lambda each: (from_the_start * (each[1].focus or 0), -each[0]))
    return [passage for _, passage in fitting]


def _likeness(encoder: Encoder, question: str, passage: Passage) -> float:
    return encoder.cosine(question, f"{title(passage.topic)}: {passage.text}")


def _in_the_right_time(passage: Passage, asked: Match) -> bool:
    """A question about the past never gets the present holder, and "when" needs a date."""
    tense = TOPICS[passage.topic].tense
    if tense == "holder":
        return not (asked.past or asked.asks_when or _YEAR.search(" ".join(asked.strange)))
    if asked.asks_when and passage.topic not in asked.topics and not _YEAR.search(passage.text):
        return False
    if not stems(" ".join(asked.past_words)) <= stems(passage.text):
        return False
    return tense == "past" or not asked.past or bool(_YEAR.search(" ".join(asked.strange)))
