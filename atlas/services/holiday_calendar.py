"""Public holidays, worked out offline by the `holidays` package."""

import warnings
from dataclasses import dataclass
from datetime import date
from threading import Lock

from atlas.answers import Source

# Further on, the package's tables of lunar feasts start to run out, and it leaves those feasts out unsaid.
MAX_YEARS_AHEAD = 5
URL = "https://github.com/vacanza/holidays"

_one_at_a_time = Lock()  # Catching warnings is process-wide.


@dataclass(frozen=True)
class Calendar:
    days: dict[date, list[str]]  # In order. Feasts can share a day.
    covered: range  # Of years.
    language: str
    has_regions: bool
    incomplete: bool
    source: Source


def look_up(code: str, years: list[int], language: str) -> Calendar:
    """The nationwide holidays, named in the language if the package has it, else in English."""
    import holidays  # Too slow for start-up.

    with _one_at_a_time, warnings.catch_warnings(record=True) as doubts:
        warnings.filterwarnings("always", module="holidays")
        rules = holidays.country_holidays(code)
        covered = range(rules.start_year, min(rules.end_year, date.today().year + MAX_YEARS_AHEAD) + 1)
        offered = [rules.default_language or "en_US", *rules.supported_languages]
        chosen = next((name for name in offered if name.split("_")[0] == language), "en_US")
        found = holidays.country_holidays(code, years=[y for y in years if y in covered], language=chosen)
    return Calendar(
        days={day: found.get_list(day) for day in sorted(found) if day.year in years},
        covered=covered,
        language=chosen,
        has_regions=bool(rules.subdivisions),
        incomplete=any("holidays" in doubt.filename for doubt in doubts),
        source=Source(f"holidays {holidays.__version__}", URL),
    )
