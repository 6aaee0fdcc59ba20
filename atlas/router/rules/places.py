"""The rules for what a place looks like, where it is, and its clocks, skies and holidays."""

from atlas.router.reading import Call
from atlas.router.rules.arguments import (
    country_name,
    country_names,
    given,
    place_name,
    take_units,
    take_years,
)
from atlas.router.tags import Tag, Tags, need, require

MOST_AT_ONCE = 4


def picture(tags: Tags) -> list[Call]:
    require(tags.take("picture") and "wh" not in tags.small)
    tags.allow("about")
    named = country_names(tags.take("place"))
    require(len(named) == 1)  # Each picture may cost money.
    return [Call("countries_image_generator", {"country": named[0]})]


def profile(tags: Tags) -> list[Call]:
    places = tags.take("place")
    about = tags.take("about")
    plain = {"the", "polite", "hello", "thanks", "and", "comma", "else", "wh", "be", "opener"}
    require(places and tags.listed(places) and not tags.yes_no)
    require(
        tags.small <= plain
        or (about and tags.small <= plain | {"of", "from", "to", "own", "a", "in", "several"})
    )
    return [Call("get_countries_by_name", {"names": country_names(places), "fields": []})]


def _spots(tags: Tags) -> list[Tag]:
    spots = tags.take("place", "city", "heartland")
    require(0 < len(spots) <= MOST_AT_ONCE)
    return spots


def _measure(spots: list[Tag], measure: str, **more: object) -> list[Call]:
    return [Call("measure_places", {"places": list(map(place_name, spots)), "measure": measure, **more})]


def distance(tags: Tags) -> list[Call]:
    counted = tags.take("count")
    require(tags.take("distance") or (counted and tags.of("unit") and tags.small & {"from", "to"}))
    tags.allow("between", "extent", "length", "size")
    spots = _spots(tags)
    require(len(spots) == 2)
    require(spots[1].gap - {"comma", "in"} or tags.after(spots[0]) is not spots[1])
    return _measure(spots, "distance", **take_units(tags, {"km"}))


def clock(tags: Tags) -> list[Call]:
    gap, asked = tags.take("time_gap"), tags.take("time")
    require(gap or asked)
    spots = _spots(tags)
    if gap:
        require(len(spots) == 2)
        tags.allow("between", "count", "compare", "than", "distance")
    else:
        journey = tags.small & {"from", "to"} and "in" not in spots[0].gap  # "Time from Rome to Paris"
        require(tags.listed(spots) and not journey and not tags.small & {"a", "called"})
    tags.use(*(tag for tag in tags.of("day") if tag.value == 0))
    return _measure(spots, "time")


def city_facts(tags: Tags) -> list[Call]:
    cities = tags.take("city")
    require(0 < len(cities) <= MOST_AT_ONCE and tags.listed(cities) and not tags.yes_no)
    if tags.take_field("time_zones"):
        return _measure(cities, "time_zone")
    asked = tags.take("where", "map") + tags.take_field("location", "continent")
    noun = tags.one("country")
    require((asked and not noun) or (noun and not noun.plural and "wh" in tags.small))
    return _measure(cities, "location")


def weather(tags: Tags) -> list[Call]:
    require(tags.take("weather") and not tags.yes_no)
    spots, day = _spots(tags), tags.one("day")
    tags.allow("how")
    # Without a day, what a country's weather is like means its climate.
    require(day or "now" in tags.small or "like" not in tags.small or spots[0].kind == "city")
    require(tags.listed(spots))
    ahead = given(days_ahead=day.value if day else 0)
    return [Call("get_weather", {"place": place_name(spot), **ahead}) for spot in spots]


def holidays(tags: Tags) -> list[Call]:
    require(tags.take("holidays") and not tags.yes_no and tags.small & {"to", "in"} != {"to"})  # A trip.
    place, years = need(tags.one("place")), take_years(tags)
    require(len(years) <= 1 and all(1900 <= year <= 2100 for _, year in years))
    tags.allow("next", "when")
    tags.allow("count", "past", when=years)
    return [Call("get_holidays", {"country": country_name(place), **given(year=years and years[0][1])})]
