"""Facts about named countries."""

from atlas.answers import Answer, Picture
from atlas.facts import zones
from atlas.facts.countries import Country
from atlas.facts.fields import FIELDS, Field
from atlas.locales import Locale
from atlas.pictures import flags, maps
from atlas.pictures.style import Heading
from atlas.replies import exhibits, values
from atlas.replies.values import paragraph, sentence

MOST_IN_SENTENCES = 4
MOST_PICTURES = 4
PROFILE = [FIELDS[key] for key in ("capital", "population", "area", "languages", "currency")]


def fact(locale: Locale, country: Country, field: Field, imperial: bool = False) -> str:
    """One field of one country, in a sentence."""
    key, entry = f"fields.{field.key}", locale.entry(f"fields.{field.key}")
    blanks: dict[str, object] = {"place": locale.noun(country.code), "field": values.measure(locale, field)}
    if field.numeric:
        if (figure := country.figures.get(field.key)) is None:
            return sentence(locale, "facts.missing", **blanks)
        amount = f"**{values.quantity(locale, field, figure.value, imperial)}**"
        summit = locale.local_name(country.highest_point or "")
        wording = f"{key}.says" if "says" in entry and summit else "facts.figure"
        blanks |= {"subject": values.subject(locale, field, country.code), "summit": summit}
        return sentence(locale, wording, value=values.with_aside(locale, amount, figure.year), **blanks)
    raw, named = field.values(country), values.value_names(locale, field, country, "**")
    if not raw or raw == [False]:
        return sentence(locale, _absent(field, country, entry), **blanks, **_extras(locale, field, country))
    wording = f"{key}.some" if country.notes.get(field.key, "").startswith("more_") else f"{key}.says"
    blanks |= {"value": locale.join(named), "count": len(named)}
    return sentence(locale, wording, **blanks, **_extras(locale, field, country))


def _absent(field: Field, country: Country, entry: dict[str, str]) -> str:
    """Having none is a fact. Not knowing is another matter."""
    unknown = field.kind == "boolean" and not field.values(country)
    if field.key == "status" and not country.sovereign:
        return "facts.not_sovereign"
    return f"fields.{field.key}.none" if "none" in entry and not unknown else "facts.missing"


def _extras(locale: Locale, field: Field, country: Country) -> dict[str, object]:
    """The further blanks that some fields' sentences have."""
    found = field.values(country)
    if field.kind in ("group", "country") and found:
        return {"first": locale.noun(found[0]), "continent": locale.noun(country.continents[0])}
    if field.key in ("largest_cities", "capital_is_largest") and found:
        first, *rest = (values.city_name(locale, city) for city in country.cities)
        capitals = [values.city_name(locale, city) for city in country.capitals]
        return {
            "first": first,
            "rest": locale.join(f"**{name}**" for name in rest),
            "capital": locale.join(capitals),
        }
    if field.key == "code":
        return {"calling_code": locale.join(country.calling_codes) or locale.say("signs.none")}
    return {}


def clock_rules(locale: Locale, name: str, zone: str) -> str:
    winter, summer = zones.yearly_range(zone)
    return sentence(
        locale,
        "time.zone" if winter == summer else "time.zone_with_summer",
        city=name,
        zone=zone.replace("_", r"\_"),
        standard=zones.offset_name(winter),
        summer=zones.offset_name(summer),
    )


def sentences(locale: Locale, country: Country, fields: list[Field], imperial: bool = False) -> list[str]:
    said = [fact(locale, country, field, imperial) for field in fields]
    if FIELDS["time_zones"] in fields and country.capitals:
        capital = country.capitals[0]
        said.append(clock_rules(locale, values.city_name(locale, capital), capital.time_zone))
    keys = [field.key for field in fields]
    return said + exhibits.notes(locale, [country], keys + ["status", "continent"] * ("location" in keys))


def line(locale: Locale, country: Country, fields: list[Field], imperial: bool) -> str:
    """A country and its values, as one item of a list."""
    cells = [
        values.with_aside(locale, values.shown(locale, f, country, imperial), values.year_of(f, [country]))
        for f in fields
    ]
    if len(fields) > 1:
        cells = [
            locale.say("signs.pair", name=values.label(locale, f), value=c)
            for f, c in zip(fields, cells, strict=True)
        ]
    return "- " + locale.say(
        "signs.pair",
        name=f"**{locale.name(country.code)}**",
        value=locale.say("signs.between_pairs").join(cells),
    )


def describe(locale: Locale, countries: list[Country], fields: list[Field], imperial: bool = False) -> Answer:
    keys = [field.key for field in fields]
    if len(countries) <= MOST_IN_SENTENCES:
        text = "\n\n".join(paragraph(locale, sentences(locale, c, fields, imperial)) for c in countries)
    else:
        lines = "\n".join(line(locale, country, fields, imperial) for country in countries)
        text = f"{lines}\n\n{paragraph(locale, exhibits.notes(locale, countries, keys))}".strip()
    tabled = len(countries) > MOST_IN_SENTENCES or (len(countries) > 1 and len(fields) > 1)
    return Answer(
        text,
        exhibits.table(locale, countries, fields, imperial) if tabled else None,
        [picture for field in fields for picture in _pictures(locale, countries, field, imperial)][
            :MOST_PICTURES
        ],
        exhibits.sources(countries, fields),
        exhibits.suggestions(locale, countries[0], keys),
    )


def _pictures(locale: Locale, countries: list[Country], field: Field, imperial: bool) -> list[Picture]:
    few = countries if len(countries) <= MOST_PICTURES else []
    if field.key == "flag":
        return [flags.flag(locale, country) for country in few]
    if field.key == "location" and len(countries) == 1:
        return [maps.locator(locale, countries[0])]
    if field.key == "location":
        title = locale.join(locale.name(country.code) for country in few) or values.label(locale, field)
        return [maps.highlight(locale, Heading(title), [country.code for country in countries])]
    if field.key == "borders":
        return [_neighbours(locale, country) for country in few if country.borders]
    if field.numeric and sum(field.key in country.figures for country in countries) > 1:
        ordered = sorted(countries, key=lambda country: -(field.number(country) or 0))
        return [exhibits.bars(locale, field, ordered, imperial)]
    return []


def _neighbours(locale: Locale, country: Country) -> Picture:
    title = sentence(locale, "facts.neighbours", place=locale.noun(country.code))
    return maps.highlight(locale, Heading(title), country.borders, country.code)


def profile(locale: Locale, country: Country, background: Answer | None) -> Answer:
    standing = FIELDS["location" if country.sovereign else "status"]
    opening = [fact(locale, country, field) for field in dict.fromkeys([standing, FIELDS["location"]])]
    opening += exhibits.notes(locale, [country], ["status", "capital"])
    lines = [
        "- " + locale.say("signs.pair", name=name, value=value) for name, value in key_facts(locale, country)
    ]
    return Answer(
        values.blocks(paragraph(locale, opening), "\n".join(lines), background.text if background else ""),
        pictures=[flags.flag(locale, country), maps.locator(locale, country)],
        sources=exhibits.sources([country], PROFILE) + (background.sources if background else []),
        suggestions=exhibits.suggestions(locale, country, [field.key for field in PROFILE] + ["location"]),
    )


def key_facts(locale: Locale, country: Country) -> list[tuple[str, str]]:
    return [
        (
            values.label(locale, field),
            values.with_aside(locale, values.shown(locale, field, country), values.year_of(field, [country])),
        )
        for field in PROFILE
        if field.number(country)
    ]
