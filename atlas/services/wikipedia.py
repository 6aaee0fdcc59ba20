"""The free search: the introductions of the Wikipedia articles that best match a query."""

from datetime import timedelta

from pydantic import BaseModel, TypeAdapter

from atlas.locales import Locale
from atlas.services.hits import MAX_HITS, Hit
from atlas.services.web import Service
from atlas.settings import per_settings, settings


class Page(BaseModel):
    pageid: int
    title: str
    index: int = 0
    extract: str = ""


class Pages(BaseModel):
    pages: list[Page] = []


class Results(BaseModel):
    error: None = None  # Errors come with a 200, and fail here.
    query: Pages = Pages()


_RESULTS = TypeAdapter(Results)


@per_settings
def service() -> Service:
    rate = "200/minute" if settings().contact else "10/minute"
    return Service("Wikipedia", keep=timedelta(hours=6), rate=rate, at_once=3)


async def find(query: str, locale: Locale) -> list[Hit]:
    results = await service().get(
        settings().wikipedia_url.replace("{language}", locale.code),
        {
            "action": "query",
            "format": "json",
            "formatversion": 2,
            "generator": "search",
            "gsrsearch": query,
            "gsrlimit": MAX_HITS,
            "prop": "extracts",
            "exintro": 1,
            "explaintext": 1,
            "variant": locale.entry("search.language"),
        },
        _RESULTS,
    )
    return [
        Hit(page.title, f"https://{locale.code}.wikipedia.org/?curid={page.pageid}", page.extract)
        for page in sorted(results.query.pages, key=lambda page: page.index)
    ]
