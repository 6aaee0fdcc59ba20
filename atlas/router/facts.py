"""The rules for fields of named countries: as they are now, and over the years."""

from datetime import date

from atlas.facts.countries import COUNTRIES
from atlas.facts.fields import FIELDS
from atlas.facts.groups import GROUPS
from atlas.facts.names import WORLD
from atlas.router.arguments import FIRST_YEAR, country_names, drop_present, given, take_units, take_years, units_of
from atlas.router.reading import Call
from atlas.router.tags import Tag, Tags, require

WHEREABOUTS = {"location", "continent", "region", "subregion", "time_zones", "memberships", "status"}
HABITS = {"languages", "currency", "driving_side"}  # What people there do.
SPOTS = {"capital", "largest_cities", "highest_point", "location", "coordinates"}
COUNTED = {"borders", "languages", "time_zones", "capital", "calling_code", "code"}


def take_fields(tags: Tags) -> list[str]:
    """Several fields must make a list: "the area of the capital" is not two questions."""
    firsts: dict[str, Tag] = {}
    for tag in tags.take("field"):
        require(tag.value not in firsts or tag.value in HABITS or not tag.gap & {"of"})
        firsts.setdefault(tag.value, tag)
    require(tags.listed(list(firsts.values()), "comma"))
    return list(firsts)


def take_size(tags: Tags, keys: list[str]) -> list[str]:
    """ "How big" is the area, unless it is asked of another figure."""
    sizes, fields = tags.take("size"), [tag for tag in tags.all if tag.kind == "field"]
    if sizes and not keys:
        return ["area"]
    if sizes and "area" not in keys and tags.listed(sorted([sizes[0], fields[0]], key=tags.all.index), "comma"):
        return [*keys, "area"]
    require(not (sizes or tags.take("extent")) or (keys and all(FIELDS[key].numeric for key in keys)))
    tags.take("extent")
    return keys


def facts(tags: Tags) -> list[Call]:
    places = tags.take("place", "part", "heartland")
    require(places and tags.listed(places))
    drop_present(tags)
    _drop_containing_group(tags, places)
    keys = _asked(tags, places)
    _drop_what_the_fields_explain(tags, keys, places)
    _refuse_other_senses(tags, keys, places)
    arguments = {"names": country_names(places), "fields": keys, **take_units(tags, units_of(keys))}
    return [Call("get_countries_by_name", arguments)]


def _drop_containing_group(tags: Tags, places: list[Tag]) -> None:
    """As in "Guyana, South America" and "where in Africa is Chad"."""
    for group in tags.of("group"):
        key = group.value[0]
        inside = key == WORLD or all(code in GROUPS[key].members for tag in places for code in tag.value)
        trails = tags.before(group) in places and group.gap <= {"in", "comma", "the", "verb"}
        if inside and not tags.yes_no and "borders" not in [tag.value for tag in tags.of("field")]:
            tags.use(*[group] * (trails or tags.before(group).kind == "where"))


def _asked(tags: Tags, places: list[Tag]) -> list[str]:
    if tags.one("town") and not any(tag.is_field("capital", "largest_cities") for tag in tags.left):
        degree = tags.one("up")  # "Which city in Peru has the most people?"
        require(degree and (tags.take_field("population") or degree.value == "size") and not tags.of("field"))
        return ["largest_cities"]
    keys = take_size(tags, take_fields(tags))
    pointing = tags.take("where", "map")
    if pointing and not keys:
        return ["location"]
    require(not pointing or set(keys) <= SPOTS | WHEREABOUTS | {"borders"})
    if keys:
        return keys
    if tags.of("or") and (groups := tags.take("group")):  # "Is Russia in Europe or Asia?"
        require(tags.take("or") and all(GROUPS.get(g.value[0]) and GROUPS[g.value[0]].kind == "continent" for g in groups))
        return ["continent"]
    if "called" in tags.small and (people := tags.one("people")):
        require(places[0].gap & {"from", "of", "in"} or tags.precedes(places[0], people))
        return ["demonym"]
    if tags.of("count") and any(tag.value in ("km2", "square_miles") for tag in tags.of("unit")):
        return ["area"]
    noun = tags.one("country")
    require(noun and not noun.plural and (tags.yes_no or "wh" in tags.small) and not COUNTRIES[places[0].value[0]].sovereign)
    return ["status"]


def _drop_what_the_fields_explain(tags: Tags, keys: list[str], places: list[Tag]) -> None:
    figures = all(FIELDS[key].numeric for key in keys)
    tags.take("about")
    if figures or (set(keys) <= COUNTED and ("languages" not in keys or "official" in tags.small)):
        tags.take("count")
    if set(keys) <= HABITS | {"demonym", "life_expectancy", "population"}:
        tags.take("people")
    if "borders" in keys:
        # Countries that border A and B touch both, and a query answers that.
        require(len(places) == 1 or not (tags.one("country") or "both" in tags.small))
        tags.one("country")
        tags.take("who")
    if set(keys) & {"flag", "location"}:
        tags.take("picture", *["looks"] * (keys == ["flag"]))
    if figures and len(places) > 1:
        tags.take("chart")
    if figures and len(places) == 1:
        tags.take(*["total"] * all(FIELDS[key].adds_up or key == "fertility" for key in keys))
        tags.take(*["average"] * all(FIELDS[key].per for key in keys))
    if keys == ["time_zones"] and len(places) == 1:
        tags.take("same")
    if keys == ["driving_side"] and len(tags.of("side")) == 2:
        tags.take("side", "or")
    if len(keys) == 1:
        _drop_how_many(tags, keys[0], places[0])


def _drop_how_many(tags: Tags, key: str, place: Tag) -> None:
    """In "which 3 countries border Mexico" and "the second largest city", the reply lists them all."""
    listed = len(FIELDS[key].values(COUNTRIES[place.value[0]]))
    for tag in tags.of("number", *["ordinal"] * (key == "largest_cities")):
        fits = tag.value <= listed if key == "largest_cities" else key in COUNTED | {"continent"}
        if fits and tag.value <= 20 and tags.after(tag).kind in ("field", "country"):
            tags.use(tag)
    if key == "largest_cities":
        tags.use(*(tag for tag in tags.of("up") if tags.after(tag).kind == "number"))


def _refuse_other_senses(tags: Tags, keys: list[str], places: list[Tag]) -> None:
    """Known words in an order that asks for something else."""
    fields = [tag for tag in tags.all if tag.kind == "field"]
    first = fields[0] if fields else places[0]
    whereabouts = set(keys) <= WHEREABOUTS
    # "What is in the capital of Peru?", "what is on its flag?"
    require(not ("in" in first.gap and first is tags.all[0]) or set(keys) <= WHEREABOUTS | HABITS)
    require(whereabouts or not ("member" in tags.small or (tags.tail & {"in"} and "area" in keys)))
    require(not (tags.yes_no and first.is_field("continent")))  # "Is Australia a continent?"
    require(not ("flag" in keys and "called" in tags.small))
    require(not (keys == ["region"] and ("several" in tags.small or places[0].gap & {"of"} and "in" in tags.small)))
    require(not tags.yes_no or set(keys) <= COUNTED | {"currency", "driving_side", "status", "continent"} and "borders" not in keys)
    for place in places:
        covered = [FIELDS[key].national or (key == "capital" and place.kind == "heartland") for key in keys]
        require(place.kind == "place" or all(covered))


def history(tags: Tags) -> list[Call]:
    places, this_year = tags.take("place"), date.today().year
    require(places and tags.listed(places, "compare"))
    keys = take_size(tags, take_fields(tags))
    require(len(keys) == 1 and FIELDS[keys[0]].indicator)
    trend = tags.take("trend")
    since, until = _take_period(tags, bool(trend), this_year)
    require(trend or since or until or (tags.of("chart") and len(places) == 1))
    require(all(FIRST_YEAR <= year <= this_year for year in (since, until) if year))
    tags.take("past", *["how"] * bool(trend), "chart", "count", "compare", "between", *["people"] * (keys == ["population"]))
    if since and since == until and since >= this_year - 1 and keys == ["population"]:
        return [Call("get_countries_by_name", {"names": country_names(places), "fields": keys})]
    period = given(since=since, until=until)
    return [Call("get_history", {"names": country_names(places), "field": keys[0], **period})]


def _take_period(tags: Tags, trend: bool, this_year: int) -> tuple[int | None, int | None]:
    if last := tags.one("last"):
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
    return (None, year) if until else (year - 1, year) if trend else (year, year)
