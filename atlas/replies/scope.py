"""A query's conditions in words, so that a reply says what it covers."""

from atlas.facts import names, queries
from atlas.facts.countries import COUNTRIES
from atlas.facts.groups import GROUPS
from atlas.facts.queries import Filter, Query
from atlas.locales import Locale
from atlas.replies import values
from atlas.text import escape

MOST_NAMED = 6
_TESTS = {">": "over", ">=": "at_least", "<": "under", "<=": "at_most"}


def _modifier(locale: Locale, each: Filter, imperial: bool) -> str:
    field, wanted = each.field, each.wanted
    negated = each.test == "is_not"
    if field is None:
        return locale.say("where.outside" if negated else "where.inside", group=locale.noun(wanted[0]))
    blanks: dict[str, object] = {"field": values.measure(locale, field)}
    if each.other:
        key = {"is": "same", "is_not": "different", ">": "more", "<": "less"}.get(each.test)
        if key:
            return locale.say(f"where.{key}", place=locale.noun(each.other.code), **blanks)
    if (field.key, each.test, wanted) == ("borders", "<", (1,)):
        return locale.say("where.no_neighbours")
    if each.test in _TESTS:
        amount = values.amount(locale, field, wanted[0], imperial)
        return locale.say(f"where.{_TESTS[each.test]}", value=amount, **blanks)
    if field.kind == "boolean":
        return locale.say(f"fields.{field.key}.{'with' if wanted[0] != negated else 'without'}")
    if field.kind == "country":
        blanks["value"] = locale.noun(wanted[0])
    elif field.kind == "city":
        blanks["value"] = locale.local_name(wanted[0][0])
    else:  # A word that fits several, such as "peso", stays as it was asked.
        name = values.value_name(locale, field, wanted[0])[0] if len(wanted) == 1 else each.phrase
        blanks["value"] = values.article(locale, field, name) + escape(name)
    form = "without" if negated else "with"
    own = form in locale.entry(f"fields.{field.key}")
    return locale.say(f"fields.{field.key}.{form}" if own else f"where.{form}", **blanks)


def modifiers(locale: Locale, query: Query) -> str:
    """Such as "in Africa with no coast". They read the same after one country as after many."""
    filters = sorted(map(queries.resolve, query.where), key=lambda each: each.field is not None)
    parts = [_modifier(locale, each, query.imperial) for each in filters]
    places = sum(each.field is None for each in filters)
    if query.names and query.answer != "rank":
        among = locale.join(locale.name(country.code) for country in names.all_countries(query.names))
        key = "where.among" if len(query.names) <= MOST_NAMED else "where.among_those"
        parts.insert(0, locale.say(key, names=among))
        places += 1
    joined = (locale.say("where.and").join(some) for some in (parts[:places], parts[places:]))
    return locale.say("where.then").join(filter(None, joined))


def blanks(locale: Locale, query: Query, count: int) -> dict[str, object]:
    only_states = all(country.sovereign for country in names.all_countries(query.names))
    kind = "states" if only_states and not query.territories else "places"
    everywhere = locale.say("where.inside", group=locale.noun("world"))
    return {
        "count": count,
        "states": locale.say(f"lists.{kind}", count=count),
        "where": modifiers(locale, query) or everywhere,
    }


def groups(query: Query) -> list[str]:
    named = (each.wanted[0] for each in map(queries.resolve, query.where) if each.field is None)
    return [key for key in named if key in GROUPS]


def notes(locale: Locale, query: Query) -> list[str]:
    """How the groups are drawn, and for which countries the question could not be settled."""
    said = [locale.say(f"notes.{note}") for key in groups(query) if (note := GROUPS[key].note)]
    if not (query.where or query.names or query.territories) and query.answer in ("count", "list"):
        said.append("" if query.by else locale.say("lists.sovereign"))
    filters = [queries.resolve(condition) for condition in query.where]
    unsettled = [
        country
        for country in COUNTRIES.values()
        if country.sovereign and {each.holds(country) for each in filters} in ({None}, {None, True})
    ]
    return said + [no_figure(locale, [country.code for country in unsettled])] * (not query.names)


def no_figure(locale: Locale, codes: list[str]) -> str:
    if len(codes) > 3:
        return locale.say("lists.many_missing", count=len(codes))
    return locale.say("lists.missing", names=locale.join(map(locale.name, codes))) if codes else ""
