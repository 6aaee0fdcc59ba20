"""The day's exchange rates, which Frankfurter blends from central banks' figures."""

from datetime import date, timedelta
from decimal import Decimal

from pydantic import BaseModel, Field, TypeAdapter

from atlas.answers import Source
from atlas.services.web import Service
from atlas.settings import per_settings, settings

NAME = "Frankfurter"


class Rate(BaseModel):
    """What one unit of a currency buys of another."""

    day: date = Field(alias="date")
    rate: Decimal = Field(gt=1e-12, lt=1e12)


_RATE = TypeAdapter(Rate)


@per_settings
def service() -> Service:
    return Service(NAME, keep=timedelta(hours=1), rate="120/minute")


async def rate(base: str, quote: str) -> tuple[Rate, Source]:
    found = await service().get(f"{settings().frankfurter_url}/rate/{base}/{quote}", {}, _RATE)
    return found, Source(NAME, "https://frankfurter.dev/", str(found.day))
