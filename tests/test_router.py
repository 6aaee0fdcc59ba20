"""Properties of the router that hold for any input."""

import asyncio

from hypothesis import given, settings
from hypothesis import strategies as st

import tools
from atlas import router
from atlas.locales import LOCALES
from atlas.problems import Problem
from atlas.router.lexicon import lexicon
from tests.test_answers import ANSWERS

UNDERSTOOD = [question for question in ANSWERS if " > " not in question]
UNKNOWN = ["zebra", "Texas", "medieval", "1700s", "ballet", "熊猫", "Pinguin", "fromage", "🦓", "@"]


def phrases_by_kind(locale):
    kinds = {}
    for phrase, entry in lexicon(locale).entries.items():
        for kind in [*sorted(entry.small), *(meaning.kind for meaning in entry.meanings)]:
            kinds.setdefault(kind, []).append(" ".join(phrase))
    common = [kinds[kind] for kind in ("place", "field", "group", "country", "up")] * 6
    return [*kinds.values(), *common, ["3", "1990", "2.5", "0", "9" * 90]]


def salads(locale):
    phrase = st.sampled_from(phrases_by_kind(locale)).flatmap(st.sampled_from)
    return st.lists(phrase, min_size=1, max_size=6).map(" ".join)


KNOWN_WORDS = st.one_of(*map(salads, LOCALES.values()))


@given(st.text(max_size=200), st.lists(st.text(max_size=30), max_size=3))
def test_no_text_crashes_it(question, earlier):
    assert router.read(question, earlier).locale in LOCALES.values()


@settings(max_examples=1500)
@given(KNOWN_WORDS, st.lists(st.sampled_from(UNDERSTOOD), max_size=2))
def test_known_words_in_any_order_give_calls_that_run(question, earlier):
    reading = router.read(question, earlier)
    assert bool(reading.calls) == (reading.kind in ("instant", "open"))
    for name, arguments in reading.calls if reading.kind == "instant" else []:
        try:
            assert asyncio.run(tools.TOOLS[name].ainvoke(arguments))
        except Problem as problem:
            assert reading.locale.explain(problem)


@settings(max_examples=500)
@given(st.sampled_from(UNDERSTOOD), st.sampled_from(UNKNOWN), st.integers(0, 10))
def test_an_unknown_word_never_leaves_an_instant_answer(question, word, at):
    words = question.split()
    assert router.read(question).kind == "instant"
    assert router.read(" ".join([*words[:at], word, *words[at:]])).kind == "open"


@given(
    st.sampled_from([question for question in UNDERSTOOD if "DEU" not in question]),
    st.sampled_from([str.upper, str.lower, str.title, lambda text: text.replace(" ", " \u00a0 ")]),
    st.sampled_from(["", "  ", "\r\n", "\ufeff", "??", "\u200b"]),
)
def test_typing_habits_change_nothing(question, habit, ending):
    assert router.read(habit(question) + ending).calls == router.read(question).calls
