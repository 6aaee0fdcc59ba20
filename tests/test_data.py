"""Invariants over all records, and the faults in the sources that the build corrects."""

import json

import pytest

from atlas.facts import zones
from atlas.facts.countries import COUNTRIES, OTHER_CITIES
from atlas.facts.groups import GROUPS
from atlas.facts.sources import SOURCES
from atlas.locales import LOCALES
from atlas.pictures import STATIC, STATIC_URL, flags, maps, poster
from atlas.replies import facts, geography

STATES = [country for country in COUNTRIES.values() if country.sovereign]
PLAUSIBLE = {
    "population": (40, 1.6e9),
    "area": (0.4, 1.8e7),
    "gdp_per_capita": (100, 300_000),
    "gdp_growth": (-35, 50),
    "population_growth": (-6, 8),
    "life_expectancy": (50, 92),
    "median_age": (14, 60),
    "fertility": (0.6, 7),
    "urban_share": (0, 100),
    "co2_per_capita": (0, 80),
    "highest_point": (3, 8849),
    "coastline": (0, 210_000),
    "gini": (20, 65),
}


def test_the_counts():
    assert (len(COUNTRIES), len(STATES)) == (250, 195)
    sizes = {
        "un": 193,
        "eu": 27,
        "eurozone": 21,
        "schengen": 29,
        "nato": 32,
        "asean": 11,
        "african_union": 55,
        "oecd": 38,
        "commonwealth": 56,
    }
    assert {key: len(set(GROUPS[key].members)) for key in sizes} == sizes
    assert all(set(group.members) <= COUNTRIES.keys() for group in GROUPS.values())


def test_borders_are_mutual():
    assert all(code in COUNTRIES[other].borders for code, c in COUNTRIES.items() for other in c.borders)


@pytest.mark.parametrize("field", PLAUSIBLE)
def test_figures_are_plausible_and_sourced(field):
    low, high = PLAUSIBLE[field]
    figures = {code: c.figures[field] for code, c in COUNTRIES.items() if field in c.figures}
    assert len(figures) > 140
    assert {code: f.value for code, f in figures.items() if not low <= f.value <= high} == {}
    assert {figure.source for figure in figures.values()} <= SOURCES.keys()


def test_every_state_has_the_basics():
    for state in STATES:
        assert state.capitals and state.currencies and state.languages and state.calling_codes, state.name
        assert state.figures["population"].year, state.name
        assert state.landlocked == (state.figures["coastline"].value == 0), state.name


def test_cities_have_a_clock_and_lie_near_their_capital():
    for city in [*OTHER_CITIES, *(city for state in STATES for city in state.cities)]:
        assert zones.now(city.time_zone)
    for state in STATES:
        reach = 1200 + 2.5 * state.figures["area"].value ** 0.5
        assert all(geography.kilometres(state.capitals[0], city) < reach for city in state.cities), state.name


def test_the_known_faults_are_corrected():
    c = COUNTRIES
    assert [c[code].currencies[0] for code in ("BG", "ZW", "SL", "CW")] == ["EUR", "ZWG", "SLE", "XCG"]
    assert c["GQ"].capitals[0].name == "Ciudad de la Paz"
    assert (c["LK"].borders, len(c["CN"].borders)) == ([], 14)
    assert "VA" not in GROUPS["un"].members and "GB" not in GROUPS["eu"].members
    assert c["IN"].figures["population"].value > c["CN"].figures["population"].value
    assert [c[code].driving_side for code in ("GB", "US", "CN")] == ["left", "right", "right"]
    assert [city.name for city in c["US"].cities[:3]] == ["New York City", "Los Angeles", "Chicago"]
    assert c["XK"].time_zones and c["TW"].population_by_year


def test_every_country_can_be_drawn_from_files_that_exist():
    locale = LOCALES["en"]
    for country in COUNTRIES.values():
        drawn = (
            flags.flag(locale, country),
            maps.locator(locale, country),
            poster.poster(locale, country, facts.key_facts(locale, country)),
        )
        text = json.dumps([picture.spec for picture in drawn], allow_nan=False)
        assert all((STATIC / rest.split('"')[0]).is_file() for rest in text.split(STATIC_URL)[1:])
        assert all(locale.name(country.code) in picture.alt for picture in drawn)
