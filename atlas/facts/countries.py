"""The countries, territories and cities, as the build script wrote them."""

from atlas.facts.records import DATA, City, Country, Figure

__all__ = ["COUNTRIES", "DATA", "OTHER_CITIES", "City", "Country", "Figure"]


def _lines(name: str) -> list[bytes]:
    return (DATA / name).read_bytes().splitlines()


COUNTRIES = {country.code: country for country in map(Country.model_validate_json, _lines("countries.jsonl"))}

# Well known, but neither a capital nor among a country's largest.
OTHER_CITIES = [City.model_validate_json(line) for line in _lines("other_cities.jsonl")]
