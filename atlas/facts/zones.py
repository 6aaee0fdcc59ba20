"""Clocks: the offsets from UTC that are in force now."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from atlas.facts.countries import Country


def now(zone: str) -> datetime:
    return datetime.now(ZoneInfo(zone))


def minutes_ahead(moment: datetime) -> int:
    return round(offset.total_seconds() / 60) if (offset := moment.utcoffset()) else 0


def offset_name(minutes: int) -> str:
    hours, rest = divmod(abs(minutes), 60)
    return f"UTC{'-' if minutes < 0 else '+'}{hours}" + (f":{rest:02}" if rest else "")


def standard_minutes(zone: str) -> int:
    """The winter offset. `dst()` will not do, since Ireland's is negative in winter."""
    today = now(zone)
    return min(minutes_ahead(today.replace(month=month, day=1)) for month in (1, 7))


def yearly_range(zone: str) -> tuple[int, int]:
    """The least and the most in the coming year. Weekly, since Morocco's clocks change for Ramadan."""
    today = now(zone)
    minutes = [minutes_ahead(today + timedelta(weeks=week)) for week in range(53)]
    return min(minutes), max(minutes)


def offsets(country: Country) -> list[str]:
    """Its standard times, from west to east."""
    return [offset_name(minutes) for minutes in sorted(set(map(standard_minutes, country.time_zones)))]
