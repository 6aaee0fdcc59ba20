"""Every language says everything, and can read what it suggests."""

import re
from string import Formatter

import pytest

from atlas import router
from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.facts.groups import GROUPS
from atlas.locales import LOCALES
from atlas.replies import exhibits, facts
from tests.asking import ask

each_language = pytest.mark.parametrize("locale", LOCALES.values(), ids=list(LOCALES))

# These tables differ between languages. The rest must match English, key for key.
OWN = re.compile(
    r"(small_words|words|spelling|measures|articles|namesakes|grammar|names|\w*aliases|parts|adjectives|demonyms"
    r"|local_names|language_names|euphony)\b|fields\.\w+\.(measure|plurals|with|without)$"
)


def keys(table, prefix=""):
    for key, value in table.items():
        yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


@each_language
def test_it_has_what_english_has(locale):
    ours, english = (
        {key for key in keys(each.data) if not OWN.match(key)} for each in (locale, LOCALES["en"])
    )
    assert ours == english
    assert locale.entry("fields").keys() == FIELDS.keys()


@each_language
def test_problems_use_no_blank_that_english_lacks(locale):
    def blanks(template):
        return {name for _, name, _, _ in Formatter().parse(template) if name}

    for key, template in locale.entry("problems").items():
        assert blanks(template) <= blanks(LOCALES["en"].entry("problems")[key]), key


@each_language
def test_every_field_of_every_country_prints(locale):
    bundled = [field for field in FIELDS.values() if field.kind != "live"]
    for country in COUNTRIES.values():
        for sentence in facts.sentences(locale, country, bundled, imperial=country.code < "M"):
            assert sentence and not re.search(r"[{}]|None|\*\*\*\*|  ", sentence), sentence
        assert len(exhibits.table(locale, [country], bundled).rows[0]) == len(bundled) + 1


@each_language
def test_every_note_is_worded(locale):
    used = {note for country in COUNTRIES.values() for note in country.notes.values()}
    assert used | {group.note for group in GROUPS.values() if group.note} == locale.entry("notes").keys()


def test_chinese_has_every_capital_and_largest_city():
    cities = {city.name for country in COUNTRIES.values() for city in country.capitals + country.cities}
    assert not cities - LOCALES["zh"].entry("local_names").keys()


@each_language
def test_every_suggestion_is_understood_as_meant(locale):
    for country in COUNTRIES.values():
        place = locale.noun(country.code)
        for key in filter(lambda key: exhibits.can_answer(country, key), locale.entry("suggestions")):
            reading = router.read(question := locale.say(f"suggestions.{key}", place=place))
            assert (reading.kind, reading.locale) == ("instant", locale), question
            assert country.code in reading.countries, question


@each_language
async def test_the_examples_and_reference_suggestions_work_with_no_key(locale):
    for question in locale.entry("examples.questions"):
        reply = await ask(question)
        assert (reply.route, reply.language, bool(reply.pictures)) == ("instant", locale.code, True), question
    for topic in locale.entry("reference_questions"):
        reply = await ask(locale.say(f"reference_questions.{topic}", place=locale.noun("PE")))
        assert (reply.route, reply.language) == ("passage", locale.code), topic
        assert f"**{locale.entry('topic_names')[topic]}**" in reply.text
