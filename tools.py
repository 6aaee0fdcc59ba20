"""Every tool that a model can call. To add one, write a typed function under `@tool` here.

A tool's signature and docstring are its schema. It returns an `Answer`: the text goes to the model, and
the whole of it, with table, pictures and sources, goes to the page.
"""

import asyncio
from collections.abc import Awaitable, Callable
from decimal import Decimal
from inspect import Parameter, signature
from typing import Annotated, Any, Literal

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel, Field, create_model

from atlas import arithmetic, reference
from atlas.answers import Answer
from atlas.facts import names as known
from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.facts.queries import FieldKey, Query, field_named
from atlas.problems import Problem
from atlas.replies import facts, geography, live, lookup, portrait
from atlas.router.reading import Reading
from atlas.services import search
from atlas.settings import settings
from atlas.visit import Visit

TOOLS: dict[str, BaseTool] = {}
FREE_TOOLS: dict[str, BaseTool] = {}  # These cost the owner nothing, and are served over MCP too.

Work = Callable[..., Awaitable[Answer]]
Names = Annotated[
    list[str], Field(description="Countries", min_length=1, max_length=settings().max_countries)
]
Year = Annotated[int, Field(ge=1900, le=2100)]


def tool(
    *, free: bool = False, ends_turn: bool = False, schema: type[BaseModel] | None = None
) -> Callable[[Work], Work]:
    """Register a function whose first argument is the `Visit`, which no model can see or set."""

    def register(work: Work) -> Work:
        async def run(config: RunnableConfig, **arguments: Any) -> tuple[str, Answer]:
            answer = await work(Visit.of(config), **arguments)
            return answer.text, answer

        _, *parameters = signature(work).parameters.values()
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is Parameter.empty else p.default) for p in parameters
        }
        TOOLS[work.__name__] = StructuredTool(
            name=work.__name__,
            description=work.__doc__ or "",
            args_schema=schema or create_model(work.__name__, **fields),
            coroutine=run,
            response_format="content_and_artifact",
            return_direct=ends_turn,
        )
        if free:
            FREE_TOOLS[work.__name__] = TOOLS[work.__name__]
        return work

    return register


@tool(free=True)
async def get_countries_by_name(
    visit: Visit,
    names: Names,
    fields: Annotated[list[FieldKey], Field(description="Empty for a profile. location shows a map")] = [],  # noqa: B006
    imperial: bool = False,
) -> Answer:
    """Current facts and figures about named countries."""
    return await lookup.by_name(visit, known.all_countries(names), fields, imperial)


@tool(free=True, schema=Query)
async def query_countries(visit: Visit, **query: Any) -> Answer:
    """Filter, rank, count, total or compare over all countries, by get_countries_by_name's fields."""
    return await lookup.by_query(visit, Query(**query))


@tool(free=True)
async def measure_places(
    visit: Visit,
    places: Annotated[list[str], Field(description="Cities or countries", min_length=1, max_length=10)],
    measure: Literal["distance", "time", "time_zone", "location"],
    imperial: bool = False,
) -> Answer:
    """The distance between two places, their local time and time difference, or a city's country."""
    return geography.measure(visit.locale, [known.place(name) for name in places], measure, imperial)


@tool(free=True)
async def get_history(
    visit: Visit,
    names: Annotated[list[str], Field(description="Countries", min_length=1, max_length=12)],
    field: Annotated[str, Field(description="A numeric field of get_countries_by_name")],
    since: Year | None = None,
    until: Year | None = None,
) -> Answer:
    """A figure over time, from 1960 on. For one year, give it as both since and until."""
    return await live.trend(visit, known.all_countries(names), field_named(field), since, until)


@tool(free=True)
async def look_up_reference(
    visit: Visit, country: str, question: Annotated[str, Field(max_length=2000)]
) -> Answer:
    """The World Factbook on a country's history, government, people, land or economy."""
    if passage := await reference.find(known.country(country), question, visit.locale):
        return passage
    raise Problem("no_passage")


@tool()
async def convert_currency(
    visit: Visit,
    source: Annotated[str, Field(description="ISO code")],
    target: Annotated[str, Field(description="ISO code")],
    amount: Annotated[float, Field(gt=0, lt=1e18)] = 1,
) -> Answer:
    """Convert money at the latest exchange rate."""
    return await live.conversion(
        visit, Decimal(f"{amount:.15g}"), known.currencies(source)[0], known.currencies(target)[0]
    )


@tool()
async def get_weather(visit: Visit, place: str, days_ahead: Annotated[int, Field(ge=0, le=15)] = 0) -> Answer:
    """The weather in a large city, or in a country's capital."""
    return await live.weather(visit, known.city(place), days_ahead)


@tool(free=True)
async def get_holidays(visit: Visit, country: str, year: Year | None = None) -> Answer:
    """A country's public holidays, in a year or from today on."""
    return await live.public_holidays(visit, known.country(country), year)


@tool(ends_turn=True)
async def countries_image_generator(
    visit: Visit,
    country: str,
    scene: Annotated[str | None, Field(description="Only if the user names one")] = None,
) -> Answer:
    """Show the user a generated picture of a country."""
    return await portrait.portrait(visit, known.country(country), scene)


@tool()
async def web_search(visit: Visit, query: Annotated[str, Field(description="Must stand alone")]) -> Answer:
    """Search the web, for what the other tools do not cover."""
    return await search.search(query, visit)


@tool(free=True)
async def calculate(
    visit: Visit, expression: Annotated[str, Field(description="Such as (2 + 3) * 4 ** 2")]
) -> Answer:
    """Exact arithmetic on numbers."""
    return arithmetic.calculate(visit.locale, expression)


async def gather_evidence(reading: Reading, visit: Visit) -> list[Answer]:
    """What a model would most likely look up, found before it is asked, so that one call is enough."""
    countries = [COUNTRIES[code] for code in reading.countries[:3]]
    fields = [FIELDS[key] for key in reading.fields if FIELDS[key].kind != "live"]
    found = [facts.describe(visit.locale, countries, fields)] if countries and fields else []
    if reading.kind != "open":
        return found
    lookups = (reference.evidence(country, reading.gist, visit.locale) for country in countries[:2])
    passages = [passage for some in await asyncio.gather(*lookups) for passage in some]
    if not (passages and reading.on_topic) and (hits := await search.quick_search(reading.standalone, visit)):
        found.append(hits)
    return found + passages
