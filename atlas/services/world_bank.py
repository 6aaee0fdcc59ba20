"""Yearly indicators from the World Bank's API."""

from dataclasses import dataclass
from datetime import date, timedelta

from pydantic import AliasPath, BaseModel, Field, FiniteFloat, TypeAdapter

from atlas.answers import Source
from atlas.facts.countries import COUNTRIES, Country
from atlas.services.web import Service, deadline
from atlas.settings import per_settings, settings

NAME = "World Bank"
ROWS_A_PAGE = 2_000
# Places that it has no code for. One of them can fail the request for all the others.
UNLISTED = {
    *("AI", "AQ", "AX", "BL", "BQ", "BV", "CC", "CK", "CX", "EH", "FK", "GF", "GG", "GP", "GS", "HM", "IO"),
    *("JE", "MQ", "MS", "NF", "NU", "PM", "PN", "RE", "SH", "SJ", "TF", "TK", "TW", "UM", "VA", "WF", "YT"),
}
OWN_CODES = {"XK": "XKX"}
# Indicators that are published in millions of our unit.
SCALES = {"EN.GHG.CO2.MT.CE.AR5": 1e6}


class Paging(BaseModel):
    pages: int
    lastupdated: date | None = None


class Row(BaseModel):
    code: str = Field(validation_alias=AliasPath("country", "id"))
    year: int = Field(validation_alias="date")
    value: FiniteFloat | None


# An error comes with a 200, as a list of one, and fails here.
_PAGE = TypeAdapter(tuple[Paging, list[Row] | None])


@dataclass(frozen=True)
class Series:
    values: dict[str, dict[int, float]]  # By country code, then by year in order. Gaps are left out.
    source: Source


@per_settings
def service() -> Service:
    return Service(NAME, keep=timedelta(hours=12), rate="120/minute")


async def history(countries: list[Country], indicator: str) -> Series:
    """Every year's value for these countries."""
    codes = sorted(OWN_CODES.get(c.code, c.code3) for c in countries if c.code not in UNLISTED)
    return await _series(";".join(codes), indicator) if codes else Series({}, _source(indicator, None))


async def newest(indicator: str) -> Series:
    """Each country's last value. One reply, kept, serves every later question about the indicator."""
    return await _series("all", indicator, mrnev=1)


async def _series(codes: str, indicator: str, **query: int) -> Series:
    url = f"{settings().world_bank_url}/country/{codes}/indicator/{indicator}"
    rows: list[Row] = []
    page = pages = 1
    async with deadline(NAME):
        while page <= pages:
            paging, more = await service().get(
                url, {"format": "json", "per_page": ROWS_A_PAGE, "page": page, **query}, _PAGE
            )
            rows += more or []
            page, pages = page + 1, paging.pages if more else 0
    values: dict[str, dict[int, float]] = {}
    for row in sorted(rows, key=lambda row: row.year):
        if row.value is not None and row.code in COUNTRIES:  # The rest are aggregates, such as the world.
            values.setdefault(row.code, {})[row.year] = row.value * SCALES.get(indicator, 1)
    return Series(values, _source(indicator, paging.lastupdated))


def _source(indicator: str, updated: date | None) -> Source:
    return Source(NAME, f"https://data.worldbank.org/indicator/{indicator}", str(updated or ""))
