"""Cities and countries as points on the globe: where they are, how far apart, and what their clocks say."""

from datetime import datetime
from math import asin, cos, radians, sin, sqrt

from babel.dates import format_skeleton

from atlas.answers import Answer
from atlas.facts import zones
from atlas.facts.countries import COUNTRIES, City, Country
from atlas.facts.fields import FIELDS
from atlas.facts.sources import SOURCES
from atlas.locales import Locale, Noun
from atlas.pictures import maps
from atlas.pictures.style import Heading
from atlas.problems import Problem
from atlas.replies import exhibits, facts, values
from atlas.replies.values import paragraph, sentence

EARTH_RADIUS_KM = 6371.0088
Place = Country | City


def _city(place: Place) -> City:
    """A country's capital stands for it."""
    if isinstance(place, City):
        return place
    if not (cities := place.capitals or place.cities):
        raise Problem("unknown_place", name=place.name)
    return cities[0]


def _name(locale: Locale, city: City) -> str:
    name, country = values.city_name(locale, city), locale.name(city.country)
    return values.with_aside(locale, name, country != name and country)


def _answer(locale: Locale, said: list[str], city: City, topic: str, source: str) -> Answer:
    return Answer(
        paragraph(locale, said),
        sources=[SOURCES[source]],
        suggestions=exhibits.suggestions(locale, COUNTRIES[city.country], [topic]),
    )


def where(locale: Locale, places: list[Place]) -> Answer:
    said, cities = [], list(map(_city, places))
    for city in cities:
        country = COUNTRIES[city.country]
        blanks: dict[str, str | Noun] = {
            "city": values.city_name(locale, city),
            "place": locale.noun(country.code),
        }
        if city.name in [capital.name for capital in country.capitals]:
            said.append(sentence(locale, "places.capital", count=len(country.capitals), **blanks))
            said += exhibits.notes(locale, [country], ["capital"])
        else:
            said.append(sentence(locale, "places.city", **blanks))
        said += facts.sentences(locale, country, [FIELDS["location"]])
    answer = _answer(locale, said, cities[0], "location", "geonames")
    answer.pictures = [maps.locator(locale, COUNTRIES[cities[0].country])]
    return answer


def kilometres(start: City, end: City) -> float:
    north, east = radians(end.latitude - start.latitude), radians(end.longitude - start.longitude)
    across = cos(radians(start.latitude)) * cos(radians(end.latitude)) * sin(east / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(sqrt(min(1, sin(north / 2) ** 2 + across)))


def distance(locale: Locale, places: list[Place], imperial: bool) -> Answer:
    if len(places) != 2:
        raise Problem("needs_two")
    start, end = cities = list(map(_city, places))
    unit, length = values.converted("km", kilometres(start, end), imperial)
    amount = locale.say(
        f"units.{unit}.amount", number=locale.number(round(length, -1 if length > 1000 else 0))
    )
    said = [
        sentence(locale, "places.distance", start=_name(locale, start), end=_name(locale, end), value=amount)
    ]
    if any(isinstance(place, Country) for place in places):
        said.append(locale.say("places.from_capital"))
    if start.country in COUNTRIES[end.country].borders and all(isinstance(p, Country) for p in places):
        said.append(locale.say("places.neighbours"))
    answer = _answer(locale, said, end, "distance", "geonames")
    ends = [(values.city_name(locale, city), city.latitude, city.longitude) for city in cities]
    answer.pictures = [
        maps.route(locale, Heading(f"{ends[0][0]} – {ends[1][0]}", amount, source="GeoNames"), *ends)
    ]
    return answer


def _clock(locale: Locale, city: City, moment: datetime) -> str:
    return sentence(
        locale,
        "time.now",
        city=_name(locale, city),
        time=f"{moment:%H:%M}",
        day=format_skeleton("yMMMMEEEEd", moment.replace(tzinfo=None), locale=locale.cldr),
        offset=zones.offset_name(zones.minutes_ahead(moment)),
    )


def _gap(locale: Locale, first: City, second: City) -> str:
    minutes = zones.minutes_ahead(zones.now(first.time_zone)) - zones.minutes_ahead(
        zones.now(second.time_zone)
    )
    ahead, behind = (first, second) if minutes >= 0 else (second, first)
    hours = abs(minutes) / 60
    return sentence(
        locale,
        "time.ahead" if minutes else "time.same",
        ahead=_name(locale, ahead),
        behind=_name(locale, behind),
        hours=locale.number(hours, 2),
        count=hours,
    )


def _other_zones(locale: Locale, place: Place) -> str:
    if isinstance(place, City) or len(offsets := zones.offsets(place)) < 2:
        return ""
    return sentence(locale, "time.span", place=locale.noun(place.code), west=offsets[0], east=offsets[-1])


def time(locale: Locale, places: list[Place]) -> Answer:
    cities = list(map(_city, places))
    said = [_gap(locale, *cities)] if len(cities) == 2 else []
    said += [_clock(locale, city, zones.now(city.time_zone)) for city in cities]
    return _answer(locale, said + [_other_zones(locale, p) for p in places], cities[0], "time", "iana")


def time_zone(locale: Locale, places: list[Place]) -> Answer:
    cities = list(map(_city, places))
    said = [facts.clock_rules(locale, _name(locale, city), city.time_zone) for city in cities]
    return _answer(locale, said + [_other_zones(locale, p) for p in places], cities[0], "time", "iana")


def measure(locale: Locale, places: list[Place], what: str, imperial: bool) -> Answer:
    if what == "distance":
        return distance(locale, places, imperial)
    return {"time": time, "time_zone": time_zone, "location": where}[what](locale, places)
