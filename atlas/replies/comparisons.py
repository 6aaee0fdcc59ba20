"""Answers that weigh named countries: which is more, by how much, and yes or no."""

from atlas.answers import Answer
from atlas.facts import names, queries, zones
from atlas.facts.countries import Country
from atlas.facts.fields import FIELDS, Field
from atlas.facts.groups import GROUPS
from atlas.facts.queries import Filter, Query
from atlas.locales import Locale
from atlas.problems import Problem
from atlas.replies import exhibits, facts, lists, values
from atlas.replies.values import paragraph, sentence


def _figure(locale: Locale, field: Field, country: Country, imperial: bool) -> str:
    amount = values.amount(locale, field, field.number(country), imperial)
    return values.with_aside(locale, amount, values.year_of(field, [country]))


def _verdict(locale: Locale, field: Field, countries: list[Country], ascending: bool, imperial: bool) -> str:
    """The winner first."""
    order = queries.ranked(countries, field, ascending)
    if len(order) < len(countries):
        return paragraph(locale, [facts.fact(locale, country, field, imperial) for country in countries])
    first, second = order[:2]
    measure = values.measure(locale, field)
    figures = [
        locale.say("signs.pair", name=locale.name(c.code), value=_figure(locale, field, c, imperial))
        for c in order
    ]
    tied = field.number(first) == field.number(second)
    return sentence(
        locale,
        "compare.tie" if tied else "compare.two" if len(order) == 2 else "compare.many",
        place=locale.noun(first.code),
        other=locale.noun(second.code),
        field=measure,
        more=format(measure, "less" if ascending else "more"),
        extreme=format(measure, "least" if ascending else "most"),
        value=_figure(locale, field, first, imperial),
        other_value=_figure(locale, field, second, imperial),
        figures=locale.say("signs.between_pairs").join(figures),
    )


def _several(query: Query) -> list[Country]:
    if len(countries := names.all_countries(query.names)) < 2:
        raise Problem("needs_two")
    return countries


def compare(locale: Locale, query: Query) -> Answer:
    countries = _several(query)
    fields = [queries.field_named(key) for key in dict.fromkeys(filter(None, [query.by, *query.fields]))]
    fields = fields or facts.PROFILE
    weighed = [field for field in fields if field.numeric or field.key == query.by]
    answer = facts.describe(locale, countries, fields, query.imperial)
    said = [
        _verdict(locale, queries.sortable(f.key), countries, query.ascending, query.imperial) for f in weighed
    ]
    if rest := [field for field in fields if field not in weighed]:
        said.append(facts.describe(locale, countries, rest).text)
    said.append(paragraph(locale, exhibits.notes(locale, countries, [field.key for field in weighed])))
    answer.text = values.blocks(*said)
    return answer


def ratio(locale: Locale, query: Query) -> Answer:
    """The larger over the smaller, and the gap between them."""
    field, countries = queries.sortable(query.by), _several(query)[:2]
    answer = facts.describe(locale, countries, [field], query.imperial)
    order = queries.ranked(countries, field, False)
    if len(order) == 2:
        high, low = (field.number(country) or 0 for country in order)
        blanks = {
            "field": values.measure(locale, field),
            "place": locale.noun(order[0].code),
            "other": locale.noun(order[1].code),
        }
        times = locale.number(high / low, 2 if high < low * 2 else 1) if low > 0 else ""
        gap = values.amount(locale, field, high - low, query.imperial)
        if field.unit.startswith("percent"):
            gap = locale.say("units.points.amount", number=locale.number(high - low, field.decimals))
        said = [
            sentence(locale, "compare.ratio", times=times, **blanks) if times else "",
            sentence(locale, "compare.gap", value=gap),
        ]
        verdict = _verdict(locale, field, countries, False, query.imperial)
        answer.text = paragraph(locale, [said[0], verdict, said[1]])
    return answer


def _grounds(locale: Locale, country: Country, each: Filter, imperial: bool) -> tuple[bool | None, list[str]]:
    """Whether a condition holds, and the facts that settle it."""
    if field := each.field:
        if each.other and each.test in queries.ORDER:
            return each.holds(country), [
                _verdict(locale, field, [country, each.other], "<" in each.test, imperial)
            ]
        involved = [country, each.other] if each.other else [country]
        said = [said for one in involved for said in facts.sentences(locale, one, [field], imperial)]
        if each.other and field.key == "time_zones" and each.test == "is":
            return _same_clocks(country, each.other), said
        return each.holds(country), said
    key = each.wanted[0]
    if key not in GROUPS:
        return each.holds(country), []
    group = GROUPS[key]
    inside = country.code in group.members or key in country.continents
    blanks = {"place": locale.noun(country.code), "group": locale.noun(key), "as_of": group.as_of}
    if group.kind == "organisation":
        said = [sentence(locale, "check.member" if inside else "check.not_member", **blanks)]
    else:
        split = len(country.continents) > 1
        said = (
            []
            if inside and key in country.continents
            else [sentence(locale, "check.inside" if inside else "check.outside", **blanks)]
        )
        if not inside or not said:
            said += facts.sentences(locale, country, [FIELDS["continent" if split or inside else "location"]])
    said += [locale.say(f"notes.{group.note}")] if group.note and group.kind != "continent" else []
    return inside != (each.test == "is_not"), said


def _same_clocks(country: Country, other: Country) -> bool | None:
    """Sharing the capital's zone but not the rest is neither yes nor no."""
    if zones.offsets(country) == zones.offsets(other):
        return True
    first = {zones.standard_minutes(zone) for each in (country, other) for zone in each.time_zones[:1]}
    return False if len(first) == 2 else None


def _holds_rank(locale: Locale, query: Query, country: Country) -> tuple[bool | None, list[str]]:
    whole = query.model_copy(update={"names": [], "answer": "list", "limit": query.limit or 1})
    leaders = queries.selected(whole)
    own = lists.rank(locale, query.model_copy(update={"names": [country.code], "answer": "rank"})).text
    order = queries.ranked(queries.matching(whole), queries.sortable(query.by), query.ascending)
    holder = [lists.position(locale, whole, c, order) for c in leaders[:1] if country not in leaders]
    return (country in leaders if country.sovereign else None), [*holder, own]


def check(locale: Locale, query: Query) -> Answer:
    """Yes only if it holds for every country named. Where a value is missing, neither yes nor no."""
    countries, filters = names.all_countries(query.names), list(map(queries.resolve, query.where))
    if not countries or not (filters or query.by):
        raise Problem("tool_arguments")
    if query.by:
        findings = [_holds_rank(locale, query, country) for country in countries]
    else:
        findings = [_grounds(locale, c, each, query.imperial) for c in countries for each in filters]
    verdicts = {verdict for verdict, _ in findings}
    opening = "check.no" if False in verdicts else "" if None in verdicts else "check.yes"
    said = [locale.say(opening) if opening else "", *(line for _, lines in findings for line in lines)]
    fields = [each.field for each in filters if each.field] + ([FIELDS[query.by]] if query.by else [])
    involved = countries + [each.other for each in filters if each.other]
    groups = [each.wanted[0] for each in filters if each.field is None]
    return Answer(
        paragraph(locale, said),
        pictures=facts.describe(locale, involved, fields, query.imperial).pictures if fields else [],
        sources=exhibits.sources(involved, fields, groups),
        suggestions=exhibits.suggestions(locale, countries[0], [field.key for field in fields]),
    )
