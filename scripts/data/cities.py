"""Capitals, largest cities and other well-known cities, from GeoNames."""

from collections import defaultdict
from functools import cache
from typing import Any

from atlas.facts.records import City
from atlas.text import fold
from scripts.data.corrections import CORRECTIONS
from scripts.data.packages import geonames, pypi_file

MOST_CITIES = 10


@cache
def places() -> dict[str, list[dict[str, Any]]]:
    """Each country's populated places, largest first."""
    by_country = defaultdict(list)
    for place in sorted(geonames("cities500").values(), key=lambda place: -place["population"]):
        by_country[place["countrycode"]].append(place)
    return by_country


@cache
def time_zones(code: str) -> list[str]:
    lines = pypi_file("tzdata", "tzdata/zoneinfo/zone.tab").read_text(encoding="utf-8").splitlines()
    zones = [line.split("\t")[2] for line in lines if line.startswith(code + "\t")]
    return list(CORRECTIONS["time_zones"].get(code, zones))


def _english_name(place: dict[str, Any]) -> str:
    return str(CORRECTIONS["city_names"].get(place["countrycode"], {}).get(place["name"], place["name"]))


def _find(code: str, name: str) -> dict[str, Any]:
    """The largest place of that name, or failing that the largest that is also known by it."""
    if added := CORRECTIONS["missing_cities"].get(code, {}).get(name):
        return {"timezone": None} | added
    for place in places()[code]:
        if fold(_english_name(place)) == fold(name):
            return place
    for place in places()[code]:
        if name in place["alternatenames"]:
            return place
    raise LookupError(f"GeoNames has no {name} in {code}")


def city(code: str, name: str) -> City:
    place, zones = _find(code, name), time_zones(code)
    return City(
        name=name,
        country=code,
        latitude=round(place["latitude"], 3),
        longitude=round(place["longitude"], 3),
        time_zone=place["timezone"] if place["timezone"] in zones else zones[0],
        population=place["population"],
        role=CORRECTIONS["roles"].get(code, {}).get(name),
    )


def largest(code: str) -> list[City]:
    names = [_english_name(place) for place in places()[code][:MOST_CITIES]]
    return [city(code, name) for name in dict.fromkeys(names)]
