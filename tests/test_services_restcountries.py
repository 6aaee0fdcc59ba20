import asyncio
import logging

import pytest

from atlas.facts.countries import COUNTRIES
from atlas.facts.sources import SOURCES
from atlas.services.restcountries import SOURCE, freshen
from tests.standins.faults import FAULTS
from tests.standins.live import RestCountries
from tests.standins.server import Response

PERU = COUNTRIES["PE"]
REPLIES = {name: response for name, (response, _) in FAULTS.items()} | {
    "retired": Response({"success": False, "data": None, "errors": [{"message": "Deprecated."}]}),
    "quota": Response({"errors": [{"message": f"{RestCountries.key} is over its quota."}]}, 403),
    "empty": Response({"data": {"objects": [], "meta": {"total": 0, "more": True}}}),
}


@pytest.fixture
def service(configure):
    with RestCountries() as standin:
        configure(**standin.environment)
        yield standin
    SOURCES.pop(SOURCE, None)


async def test_fresh_figures_are_laid_over_a_copy_and_credited(service):
    peru, chile, japan = await freshen([PERU, COUNTRIES["CL"], COUNTRIES["JP"]])
    assert [peru.figures[key].value for key in ("population", "area", "density")] == [36e6, 1.2e6, 30]
    assert SOURCES[peru.figures["population"].source].url == "https://restcountries.com/"
    assert peru.figures["gdp"] == PERU.figures["gdp"]
    assert COUNTRIES["PE"].figures["population"].value != 36e6
    assert [chile, japan] == [COUNTRIES["CL"], COUNTRIES["JP"]]


async def test_a_crowd_costs_three_requests(service):
    await asyncio.gather(*(freshen([country]) for country in list(COUNTRIES.values())[:30]))
    assert [request.query["offset"] for request in service.requests] == ["0", "100", "200"]


async def test_endless_pages_stop_at_the_days_quota(service):
    service.script = [Response({"data": {"objects": [{}], "meta": {"more": True}}})]
    assert await freshen([PERU]) == [PERU]
    assert len(service.requests) == 12


@pytest.mark.parametrize("reply", REPLIES)
async def test_a_failure_changes_nothing_leaks_no_key_and_is_not_repeated(service, configure, caplog, reply):
    caplog.set_level(logging.DEBUG)
    configure(ATLAS_WEB_TIMEOUT=0.3)
    service.script = [REPLIES[reply]]
    assert await freshen([PERU]) == [PERU]
    service.script = []
    assert await freshen([PERU]) == [PERU]
    assert service.key not in caplog.text


@pytest.mark.parametrize("variables", [{"RESTCOUNTRIES_API_KEY": ""}, {"ATLAS_WEB": "off"}])
async def test_nothing_is_sent_without_a_key_or_with_the_web_off(service, configure, variables):
    configure(**variables)
    assert await freshen([PERU]) == [PERU]
    assert service.requests == []
