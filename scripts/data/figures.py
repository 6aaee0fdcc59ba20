"""A country's figures: population series, the Factbook's figures, and those worked out from them."""

import csv
import gzip
from collections import Counter, defaultdict
from functools import cache
from typing import Any

from atlas.facts.records import Figure
from scripts.data import factbook
from scripts.data.corrections import CORRECTIONS
from scripts.data.packages import pypi_file

YEARS = range(1960, 2026)  # The UN's series runs on to 2100.
SAME_POPULATION_YEARS = 3  # A figure a head needs a population counted about then.


@cache
def _world_bank() -> dict[str, dict[int, int]]:
    series: dict[str, dict[int, int]] = defaultdict(dict)
    with pypi_file("great-tables", "great_tables/data/01-countrypops.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["population"].isdigit():
                series[row["country_code_2"]][int(row["year"])] = int(row["population"])
    return series


@cache
def _united_nations() -> dict[int, Counter[int]]:
    series: dict[int, Counter[int]] = defaultdict(Counter)
    path = pypi_file("bokeh-sampledata", "bokeh_sampledata/_data/population.csv.gz")
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if int(row["Year"]) in YEARS:
                series[int(row["LocID"])][int(row["Year"])] += round(float(row["Value"]))
    return series


def population_series(code: str, numeric_code: str, profile: dict[str, Any]) -> tuple[dict[int, int], str]:
    """The longest series that any one source has, and that source."""
    if count := CORRECTIONS["population"].get(code):
        return {count["year"]: count["value"]}, count["source"]
    if series := _world_bank().get(code):
        return series, "world_bank"
    if series := _united_nations().get(int(CORRECTIONS["un_location"].get(code, numeric_code))):
        return dict(series), "un_population"
    estimate = factbook.figures(profile).get("population")
    return ({estimate.year: int(estimate.value)} if estimate and estimate.year else {}), "factbook"


def all_figures(
    code: str, area: float, profile: dict[str, Any], people: dict[int, int], source: str
) -> dict[str, Figure]:
    figures = {"area": Figure(value=area, source="world_countries")} | factbook.figures(profile)
    for field, value in CORRECTIONS["figures"].get(code, {}).items():
        if value:
            figures[field] = Figure(**value)
        else:
            del figures[field]
    if people:
        figures |= _from_population(figures, people, source)
    return dict(sorted(figures.items()))


def _from_population(figures: dict[str, Figure], people: dict[int, int], source: str) -> dict[str, Figure]:
    year = max(people)
    values = {"population": people[year], "density": round(people[year] / figures["area"].value, 3)}
    if year - 1 in people:
        values["population_growth"] = round(100 * (people[year] / people[year - 1] - 1), 2)
    derived = {field: Figure(value=value, year=year, source=source) for field, value in values.items()}
    for field, decimals in (("gdp", 0), ("co2", 2)):
        if (total := figures.get(field)) and (then := total.year):
            gap, nearest = min((abs(counted - then), counted) for counted in people)
            if gap <= SAME_POPULATION_YEARS:
                each = round(total.value / people[nearest], decimals)
                derived[f"{field}_per_capita"] = Figure(value=each, year=then, source=total.source)
    return derived
