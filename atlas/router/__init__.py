"""From a question to tool calls, if every one of its words is accounted for.

`spans` cuts it into known phrases, `tags` gives each a meaning, `conversation` and `filling` add what it
refers to, and `rules` compose the calls. The words themselves are all in the locale files.
"""

import re
import threading
from collections.abc import Iterator, Sequence

from atlas import reference
from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.locales import LOCALES
from atlas.replies.values import paragraph
from atlas.router.conversation import Question
from atlas.router.lexicon import lexicon
from atlas.router.reading import Call, Reading
from atlas.router.tags import Tags
from atlas.services.hits import MAX_QUERY_CHARS
from atlas.text import tidy

SMALL_TALK = ("bye", "thanks", "hello")
USUAL_CURRENCIES = ("USD", "GBP")  # What "dollars" and "pounds" mean, without need to say so.
_NUMBERING = re.compile(r"^\d{1,3}[.)] +(?=[^\W\d])")  # As in a worksheet.


def read(text: str, earlier: Sequence[str] = ()) -> Reading:
    """`earlier` holds the visitor's previous questions, oldest first."""
    question = Question(_NUMBERING.sub("", tidy(text)), earlier)
    locale, tags = question.cut.locale, question.readings[0]
    if question.understood:
        remark = paragraph(locale, list(_caveats(question, *question.understood)))
        reading = _about(question, Reading(locale, "instant", question.understood.calls, remark=remark))
        if len(reading.countries) == 1 and any(FIELDS[key].kind == "live" for key in reading.fields):
            reading.fallback = _reference(reading)
        return reading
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
    # "Georgia, USA" is not about the country.
    namesake = len(reading.countries) > 1 and reading.countries[0] in locale.entry("namesakes")
    if reading.countries and not namesake:
        reading.calls.append(_reference(reading))
        reading.on_topic = reference.is_all_topic(reading.gist, locale)
    reading.calls.append(Call("web_search", {"query": reading.standalone}))
    return reading


def _reference(reading: Reading) -> Call:
    return Call(
        "look_up_reference", {"country": COUNTRIES[reading.countries[0]].name, "question": reading.gist}
    )


def _caveats(question: Question, tags: Tags, calls: list[Call]) -> Iterator[str]:
    """Where a word could have meant something else, say how it was taken."""
    locale, previous = question.cut.locale, question.previous
    yield from (
        locale.say("remarks.part", place=locale.noun(tag.value[0])) for tag in tags.of("part", "heartland")
    )
    yield from (locale.entry("namesakes").get(code, "") for code in question.named)
    shared = [
        tag for tag in tags.of("currency") if len(tag.value) > 1 and tag.value[0] not in USUAL_CURRENCIES
    ]
    if shared and calls[0].tool == "convert_currency":
        yield locale.say("remarks.which_currency")
    about_a_city = (
        previous and previous.understood and previous.understood.tags.fields("capital", "largest_cities")
    )
    if (
        about_a_city
        and not question.named
        and (tags.figures() or tags.of("size", "people"))
        and len(tags.of("place")) == 1
    ):
        yield locale.say("remarks.not_the_city")


def _about(question: Question, reading: Reading) -> Reading:
    """Add what a search, or the evidence for a language model, needs."""
    reading.countries = question.subjects
    reading.fields = list(dict.fromkeys(tag.value for tag in question.readings[0].of("field")))
    reading.gist = question.gist
    reading.standalone = question.as_search[:MAX_QUERY_CHARS]
    return reading


def warm_up() -> None:
    """Build the vocabularies behind the page."""
    threading.Thread(target=lambda: [lexicon(locale) for locale in LOCALES.values()], daemon=True).start()
