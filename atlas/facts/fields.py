"""The registry of fields. It drives the tool schemas, the queries, the replies and the docs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from atlas.facts.countries import Country
from atlas.facts.groups import GROUPS
from atlas.facts.zones import offsets

# A figure is bundled, and a live figure comes from the World Bank. The other kinds say what a value names.
Kind = Literal[
    "figure", "live", "text", "boolean", "city", "country", "currency", "group", "language", "side", "point"
]


@dataclass(frozen=True)
class Field:
    key: str
    kind: Kind
    unit: str = "none"  # A key of the locales' `[units]`.
    decimals: int = 0
    indicator: str | None = None  # The World Bank's code for its series.
    per: str | None = None  # What a rate is a rate of, and so what its average is weighted by.
    adds_up: bool = False
    national: bool = False  # What holds for the country holds for each part of it.
    source: str = "world_countries"  # A key of `sources.SOURCES`. A figure names its own instead.
    read: Callable[[Country], Sequence[Any]] = lambda country: ()

    @property
    def numeric(self) -> bool:
        return self.kind in ("figure", "live")

    def values(self, country: Country) -> list[Any]:
        return [value for value in self.read(country) if value is not None]

    def number(self, country: Country) -> float | None:
        """What countries are ranked by: the figure, or how many values there are."""
        if not self.numeric:
            return len(self.values(country))
        return figure.value if (figure := country.figures.get(self.key)) else None


def _organisations(country: Country) -> list[str]:
    return [g.key for g in GROUPS.values() if g.kind == "organisation" and country.code in g.members]


def _capital_is_largest(country: Country) -> list[bool]:
    capitals = [city.name for city in country.capitals]
    return [country.cities[0].name in capitals] if capitals and country.cities else []


_ALL = [
    Field("capital", "city", read=lambda c: c.capitals),
    Field("official_name", "text", read=lambda c: [c.official_name]),
    Field("native_name", "text", read=lambda c: c.native_names),
    Field("code", "text", read=lambda c: [c.code, c.code3, c.numeric_code]),
    Field("flag", "text", source="flag_icons", read=lambda c: [c.flag]),
    Field("location", "group", national=True, source="un_m49", read=lambda c: [c.whereabouts]),
    Field("continent", "group", national=True, source="un_m49", read=lambda c: c.continents),
    Field("region", "group", national=True, source="un_m49", read=lambda c: [c.region]),
    Field("subregion", "group", national=True, source="un_m49", read=lambda c: [c.subregion]),
    Field("memberships", "group", read=_organisations),
    Field("status", "country", source="un", read=lambda c: [c.part_of]),
    Field("currency", "currency", national=True, source="cldr", read=lambda c: c.currencies),
    Field("languages", "language", national=True, source="cldr", read=lambda c: c.languages),
    Field("borders", "country", read=lambda c: c.borders),
    Field("landlocked", "boolean", read=lambda c: [c.landlocked]),
    Field("coordinates", "point", read=lambda c: [(c.latitude, c.longitude)]),
    Field("time_zones", "text", source="iana", read=offsets),
    Field("calling_code", "text", national=True, source="libphonenumber", read=lambda c: c.calling_codes),
    Field("domain", "text", national=True, read=lambda c: c.domains),
    Field("demonym", "text", read=lambda c: [c.demonym]),
    Field("driving_side", "side", national=True, source="country_coder", read=lambda c: [c.driving_side]),
    Field("largest_cities", "city", source="geonames", read=lambda c: c.cities),
    Field("capital_is_largest", "boolean", source="geonames", read=_capital_is_largest),
    Field("population", "figure", "people", indicator="SP.POP.TOTL", adds_up=True),
    Field("area", "figure", "km2", adds_up=True),
    Field("density", "figure", "per_km2", 1, "EN.POP.DNST", per="area"),
    Field("gdp", "figure", "dollars", indicator="NY.GDP.MKTP.CD", adds_up=True),
    Field("gdp_per_capita", "figure", "dollars", indicator="NY.GDP.PCAP.CD", per="population"),
    Field("gdp_growth", "figure", "percent", 1, "NY.GDP.MKTP.KD.ZG", per="gdp"),
    Field("population_growth", "figure", "percent", 2, "SP.POP.GROW", per="population"),
    Field("life_expectancy", "figure", "years", 1, "SP.DYN.LE00.IN", per="population"),
    Field("median_age", "figure", "years", 1, per="population"),
    Field("fertility", "figure", "children", 2, "SP.DYN.TFRT.IN", per="population"),
    Field("urban_share", "figure", "percent", 1, "SP.URB.TOTL.IN.ZS", per="population"),
    Field("co2", "figure", "tonnes", adds_up=True),
    Field("co2_per_capita", "figure", "tonnes", 2, "EN.GHG.CO2.PC.CE.AR5", per="population"),
    Field("highest_point", "figure", "m"),
    Field("coastline", "figure", "km", adds_up=True),
    Field("gini", "figure", "none", 1, "SI.POV.GINI"),
    Field("tourist_arrivals", "live", indicator="ST.INT.ARVL"),
    Field("inflation", "live", "percent", 1, "FP.CPI.TOTL.ZG"),
    Field("unemployment", "live", "percent", 1, "SL.UEM.TOTL.ZS"),
    Field("internet_use", "live", "percent", 1, "IT.NET.USER.ZS"),
    Field("literacy", "live", "percent", 1, "SE.ADT.LITR.ZS"),
    Field("infant_mortality", "live", "per_1000_births", 1, "SP.DYN.IMRT.IN"),
    Field("forest_share", "live", "percent", 1, "AG.LND.FRST.ZS"),
    Field("renewable_energy", "live", "percent", 1, "EG.FEC.RNEW.ZS"),
    Field("military_spending", "live", "percent_of_gdp", 1, "MS.MIL.XPND.GD.ZS"),
    Field("health_spending", "live", "percent_of_gdp", 1, "SH.XPD.CHEX.GD.ZS"),
    Field("electricity_access", "live", "percent", 1, "EG.ELC.ACCS.ZS"),
]
FIELDS = {field.key: field for field in _ALL}

# A metric unit -> its imperial counterpart, and how many of those make one.
IMPERIAL = {
    "km": ("miles", 1 / 1.609344),
    "km2": ("square_miles", 1 / 1.609344**2),
    "per_km2": ("per_square_mile", 1.609344**2),
    "m": ("feet", 1 / 0.3048),
}
