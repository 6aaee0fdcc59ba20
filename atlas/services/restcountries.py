"""Current population and area from REST Countries v5, for an owner who has its key."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from cachetools import TTLCache
from pydantic import AliasPath, BaseModel, Field, FiniteFloat, TypeAdapter

from atlas.answers import Source
from atlas.facts.countries import Country, Figure
from atlas.facts.sources import SOURCES
from atlas.problems import Problem
from atlas.services.web import Service, deadline
from atlas.settings import per_settings, settings

NAME = "REST Countries"
SOURCE = "rest_countries"
PAGE_SIZE = 100  # The free plan's largest.
PAUSE_SECONDS = 900


class Record(BaseModel):
    code: str = Field("", validation_alias=AliasPath("codes", "alpha_2"))
    population: FiniteFloat | None = None
    area: FiniteFloat | None = Field(None, validation_alias=AliasPath("area", "kilometers"))


class Page(BaseModel):
    records: list[Record] = Field(validation_alias=AliasPath("data", "objects"))
    more: bool = Field(False, validation_alias=AliasPath("data", "meta", "more"))


_PAGE = TypeAdapter(Page)


@dataclass(frozen=True)
class Client:
    # The whole list is three pages, kept for a day: its terms allow three days, and 500 requests a month.
    service: Service = field(default_factory=lambda: Service(NAME, timedelta(days=1), "12/day", at_once=1))
    # After a failure it is left alone for a while, so that it slows one answer and not each.
    failures: TTLCache[str, bool] = field(default_factory=lambda: TTLCache(1, PAUSE_SECONDS))


client = per_settings(Client)


async def freshen(countries: list[Country]) -> list[Country]:
    """The countries with its figures laid over the bundled ones. Unchanged without a key, or if it fails."""
    key = settings().restcountries_api_key
    if not key or NAME in client().failures:
        return countries
    try:
        records = await _records(key.get_secret_value())
    except Problem:
        client().failures[NAME] = True
        return countries
    # Its figures carry no year, so the source carries the day.
    SOURCES[SOURCE] = Source(NAME, "https://restcountries.com/", str(date.today()))
    return [_overlay(c, records[c.code]) if c.code in records else c for c in countries]


async def _records(key: str) -> dict[str, Record]:
    records: list[Record] = []
    async with deadline(NAME):
        while True:
            query = {"response_fields": "codes,population,area", "limit": PAGE_SIZE, "offset": len(records)}
            page = await client().service.get(settings().restcountries_url, query, _PAGE, token=key)
            records += page.records
            if not (page.more and page.records):
                return {record.code: record for record in records}


def _overlay(country: Country, record: Record) -> Country:
    """A value that equals the bundled one is left as it is, with its year."""
    fresh = {
        key: Figure(value=value, source=SOURCE)
        for key, value in (("population", record.population), ("area", record.area))
        if value and value > 0 and not (key in country.figures and country.figures[key].value == value)
    }
    figures = country.figures | fresh
    if fresh and {"population", "area"} <= figures.keys():
        figures["density"] = Figure(value=figures["population"].value / figures["area"].value, source=SOURCE)
    return country.model_copy(update={"figures": figures})
