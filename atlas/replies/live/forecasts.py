"""The weather in a city."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date

from atlas.answers import Answer, Source
from atlas.facts.countries import City
from atlas.locales import Locale
from atlas.problems import Problem
from atlas.replies.values import city_name, paragraph
from atlas.services import open_meteo
from atlas.visit import Visit

# WMO weather codes, by the key that words them.
SKIES = {
    "clear": [0],
    "mostly_clear": [1],
    "partly_cloudy": [2],
    "overcast": [3],
    "fog": [45, 48],
    "drizzle": [51, 53, 55],
    "freezing_rain": [56, 57, 66, 67],
    "rain": [61, 63],
    "heavy_rain": [65],
    "snow": [71, 73, 75, 77],
    "showers": [80, 81, 82],
    "snow_showers": [85, 86],
    "thunderstorm": [95, 96, 99],
}


async def weather(visit: Visit, city: City, days_ahead: int = 0) -> Answer:
    """Days are counted on the city's own calendar."""
    if not 0 <= days_ahead <= open_meteo.MAX_DAYS_AHEAD:
        raise Problem("forecast_range", limit=open_meteo.MAX_DAYS_AHEAD)
    locale, forecast = visit.locale, await open_meteo.forecast(city)
    today = datetime.now(ZoneInfo(city.time_zone)).date()
    day = today + timedelta(days_ahead)
    place = {"city": city_name(locale, city), "country": locale.name(city.country)}
    outlook, now = _outlook(locale, forecast.daily, day), forecast.current
    if days_ahead == 0 and now and now.temperature_2m is not None:
        text = locale.say(
            "weather.now",
            **place,
            temperature=locale.say("weather.temperature", **_degrees(locale, now.temperature_2m)),
            sky=_sky(locale, now.weather_code),
            time=f"{now.time:%H:%M}",
            day=locale.date(now.time.date()),
        )
        text = paragraph(locale, [text, locale.say("weather.today", outlook=outlook) if outlook else ""])
    elif outlook:
        day_name = format_date(day, "full", locale=locale.cldr)
        text = locale.say("weather.day", **place, day=day_name, outlook=outlook)
    else:
        raise Problem("service_no_data", service=open_meteo.NAME)
    return Answer(text, sources=[Source(open_meteo.NAME, open_meteo.URL, str(today))])


def _outlook(locale: Locale, daily: open_meteo.Daily, day: date) -> str | None:
    low, high, code, chance = (
        dict(zip(daily.time, values, strict=False)).get(day)
        for values in (
            daily.temperature_2m_min,
            daily.temperature_2m_max,
            daily.weather_code,
            daily.precipitation_probability_max,
        )
    )
    if low is None or high is None:
        return None
    return (
        locale.say("weather.range", low=_degrees(locale, low), high=_degrees(locale, high))
        + _sky(locale, code)
        + ("" if chance is None else locale.say("weather.chance", chance=chance))
    )


def _degrees(locale: Locale, celsius: float) -> dict[str, str]:
    return {"c": locale.number(round(celsius)), "f": locale.number(round(celsius * 1.8 + 32))}


def _sky(locale: Locale, code: float | None) -> str:
    keys = (key for key, codes in SKIES.items() if code in codes)
    return "".join(locale.say("weather.sky", sky=locale.say(f"skies.{key}")) for key in keys)
