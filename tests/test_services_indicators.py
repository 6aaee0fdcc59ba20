import pytest

from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.facts.groups import GROUPS
from atlas.locales import LOCALES
from atlas.problems import Problem
from atlas.replies import live
from atlas.replies.values import quantity
from atlas.services import world_bank
from atlas.visit import Visit
from tests.standins.faults import FAULTS
from tests.standins.live import WORLD_BANK_EMPTY, WORLD_BANK_ERROR, WorldBank
from tests.standins.server import Response

ALL = " ".join(COUNTRIES)
BANK_FAULTS = FAULTS | {
    "error with a 200": (Response(WORLD_BANK_ERROR), "service_failed"),
    "empty": (Response(WORLD_BANK_EMPTY), "service_no_data"),
}


@pytest.fixture
def bank(configure):
    with WorldBank() as standin:
        configure(**standin.environment)
        yield standin


def places(codes):
    return [COUNTRIES[code] for code in codes.split()]


def trend(codes, field="inflation", since=None, until=None, language="en"):
    return live.trend(Visit(LOCALES[language]), places(codes), FIELDS[field], since, until)


def latest(codes, field="inflation", language="en"):
    return live.latest(Visit(LOCALES[language]), places(codes), FIELDS[field])


def ranking(codes=ALL, field="inflation", ascending=False, limit=3, scope=None, language="en"):
    return live.ranking(Visit(LOCALES[language]), places(codes), FIELDS[field], ascending, limit, scope)


def bundled(code, field):
    figure = COUNTRIES[code].figures[field]
    return f"**{quantity(LOCALES['en'], FIELDS[field], figure.value)}** in {figure.year}."


async def test_pages_are_followed_and_gaps_left_out(bank):
    series = await world_bank.history(places("PE CL"), "X")
    assert series.values["PE"] == {2020: 2.0, 2021: 4.0, 2023: 6.5, 2024: 2.5}
    assert list(series.values["CL"]) == list(range(2020, 2026))
    assert [request.query["page"] for request in bank.requests] == ["1", "2", "3"]


async def test_a_failing_later_page_gives_no_half_series(bank):
    row = {"country": {"id": "PE"}, "date": "2024", "value": 1}
    bank.script = [Response([{"pages": 2}, [row]]), Response(status=500)]
    with pytest.raises(Problem, match="service_failed"):
        await trend("PE")


async def test_emissions_come_in_megatonnes(bank):
    series = await world_bank.history(places("PE"), "EN.GHG.CO2.MT.CE.AR5")
    assert series.values["PE"][2020] == 2_000_000


async def test_a_trend_gives_both_ends_the_change_a_chart_and_its_source(bank):
    answer = await trend("PE")
    assert answer.text == (
        "Inflation in Peru went from **2%** in 2020 to **2.5%** in 2024, up 0.5 percentage points."
    )
    assert "Peru" in answer.pictures[0].alt
    assert [(s.name, s.as_of) for s in answer.sources] == [("World Bank", "2026-10-08")]
    assert bank.requests[0].path == "/country/PER/indicator/FP.CPI.TOTL.ZG"


@pytest.mark.parametrize(
    ("field", "since", "until", "words"),
    [
        ("tourist_arrivals", 2020, 2021, "up 100%."),
        ("tourist_arrivals", 2024, 2021, "down 37.5%."),
        ("life_expectancy", 2020, 2023, "up 4.5 years."),
        ("gini", 2023, None, "down 4 points."),
        ("inflation", 2021, 2021, "Inflation in Peru was **4%** in 2021."),
        ("inflation", 1990, None, "I have no figure for 1990. The data runs from 2020 to 2024."),
        ("inflation", 2022, 2022, "I have no figure for Peru in 2022."),
        ("inflation", 2030, 2030, "from 2020 to 2024. Inflation in Peru was **2.5%** in 2024."),
        ("inflation", None, 1980, "in that period. The data runs from 2020 to 2024."),
    ],
)
async def test_years_and_changes_are_told_as_they_are(bank, field, since, until, words):
    assert words in (await trend("PE", field, since, until)).text


async def test_kosovo_has_its_own_code_and_taiwan_is_not_asked_for(bank):
    answer = await trend("XK TW PE", "life_expectancy")
    assert bank.requests[0].path.startswith("/country/PER;XKX/")
    assert "Kosovo was **1.6 years** in 2024. The data covers only 2024." in answer.text
    assert "no figures for: Taiwan." in answer.text
    assert bundled("TW", "life_expectancy") in answer.text


async def test_population_history_needs_no_request(bank):
    people = COUNTRIES["JP"].population_by_year
    answer = await trend("JP", "population", 1990)
    assert f"from **{people[1990]:,}** in 1990 to **{people[max(people)]:,}** in {max(people)}" in answer.text
    assert answer.pictures
    assert answer.sources
    assert bank.requests == []


async def test_too_many_lines_become_a_table_and_far_too_many_a_refusal():
    answer = await trend(" ".join(GROUPS["eu"].members), "population", 2000, 2020)
    assert answer.text.startswith("- The population of Germany")
    assert (answer.table.columns, len(answer.table.rows)) == (["Country", "2000", "2020"], 27)
    with pytest.raises(Problem, match="trend_countries"):
        await trend(ALL, "population")


async def test_a_field_with_no_series_gives_its_one_figure():
    answer = await trend("PE", "median_age", 1990)
    assert answer.text.startswith("I have no year-by-year figures")
    assert bundled("PE", "median_age") in answer.text


async def test_the_latest_figures_come_largest_first_and_share_one_download(bank):
    answer = await latest("PE CL TW")
    assert answer.text.startswith(
        "- Inflation in Chile was **3.9%** in 2025.\n- Inflation in Peru was **2.5%**"
    )
    assert "the years differ, from 2024 to 2025" in answer.text
    assert answer.text.endswith("The source has no figures for: Taiwan.")
    assert (await latest("HK")).text.endswith("**50%** in 2025.")
    assert len(bank.requests) == 2  # Its two pages.


async def test_a_ranking_drops_aggregates_territories_and_stale_figures(bank):
    answer = await ranking(limit=10)
    assert answer.text.startswith(
        "Inflation in Bolivia was **5.1%** in 2024, the highest figure in the world."
    )
    assert "- Bolivia: 5.1% (2024)\n- Chile: 3.9% (2025)\n- Peru: 2.5% (2024)\n" in answer.text
    assert "3 of 195" in answer.text
    assert "the years differ" in answer.text
    assert [row[1] for row in answer.table.rows] == ["Bolivia", "Chile", "Peru"]
    assert answer.pictures


async def test_a_ranking_can_be_upside_down_and_within_a_group(bank):
    answer = await ranking("PE CL BO", ascending=True, limit=1, scope="south_america")
    assert answer.text.startswith(
        "Inflation in Peru was **2.5%** in 2024, the lowest figure in South America."
    )
    assert "among these countries" in (await ranking("PE CL")).text


async def test_ties_share_a_rank_and_are_said(bank):
    bank.series = {
        (code, code): {2024: value} for code, value in {"PE": 9, "CL": 9, "BO": 1, "AR": 1}.items()
    }
    answer = await ranking()
    assert "Level with it: Peru." in answer.text
    assert "1 more country is level with the last one listed." in answer.text
    assert [row[0].number for row in answer.table.rows] == [1, 1, 3]


@pytest.mark.parametrize("fault", BANK_FAULTS)
async def test_a_failure_is_said_and_gives_the_bundled_figure_if_there_is_one(bank, configure, fault):
    response, key = BANK_FAULTS[fault]
    configure(ATLAS_WEB_TIMEOUT=0.1 if key == "service_slow" else 3)
    bank.script = [response]
    for ask in (trend, latest, ranking):
        answer = await ask("PE", "gdp")
        assert answer.text.startswith(LOCALES["en"].explain(Problem(key, service="World Bank")))
        assert bundled("PE", "gdp")[:-1] in answer.text
        assert answer.sources
        with pytest.raises(Problem, match=key):
            await ask("PE", "inflation")


async def test_nothing_is_sent_when_the_web_is_off(bank, configure):
    configure(ATLAS_WEB="off")
    assert (await trend("PE", "gdp")).text.startswith("Live data is turned off")
    assert bank.requests == []


@pytest.mark.parametrize("language", LOCALES)
async def test_every_figure_can_be_told_in_every_language(bank, language):
    for field in (key for key, field in FIELDS.items() if field.numeric):
        for ask in (trend, latest, ranking):
            answer = await ask("PE CL", field, language=language)
            assert "**" in answer.text
            assert LOCALES[language].name("PE") in answer.text
            assert answer.sources
