"""Continents, regions and organisations, with their members."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from atlas.facts.countries import COUNTRIES
from atlas.facts.records import DATA, UN_OBSERVERS
from atlas.facts.sources import SOURCES

Kind = Literal["continent", "region", "organisation"]

# Where the UN's lines differ from what many people expect.
NOTES = {
    "un": "un_observers",
    "europe": "europe",
    "asia": "asia",
    "northern_america": "northern_america",
    "sub_saharan_africa": "un_region",
    "northern_africa": "un_region",
    "eastern_africa": "un_region",
    "middle_africa": "un_region",
    "southern_africa": "un_region",
    "southern_asia": "un_region",
    "western_asia": "un_region",
    "eastern_europe": "un_region",
    "northern_europe": "un_region",
    "southern_europe": "un_region",
    "western_europe": "un_region",
}


@dataclass(frozen=True)
class Group:
    key: str
    kind: Kind
    members: tuple[str, ...]  # Country codes, territories included.
    as_of: str
    source: str  # A key of `sources.SOURCES`.
    note: str | None = None  # A key of the locales' `[notes]`.


def _implied() -> dict[str, Group]:
    """The groups that each country's own record places it in."""
    members: dict[tuple[str, Kind], list[str]] = defaultdict(list)
    for code, country in COUNTRIES.items():
        continent = country.continents[0]
        members[continent, "continent"].append(code)
        for region in (country.region, country.subregion):
            if region and region != continent:
                members[region, "region"].append(code)
        if continent == "africa" and country.subregion != "northern_africa":
            members["sub_saharan_africa", "region"].append(code)
        if country.sovereign and code not in UN_OBSERVERS:
            members["un", "organisation"].append(code)
    groups = {}
    for (key, kind), codes in sorted(members.items()):
        source = "un" if key == "un" else "un_m49"
        groups[key] = Group(key, kind, tuple(codes), SOURCES[source].as_of, source, NOTES.get(key))
    return groups


def _listed() -> dict[str, Group]:
    tables = tomllib.loads((DATA / "groups.toml").read_text(encoding="utf-8"))
    return {
        key: Group(key, members=tuple(table.pop("members").split()), **table) for key, table in tables.items()
    }


GROUPS = _implied() | _listed()
