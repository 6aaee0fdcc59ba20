"""A country's public holidays."""

import asyncio
from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_skeleton

from atlas.answers import Answer
from atlas.facts.countries import Country
from atlas.locales import Locale
from atlas.problems import Problem
from atlas.replies.values import paragraph, sentence
from atlas.services import holiday_calendar
from atlas.text import escape
from atlas.visit import Visit


async def public_holidays(visit: Visit, country: Country, year: int | None) -> Answer:
    """Those of one year, or without a year those of the coming twelve months, today included."""
    locale, place = visit.locale, visit.locale.noun(country.code)
    today = datetime.now(ZoneInfo(country.time_zones[0] if country.time_zones else "UTC")).date()
    years = [today.year, today.year + 1] if year is None else [year]
    calendar = await asyncio.to_thread(holiday_calendar.look_up, country.code, years, locale.code)
    if years[0] not in calendar.covered:
        first, last = calendar.covered[0], calendar.covered[-1]
        raise Problem("holiday_years", place=place, first=first, last=last)
    days = {day: names for day, names in calendar.days.items() if year or _within_a_year(day, today)}
    if not days:
        key = "holidays.none_in_year" if year else "holidays.none_coming"
        return Answer(sentence(locale, key, place=place, year=year), sources=[calendar.source])
    if year:
        opening = sentence(locale, "holidays.year", place=place, year=year, count=len(days))
    else:
        day = min(days)
        key = "holidays.today" if day == today else "holidays.next"
        when = format_date(day, "full", locale=locale.cldr)
        opening = sentence(locale, key, place=place, name=_names(locale, days[day]), day=when)
    lines = "\n".join(
        locale.say(
            "holidays.line",
            day=format_skeleton("yMMMEd", day, locale=locale.cldr),
            name=_names(locale, names),
        )
        for day, names in days.items()
    )
    notes = {
        "regional": calendar.has_regions,
        "incomplete": calendar.incomplete,
        "in_english": not calendar.language.startswith(locale.code),
    }
    closing = paragraph(locale, [locale.say(f"holidays.{key}") for key, applies in notes.items() if applies])
    return Answer(f"{opening}\n\n{lines}\n\n{closing}".strip(), sources=[calendar.source])


def _within_a_year(day: date, today: date) -> bool:
    return day >= today and (day.year - 1, day.month, day.day) < (today.year, today.month, today.day)


def _names(locale: Locale, names: list[str]) -> str:
    return escape(locale.join(names))
