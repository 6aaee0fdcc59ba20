"""The World Bank, Frankfurter, Open-Meteo and REST Countries. Every value here is invented."""

from datetime import date, timedelta
from math import ceil

from tests.standins.server import Response, StandIn

WORLD_BANK_ERROR = [{"message": [{"id": "120", "key": "Invalid value", "value": "Not valid"}]}]
WORLD_BANK_EMPTY = [{"page": 0, "pages": 0, "per_page": 0, "total": 0}, None]


class WorldBank(StandIn):
    """It gives these series for any indicator, in pages of five rows."""

    def __init__(self, *script):
        super().__init__(*script)
        self.series = {
            ("PE", "PER"): {2020: 2.0, 2021: 4.0, 2022: None, 2023: 6.5, 2024: 2.5, 2025: None},
            ("CL", "CHL"): {2020: 3.0, 2021: 4.5, 2022: 11.6, 2023: 7.6, 2024: 4.3, 2025: 3.9},
            ("BO", "BOL"): {2023: 2.6, 2024: 5.1},
            ("VE", "VEN"): {2010: 28.0},
            ("XK", "XKX"): {2024: 1.6},
            ("HK", "HKG"): {2025: 50.0},
            ("1W", "WLD"): {2025: 90.0},
            ("EU", "EUU"): {2025: 80.0},
        }

    @property
    def environment(self):
        return {"ATLAS_WEB": "on", "ATLAS_WORLD_BANK_URL": self.url}

    def respond(self, request):
        asked = request.path.split("/")[2].split(";")
        if request.query.get("format") != "json" or {"TWN", "UNK", "VAT"} & set(asked):
            return Response(WORLD_BANK_ERROR)
        rows = []
        for (code, code3), values in self.series.items():
            years = sorted(values, reverse=True) if code3 in asked or asked == ["all"] else []
            if request.query.get("mrnev"):
                years = [year for year in years if values[year] is not None][:1]
            rows += [
                {"country": {"id": code}, "countryiso3code": code3, "date": str(year), "value": values[year]}
                for year in years
            ]
        page = int(request.query.get("page", 1))
        paging = {"page": page, "pages": ceil(len(rows) / 5), "lastupdated": "2026-10-08"}
        return Response([paging, rows[page * 5 - 5 : page * 5]] if rows else WORLD_BANK_EMPTY)


class Frankfurter(StandIn):
    @property
    def environment(self):
        return {"ATLAS_WEB": "on", "ATLAS_FRANKFURTER_URL": self.url}

    def respond(self, request):
        per_dollar = {"USD": 1, "PEN": 3.5, "EUR": 0.8, "JPY": 150.25, "IDR": 16_000}
        base, quote = request.path.split("/")[2:]
        if not {base, quote} <= per_dollar.keys():
            return Response({"status": 404, "message": "not found"}, 404)
        rate = per_dollar[quote] / per_dollar[base]
        return Response({"date": "2026-12-31", "base": base, "quote": quote, "rate": rate})


class OpenMeteo(StandIn):
    """Each day is a degree warmer than the one before. Set `today` to the date in the city."""

    today = date.today()

    @property
    def environment(self):
        return {"ATLAS_WEB": "on", "ATLAS_OPEN_METEO_URL": self.url}

    def respond(self, request):
        days = range(int(request.query["forecast_days"]))
        daily = {
            "time": [str(self.today + timedelta(day)) for day in days],
            "temperature_2m_min": [20.1 + day for day in days],
            "temperature_2m_max": [26.0 + day for day in days],
            "weather_code": [61 for _ in days],
            "precipitation_probability_max": [40 for _ in days],
        }
        current = {"time": f"{self.today}T09:00", "temperature_2m": 23.1, "weather_code": 2}
        return Response({"current": current, "daily": daily})


class RestCountries(StandIn):
    """Its 254 records take three pages, and Peru's is on the last."""

    key = "rc_live_secret"

    @property
    def environment(self):
        return {"ATLAS_WEB": "on", "ATLAS_RESTCOUNTRIES_URL": self.url, "RESTCOUNTRIES_API_KEY": self.key}

    def respond(self, request):
        limit, offset = int(request.query["limit"]), int(request.query["offset"])
        if request.headers["Authorization"] != f"Bearer {self.key}" or limit > 100:
            return Response({"errors": [{"message": "Refused."}]}, 401)
        records = [
            {"codes": {"alpha_2": "CL"}, "population": 0, "area": {"kilometers": -1}},
            *[{"codes": {"alpha_2": ""}, "population": 5}] * 252,
            {"codes": {"alpha_2": "PE"}, "population": 36_000_000, "area": {"kilometers": 1_200_000}},
        ]
        meta = {"total": len(records), "more": offset + limit < len(records)}
        return Response({"data": {"objects": records[offset : offset + limit], "meta": meta}})
