"""From a question to tool calls, if every one of its words is accounted for.

`spans` cuts it into known phrases, `tags` gives each a meaning, `conversation` fills in what it refers to,
and `rules` compose the calls. No word of any language is in this code: they are in the locale files.
"""

import re
import threading
from collections.abc import Sequence

from atlas.facts.countries import COUNTRIES
from atlas.locales import LOCALES
from atlas.router.conversation import Question
from atlas.router.lexicon import lexicon
from atlas.router.reading import Call, Reading
from atlas.services.hits import MAX_QUERY_CHARS
from atlas.text import tidy

SMALL_TALK = ("bye", "thanks", "hello")
_NUMBERING = re.compile(r"^\d{1,3}[.)] +(?=[^\W\d])")  # As in a worksheet.


def read(text: str, earlier: Sequence[str] = ()) -> Reading:
    """`earlier` holds the visitor's previous questions, oldest first."""
    question = Question(_NUMBERING.sub("", tidy(text)), earlier)
    locale, tags = question.cut.locale, question.readings[0]
    if question.understood:
        filled, calls = question.understood
        parts = [tag.value[0] for tag in filled.of("part", "heartland")]
        remarks = [locale.say("remarks.part", place=locale.noun(code)) for code in parts]
        remarks += [locale.entry("namesakes").get(code, "") for code in question.named]
        return _about(question, Reading(locale, "instant", calls, " ".join(filter(None, remarks))))
    if not question.cut.unknown:
        if [tag.kind for tag in tags.all] == ["help"]:
            return Reading(locale, "small_talk", remark=locale.say("remarks.help"))
        for kind in SMALL_TALK:
            if kind in tags.small and not tags.all:
                return Reading(locale, "small_talk", remark=locale.say(f"remarks.{kind}"))
        if question.lacks_a_country:
            return Reading(locale, "unclear", remark=locale.say("remarks.which_country"))
    reading = _about(question, Reading(locale, "open", remark=locale.say("remarks.unknown")))
    if not reading.countries and reading.fields and question.cut.unknown:
        reading.remark = f"{locale.say('remarks.no_country')} {reading.remark}"
    if reading.countries:
        country = COUNTRIES[reading.countries[0]].name
        reading.calls.append(Call("look_up_reference", {"country": country, "question": reading.gist}))
    reading.calls.append(Call("web_search", {"query": reading.standalone}))
    return reading


def _about(question: Question, reading: Reading) -> Reading:
    """Add what a search, or the evidence for a language model, needs."""
    reading.countries = question.subjects
    reading.fields = list(dict.fromkeys(tag.value for tag in question.readings[0].of("field")))
    reading.gist = question.gist
    unnamed = [reading.locale.name(code) for code in reading.countries if code not in question.named]
    reading.standalone = " ".join([*unnamed[:3], question.topic])[:MAX_QUERY_CHARS]
    return reading


def warm_up() -> None:
    """Build the vocabularies behind the page."""
    threading.Thread(target=lambda: [lexicon(locale) for locale in LOCALES.values()], daemon=True).start()
