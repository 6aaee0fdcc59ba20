"""Answers over many countries: lists, rankings, counts, totals and averages."""

from atlas.answers import Answer
from atlas.facts import names, queries
from atlas.facts.countries import Country
from atlas.facts.fields import FIELDS, Field
from atlas.facts.queries import Query
from atlas.locales import Locale
from atlas.phrases import words
from atlas.pictures import maps
from atlas.pictures.style import Heading
from atlas.problems import Problem
from atlas.replies import exhibits, facts, scope, values
from atlas.replies.values import paragraph, sentence

BARS_AROUND_A_WINNER = 10
MOST_NAMED_IN_A_COUNT = 15
MOST_WITH_FIGURES = 20  # The table has the rest.


def _answer(locale: Locale, query: Query, said: list[str], countries: list[Country]) -> Answer:
    """The sentences with their notes and sources, and the further fields that were asked for."""
    shown = [queries.field_named(key) for key in query.fields if key != query.by]
    filtered = [each.field for each in map(queries.resolve, query.where) if each.field]
    sorted_by = [queries.sortable(query.by)] if query.by else []
    answer = Answer(
        paragraph(locale, said + scope.notes(locale, query)),
        sources=exhibits.sources(countries, sorted_by + shown + filtered, scope.groups(query))
        or exhibits.sources([], [FIELDS["status"]]),
        suggestions=exhibits.suggestions(locale, countries[0], query.fields) if countries else [],
    )
    if shown and countries:
        more = facts.describe(locale, countries, shown, query.imperial)
        first = len(countries) == 1  # "The capital of the largest country" wants the capital first.
        answer.text = "\n\n".join([more.text, answer.text] if first else [answer.text, more.text])
        answer.pictures = more.pictures
    columns = list(dict.fromkeys(sorted_by + shown + [field for field in filtered if field.numeric]))
    if len(countries) > 1 and columns:
        answer.table = exhibits.table(locale, countries, columns, query.imperial)
    return answer


def members(locale: Locale, query: Query) -> Answer:
    countries = sorted(queries.matching(query), key=lambda country: words(locale.name(country.code)))
    blanks = scope.blanks(locale, query, len(countries))
    if len(countries) == 1 and query.answer == "list":
        said = sentence(locale, "lists.only", place=locale.noun(countries[0].code), **blanks)
    elif not countries:
        said = sentence(locale, "lists.none", **blanks)
    elif query.fields or (query.answer == "count" and len(countries) > MOST_NAMED_IN_A_COUNT):
        said = sentence(locale, "lists.count", **blanks)
    else:
        said = sentence(
            locale, "lists.all", names=locale.join(locale.name(c.code) for c in countries), **blanks
        )
    answer = _answer(locale, query, [said], countries)
    if len(countries) == 1:
        answer.pictures = answer.pictures or [maps.locator(locale, countries[0])]
    elif countries:
        title = Heading(sentence(locale, "lists.title", **blanks))
        answer.pictures = answer.pictures or [maps.highlight(locale, title, [c.code for c in countries])]
    return answer


def _with_figures(locale: Locale, field: Field, countries: list[Country], imperial: bool) -> str:
    return locale.join(
        values.with_aside(
            locale,
            f"**{locale.name(country.code)}**" if index == 0 else locale.name(country.code),
            index < MOST_WITH_FIGURES and values.amount(locale, field, field.number(country), imperial),
        )
        for index, country in enumerate(countries)
    )


def _extreme(locale: Locale, field: Field, ascending: bool) -> str:
    return format(values.measure(locale, field), "least" if ascending else "most")


def ranking(locale: Locale, query: Query) -> Answer:
    field, pool = queries.sortable(query.by), queries.matching(query)
    order = queries.ranked(pool, field, query.ascending)
    chosen = queries.within_limit(order, field, query)
    blanks = scope.blanks(locale, query, len(order))
    if not chosen:
        return _answer(
            locale, query, [sentence(locale, "lists.count" if order else "lists.none", **blanks)], []
        )
    year, where = values.year_of(field, chosen), scope.modifiers(locale, query)
    if query.map and not query.limit:
        ends = queries.ranked([order[0], order[-1]], field, ascending=False)
        high, low = (_with_figures(locale, field, [country], query.imperial) for country in ends)
        said = sentence(
            locale, "lists.map", field=values.measure(locale, field), high=high, low=low, **blanks
        )
    elif len(chosen) == 1:
        said = position(locale, query, chosen[0], order)
    else:
        figures = _with_figures(locale, field, chosen, query.imperial)
        extreme = _extreme(locale, field, query.ascending)
        blanks = scope.blanks(locale, query, len(chosen))
        wording = (
            "lists.ordered"
            if len(chosen) == len(order)
            else "lists.top"
            if order[0] in chosen
            else "lists.further"
        )
        said = sentence(
            locale, wording, names=figures, extreme=extreme, rank=order.index(chosen[0]) + 1, **blanks
        )
    dated = locale.say("lists.year", year=year) if year and (len(chosen) > 1 or query.map) else ""
    missing = scope.no_figure(locale, [country.code for country in pool if field.number(country) is None])
    answer = _answer(locale, query, [said, dated, missing], chosen)
    if query.map:
        answer.pictures.append(
            exhibits.choropleth(locale, field, chosen if query.limit else pool, query.imperial, where)
        )
    elif len(order) > 1:
        drawn, marked = (chosen, []) if len(chosen) > 1 else (_around(order, chosen[0]), [chosen[0].code])
        answer.pictures.append(exhibits.bars(locale, field, drawn, query.imperial, where, marked))
    return answer


def _around(order: list[Country], country: Country) -> list[Country]:
    start = max(0, min(order.index(country) - BARS_AROUND_A_WINNER // 2, len(order) - BARS_AROUND_A_WINNER))
    return order[start : start + BARS_AROUND_A_WINNER]


def place_in(order: list[Country], field: Field, country: Country) -> int:
    """Countries that tie share a rank."""
    return [field.number(each) for each in order].index(field.number(country)) + 1


def position(locale: Locale, query: Query, country: Country, order: list[Country]) -> str:
    field = queries.sortable(query.by)
    rank = place_in(order, field, country)
    amount = values.amount(locale, field, field.number(country), query.imperial)
    return sentence(
        locale,
        "lists.winner" if rank == 1 else "lists.rank",
        place=locale.noun(country.code),
        rank=rank,
        extreme=_extreme(locale, field, query.ascending),
        value=values.with_aside(locale, amount, values.year_of(field, [country])),
        **scope.blanks(locale, query, len(order)),
    )


def rank(locale: Locale, query: Query) -> Answer:
    """Where the named countries stand. A territory is ranked among territories too."""
    field, named = queries.sortable(query.by), names.all_countries(query.names)
    query = query.model_copy(update={"territories": query.territories or not all(c.sovereign for c in named)})
    whole = query.model_copy(update={"names": [], "answer": "list"})
    order = queries.ranked(queries.matching(whole), field, query.ascending)
    said = [
        position(locale, whole, country, order)
        if country in order
        else facts.fact(locale, country, field)
        if field.number(country) is None
        else sentence(
            locale, "lists.outside", place=locale.noun(country.code), **scope.blanks(locale, whole, 2)
        )
        for country in named
    ]
    answer = _answer(locale, whole, said, named)
    if present := [country for country in named if country in order]:
        drawn = _around(order, present[0]) if len(present) == 1 else [c for c in order if c in present]
        where, marked = scope.modifiers(locale, whole), [country.code for country in present]
        answer.pictures.append(exhibits.bars(locale, field, drawn, query.imperial, where, marked))
    return answer


def aggregate(locale: Locale, query: Query) -> Answer:
    """A total, or an average. A rate's average is weighted, since China is not one vote beside Tuvalu."""
    field, pool = queries.sortable(query.by), queries.matching(query)
    if not field.numeric or (query.answer == "total" and not field.adds_up):
        raise Problem("no_total", name=field.key)
    weight = FIELDS[field.per] if field.per else None
    known = [c for c in queries.ranked(pool, field, False) if not weight or weight.number(c)]
    blanks = scope.blanks(locale, query, len(known))
    if not known:
        return _answer(locale, query, [sentence(locale, "lists.none", **blanks)], [])
    weights = [(weight.number(country) or 0) if weight else 1 for country in known]
    total = sum((field.number(c) or 0) * share for c, share in zip(known, weights, strict=True))
    value = total if query.answer == "total" else total / sum(weights)
    amount = f"**{values.quantity(locale, field, value, query.imperial)}**"
    said = [
        sentence(
            locale,
            "lists.together" if query.names and query.answer == "total" else f"lists.{query.answer}",
            names=locale.join(locale.name(country.code) for country in known),
            field=values.measure(locale, field),
            value=values.with_aside(locale, amount, values.year_of(field, known)),
            **blanks,
        ),
        locale.say("lists.weighted", field=values.measure(locale, weight)) if weight else "",
        scope.no_figure(locale, [c.code for c in pool if c not in known and c.sovereign]),
    ]
    answer = _answer(locale, query, said, known)
    answer.pictures.append(
        exhibits.bars(locale, field, known, query.imperial, scope.modifiers(locale, query))
    )
    return answer
