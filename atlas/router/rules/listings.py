"""The rules for questions over many countries: lists, counts, rankings, maps and totals."""

from atlas.facts import queries
from atlas.facts.countries import COUNTRIES, Country
from atlas.facts.fields import FIELDS
from atlas.facts.groups import GROUPS
from atlas.router.reading import Call
from atlas.router.rules.arguments import country_names, drop_present, query, take_fields
from atlas.router.rules.conditions import Condition, take_conditions
from atlas.router.rules.ordering import take_cut, take_order
from atlas.router.tags import DEGREES, Tag, Tags, require

IDENTIFIERS = {"capital", "calling_code", "domain", "largest_cities"}  # A territory has these too.


def listing(tags: Tags) -> list[Call]:
    drop_present(tags)
    noun, asker = tags.one("country"), tags.one("who", "where")
    where, order = take_conditions(tags, []), take_order(tags)
    among = country_names(tags.take("among"))
    if order == {"by": "coastline", "ascending": True}:  # To have none is not to have the shortest.
        where.append({"field": "landlocked", "value": False})
    tags.allow("only", when=tags.of("only") and noun and not noun.plural and len(_matches(where)) == 1)
    counted, on_a_map = tags.take("count"), tags.take("map")
    tested = {condition["field"] for condition in where}
    many = "several" in tags.small or any(tag.plural for tag in tags.all)
    require(where or order or (noun and (many or counted)))
    require(not (order and counted) and not (tags.yes_no and _is_a_claim(tags, noun, bool(order))))

    if order:
        require(noun or among or any(tag.kind in ("rank", *DEGREES) for tag in tags.all) or where)
        order |= take_cut(tags, many)
        tags.allow("rank")
    elif number := tags.one("number"):  # "The 7 countries of Central America"
        require(tags.after(number).kind in ("country", "group") and number.value <= len(COUNTRIES))
    shown = tags.of("field", "size")
    require(not shown or (not counted and all(_is_shown(tags, tag, noun, bool(order)) for tag in shown)))
    fields = take_fields(tags)
    tags.allow("total", when=counted)
    tags.allow("about", when=fields)

    # Without the word "countries", something else must show that countries are what is wanted.
    members = tags.small & {"member", "several"} or on_a_map or many
    require(noun or among or order or tested & IDENTIFIERS or (tested - {"group"} if asker else members))
    require(not asker or order or tested - {"group"})
    territories = bool(tags.take("territories"))
    if tested & IDENTIFIERS and not _matches(where):
        require(territories := bool(_matches(where, territories=True)))  # It may be a province's capital.
    answer = "count" if counted else None
    return query(
        tags,
        answer=answer,
        names=among,
        where=where,
        **order,
        fields=fields,
        territories=territories,
        map=bool(on_a_map and order),
    )


def _is_a_claim(tags: Tags, noun: Tag | None, ordered: bool) -> bool:
    """A list answers "are there countries that…?", but not "do all…?" or "is Africa a country?"."""
    return ordered or not (noun and noun.plural) or "several" in tags.small


def _is_shown(tags: Tags, field: Tag, noun: Tag | None, ordered: bool) -> bool:
    """Whether a field is to be shown for the countries found. In "the largest capital" it is not."""
    if field.value in ("borders", "region", "driving_side"):
        return False
    if not ordered:
        return bool(noun) or field.plural
    if not noun:
        return False
    last = max((tag for tag in tags.all if tag is noun or tag.kind in DEGREES), key=tags.all.index)
    if tags.precedes(last, field):  # "The largest country and its capital"
        return bool(tags.between(last, field) & {"own", "and", "comma"})
    first = min((tag for tag in tags.all if tag is noun or tag.kind in DEGREES), key=tags.all.index)
    return tags.precedes(field, first) and bool(tags.between(field, first) & {"of", "in"})


def _matches(where: list[Condition], territories: bool = False) -> list[Country]:
    return queries.matching(queries.Query.model_validate({"where": where, "territories": territories}))


def figure_map(tags: Tags) -> list[Call]:
    require(tags.take("map"))
    drop_present(tags)
    tags.allow("country", "picture")
    where, keys = take_conditions(tags, []), take_fields(tags)
    require(len(keys) == 1 and FIELDS[keys[0]].numeric)
    return query(tags, where=where, by=keys[0], map=True)


def aggregate(tags: Tags) -> list[Call]:
    """A figure for a whole group, or for several countries together."""
    drop_present(tags)
    total, average, noun = tags.take("total"), tags.take("average"), tags.one("country")
    places, groups = [] if noun else tags.take("place"), tags.of("group")
    where, keys = take_conditions(tags, []), take_fields(tags)
    require(len(keys) == 1 and FIELDS[keys[0]].kind == "figure" and not tags.yes_no)
    field = FIELDS[keys[0]]
    if places:
        require(len(places) > 1 and tags.listed(places) and not groups)
    if noun or places:
        require(bool(total) != bool(average) and (field.adds_up or (average and field.per)))
    else:  # "The population of Africa"
        require(
            len(groups) == 1
            and len(where) <= 1
            and (not average if field.adds_up else field.per and not total)
        )
    tags.allow("count")
    tags.allow("people", when=field.key in ("population", "life_expectancy"))

    lands = [GROUPS[tag.value[0]] for tag in groups if tag.value[0] in GROUPS]
    whole_land = not (noun or places) and all(group.kind != "organisation" for group in lands)
    if whole_land and field.key in ("area", "density", "coastline"):
        # Siberia is not in Europe, and the world is more than its countries.
        members = [COUNTRIES[code] for group in lands for code in group.members]
        require(members and all(len(country.continents) == 1 for country in members))
    answer = "total" if field.adds_up and not average else "average"
    territories = whole_land and answer == "total"
    return query(
        tags, answer=answer, names=country_names(places), where=where, by=field.key, territories=territories
    )
