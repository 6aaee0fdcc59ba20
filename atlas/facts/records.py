"""The shape of the bundled facts, shared by the script that writes them and the modules that read them."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

DATA = Path(__file__).parent / "data"
UN_OBSERVERS = ("PS", "VA")
RIVAL_SHARE = 0.25  # A namesake with this share of a city's people could be the one that is meant.


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Figure(Record):
    value: float
    year: int | None = None
    source: str  # A key of `sources.SOURCES`.


class City(Record):
    name: str  # In English; locale files translate it.
    country: str
    latitude: float
    longitude: float
    time_zone: str
    population: int
    role: str | None = None  # Where a country has several capitals; a key of the locales' `[roles]`.

    @property
    def point(self) -> tuple[float, float]:
        return self.latitude, self.longitude


class Country(Record):
    code: str  # ISO 3166-1 alpha-2
    code3: str
    numeric_code: str | None
    name: str
    official_name: str
    native_names: list[str]
    sovereign: bool  # The UN's members and its two observer states.
    part_of: str | None
    capitals: list[City]
    cities: list[City]  # The largest, in order, with no gaps.
    continents: list[str]  # Group keys. It is counted in the first.
    region: str  # A group key, after UN M49.
    subregion: str | None
    borders: list[str]
    landlocked: bool
    latitude: float
    longitude: float
    time_zones: list[str]  # The capital's comes first.
    calling_codes: list[str]
    domains: list[str]
    currencies: list[str]  # ISO 4217
    languages: list[str]  # CLDR codes. Official in law or in practice.
    demonym: str | None
    driving_side: Literal["left", "right"] | None
    highest_point: str | None
    figures: dict[str, Figure]
    population_by_year: dict[int, int]
    notes: dict[str, str]  # Field key -> a key of the locales' `[notes]`.

    @property
    def whereabouts(self) -> str:
        """The group by which people would place it. Few know "Northern America"."""
        return self.continents[0] if self.subregion in (None, "northern_america") else self.subregion

    @property
    def flag(self) -> str:
        return "".join(chr(ord(letter) - ord("A") + 0x1F1E6) for letter in self.code)
