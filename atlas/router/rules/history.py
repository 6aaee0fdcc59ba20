"""The rule for a figure in a given year, or over the years."""

from datetime import date

from atlas.facts.fields import FIELDS
from atlas.router.reading import Call
from atlas.router.rules.arguments import country_names, given, take_fields, take_years
from atlas.router.tags import Tags, require

FIRST_YEAR = 1960


def history(tags: Tags) -> list[Call]:
    places, keys, this_year = tags.take("place"), take_fields(tags), date.today().year
    require(places and tags.listed(places, "compare") and len(keys) == 1 and FIELDS[keys[0]].indicator)
    trend = tags.take("trend")
    since, until = _take_period(tags, bool(trend), this_year)
    require(trend or since or until or (tags.of("chart") and len(places) == 1))
    require(all(FIRST_YEAR <= year <= this_year for year in (since, until) if year is not None))
    tags.allow("past", "chart", "count", "compare", "between")
    tags.allow("how", when=trend)
    tags.allow("people", when=keys == ["population"])
    if keys == ["population"] and since and since == until and since >= this_year - 1:
        return [Call("get_countries_by_name", {"names": country_names(places), "fields": keys})]
    period = given(since=since, until=until)
    return [Call("get_history", {"names": country_names(places), "field": keys[0], **period})]


def _take_period(tags: Tags, trend: bool, this_year: int) -> tuple[int | None, int | None]:
    if last := tags.one("last"):  # "The last 20 years"
        count = tags.after(last)
        require(count.kind == "number" and tags.after(count).value == "years")
        tags.use(count, tags.after(count))
        return this_year - 1 - int(count.value), None
    years = take_years(tags)
    since, until = tags.take("since", "onward"), tags.take("until")
    require(len(years) <= 2 and (years or not (since or until)))
    if len(years) != 1:
        tags.use(*(tag for tag in tags.of("sign") if tag.value == "-"))
        return (years[0][1], years[1][1]) if years else (None, None)
    ((tag, year),) = years
    if since or "from" in tag.gap:
        tags.use(*(day for day in tags.of("day") if day.value == 0))
        return year, None
    if until:
        return None, year
    return (year - 1 if trend else year), year
