"""Rebuild atlas/facts/data from the pinned packages: `python -m scripts.build_data`."""

from collections.abc import Iterable
from datetime import date
from typing import Any

import phonenumbers
from babel.languages import get_official_languages
from babel.numbers import get_territory_currencies
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from atlas.facts.records import DATA, UN_OBSERVERS, Country, Record
from atlas.phrases import words
from scripts.data import cities, factbook, figures
from scripts.data.corrections import CORRECTIONS
from scripts.data.packages import npm_json

AS_OF = date(2027, 1, 1)
REGIONS = {"002": "africa", "019": "americas", "142": "asia", "150": "europe", "009": "oceania"}
SUBREGIONS = {
    "005": "south_america",
    "011": "western_africa",
    "013": "central_america",
    "014": "eastern_africa",
    "015": "northern_africa",
    "017": "middle_africa",
    "018": "southern_africa",
    "021": "northern_america",
    "029": "caribbean",
    "030": "eastern_asia",
    "034": "southern_asia",
    "035": "south_eastern_asia",
    "039": "southern_europe",
    "053": "australia_new_zealand",
    "054": "melanesia",
    "057": "micronesia",
    "061": "polynesia",
    "143": "central_asia",
    "145": "western_asia",
    "151": "eastern_europe",
    "154": "northern_europe",
    "155": "western_europe",
}

WORLD = {row["cca3"]: row for row in npm_json("world-countries@5.1.0", "countries.json")}
CODER = {
    feature["properties"].get("iso1A2"): feature["properties"]
    for feature in npm_json("@rapideditor/country-coder@6.0.0", "src/data/borders.json")["features"]
}
_containment = npm_json("cldr-core@49.0.0", "supplemental/territoryContainment.json")["supplemental"]
CONTAINS = {key: group["_contains"] for key, group in _containment["territoryContainment"].items()}


def whereabouts(code: str) -> dict[str, Any]:
    if code in CORRECTIONS["antarctic"]["codes"]:
        return {"continents": ["antarctica"], "region": "antarctica", "subregion": None}
    m49 = next(m49 for m49 in SUBREGIONS if code in CONTAINS[m49])
    region = next(key for parent, key in REGIONS.items() if m49 in CONTAINS[parent])
    american = "south_america" if SUBREGIONS[m49] == "south_america" else "north_america"
    continent = american if region == "americas" else region
    return {"continents": [continent], "region": region, "subregion": SUBREGIONS[m49]}


def calling_codes(code: str, row: dict[str, Any]) -> list[str]:
    number = phonenumbers.country_code_for_region(code)
    if number == 1 and code not in ("US", "CA"):
        return [f"+1-{area}" for area in row["idd"]["suffixes"]]
    return [f"+{number}"] if number else []


def from_packages(code: str, row: dict[str, Any], profile: dict[str, Any]) -> dict[str, Any]:
    languages = [tag.split("_")[0] for tag in get_official_languages(code, de_facto=True)]
    return whereabouts(code) | {
        "code": code,
        "code3": row["cca3"],
        "numeric_code": row["ccn3"] or None,
        "name": row["name"]["common"],
        "official_name": row["name"]["official"],
        "native_names": list(dict.fromkeys(name["common"] for name in row["name"]["native"].values())),
        "sovereign": code in (*CONTAINS["UN"], *UN_OBSERVERS),
        "part_of": CODER[code].get("country"),
        "capitals": row["capital"],
        "borders": sorted(WORLD[neighbour]["cca2"] for neighbour in row["borders"]),
        "landlocked": row["landlocked"],
        "latitude": round(row["latlng"][0], 3),
        "longitude": round(row["latlng"][1], 3),
        "calling_codes": calling_codes(code, row),
        "domains": [domain for domain in row["tld"] if domain.isascii()],
        "currencies": get_territory_currencies(code, AS_OF),
        "languages": list(dict.fromkeys(languages)),
        "demonym": row["demonyms"]["eng"]["m"] or None,
        "driving_side": CODER[code].get("driveSide", "right"),
        "highest_point": factbook.summit_name(profile),
        "notes": {},
    }


def build_country(row: dict[str, Any]) -> Country:
    code = row["cca2"]
    profile = factbook.read_profile(code)
    facts = from_packages(code, row, profile)
    for field in facts.keys() & CORRECTIONS.keys():
        value = CORRECTIONS[field].get(code, facts[field])
        facts[field] = None if value == "" else value  # TOML has no null.
    capitals = [cities.city(code, name) for name in facts.pop("capitals")]
    people, source = figures.population_series(code, row["ccn3"], profile)
    return Country(
        **facts,
        capitals=capitals,
        cities=cities.largest(code, max(people.values(), default=0)),
        time_zones=list(dict.fromkeys([city.time_zone for city in capitals] + cities.time_zones(code))),
        figures=figures.all_figures(code, row["area"], profile, people, source),
        population_by_year=people,
    )


def lookalikes(countries: list[Country]) -> list[str]:
    names = {word for country in countries for word in words(country.name)}
    real = cities.town_names() | set(words(CORRECTIONS["lookalikes"]["names"]))
    distance = DamerauLevenshtein.distance
    return sorted(
        word
        for word in real - names
        if word.isalpha()
        and len(word) > 4
        and process.extractOne(word, names, scorer=distance, score_cutoff=2)
    )


def write(name: str, lines: Iterable[str]) -> None:
    (DATA / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def as_json(record: Record) -> str:
    return record.model_dump_json(exclude_defaults=True)


def main() -> None:
    countries = sorted(map(build_country, WORLD.values()), key=lambda country: country.code)
    write("countries.jsonl", map(as_json, countries))
    write("other_cities.jsonl", map(as_json, cities.others(countries)))
    write("lookalikes.txt", lookalikes(countries))


if __name__ == "__main__":
    main()
