import asyncio
import logging
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from atlas.locales import LOCALES
from atlas.problems import Problem
from atlas.services import google, search, web
from atlas.services.hits import Hit, quoted
from atlas.visit import Visit
from tests.standins.faults import FAULTS
from tests.standins.search import ATHENS, SerpApi, Wikipedia
from tests.standins.server import Response


@pytest.fixture
def wikipedia(configure):
    with Wikipedia() as standin:
        configure(**standin.environment)
        yield standin


@pytest.fixture
def serpapi(configure, wikipedia):
    google.FOUND.clear()
    with SerpApi() as standin:
        configure(**standin.environment)
        yield standin


async def test_wikipedia_is_quoted_best_first_with_links(wikipedia):
    answer = await search.search("Athens & more?", Visit())
    assert answer.text.startswith("The closest I found on Wikipedia:\n\n> Athens is the capital of Greece.")
    assert "[Athens](https://en.wikipedia.org/?curid=22)" in answer.text
    assert [source.name for source in answer.sources] == ["Athens", "Greece"]
    assert wikipedia.requests[0].query["gsrsearch"] == "Athens & more?"


@pytest.mark.parametrize("language", LOCALES)
async def test_wikipedia_is_asked_in_the_visitors_language(wikipedia, language):
    answer = await search.search("Athens", Visit(LOCALES[language]))
    assert wikipedia.requests[0].path == f"/{language}/api.php"
    assert answer.sources[0].url == f"https://{language}.wikipedia.org/?curid=22"


async def test_the_operators_contact_is_sent_and_raises_the_rate_limit(wikipedia, configure):
    configure(ATLAS_CONTACT="owner@example.org")
    for number in range(11):
        await search.search(f"query {number}", Visit())
    assert wikipedia.requests[10].headers["User-Agent"] == "AtlasChat/1.0 (owner@example.org)"


async def test_the_rate_limit_holds_and_quick_searches_leave_half_of_it(wikipedia):
    quick = [await search.quick_search(f"quick {number}", Visit()) for number in range(7)]
    assert [answer is not None for answer in quick] == [True] * 5 + [False] * 2
    for number in range(5):
        await search.search(f"query {number}", Visit())
    with pytest.raises(Problem, match="service_busy"):
        await search.search("one more", Visit())
    assert len(wikipedia.requests) == 10


async def test_a_crowd_asking_the_same_thing_shares_the_reply(wikipedia):
    answers = await asyncio.gather(*(search.search("Athens", Visit()) for _ in range(30)))
    assert len({answer.text for answer in answers}) == 1
    assert len(wikipedia.requests) <= 3


async def test_the_cache_drops_old_replies_when_full(wikipedia):
    wikipedia.script = [Response({"padding": "x" * (web.CACHE_BYTES // 3)})]
    for query in "abcca":
        await search.quick_search(query, Visit())
    assert [request.query["gsrsearch"] for request in wikipedia.requests] == list("abca")


async def test_a_passing_fault_is_retried(wikipedia):
    wikipedia.script = [Response(status=503), wikipedia.respond(None)]
    assert "capital of Greece" in (await search.search("Athens", Visit())).text


async def test_an_error_sent_with_a_200_is_not_kept(wikipedia):
    wikipedia.script = [Response({"error": {"code": "busy"}}), wikipedia.respond(None)]
    with pytest.raises(Problem, match="service_failed"):
        await search.search("Athens", Visit())
    assert "capital of Greece" in (await search.search("Athens", Visit())).text


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failing_service_is_a_problem_that_logs_no_question(wikipedia, configure, caplog, fault):
    response, key = FAULTS[fault]
    configure(ATLAS_WEB_TIMEOUT=0.2 if key == "service_slow" else 3)
    wikipedia.script = [response]
    with pytest.raises(Problem, match=key):
        await search.search("private", Visit())
    assert await search.quick_search("private", Visit()) is None
    assert "private" not in caplog.text


async def test_dripping_replies_give_their_threads_back(wikipedia, configure):
    configure(ATLAS_WEB_TIMEOUT=0.3)
    wikipedia.script = [Response({}, fault="drip")]
    assert await asyncio.gather(*(search.quick_search(query, Visit()) for query in "abc")) == [None] * 3
    configure(ATLAS_WEB_TIMEOUT=3)
    wikipedia.script = []
    assert "capital of Greece" in (await search.search("Athens", Visit())).text


async def test_no_hits_is_a_problem(wikipedia):
    wikipedia.script = [Response({"batchcomplete": True})]
    with pytest.raises(Problem, match="search_found_nothing"):
        await search.search("zzz", Visit())


@pytest.mark.parametrize(
    ("web", "query", "key"),
    [("off", "Athens", "search_off"), ("on", " \x00", "search_length"), ("on", "x" * 301, "search_length")],
)
async def test_a_refused_search_sends_nothing(serpapi, wikipedia, configure, web, query, key):
    configure(ATLAS_WEB=web)
    with pytest.raises(Problem, match=key):
        await search.search(query, Visit())
    assert await search.quick_search(query, Visit()) is None
    assert serpapi.requests == wikipedia.requests == []


async def test_google_is_used_when_its_key_is_set_and_a_repeat_is_free(serpapi, wikipedia):
    for _ in range(2):
        answer = await search.search("tourists in Athens", Visit())
        assert "> Athens had 7.9 million visitors last year." in answer.text
        assert "(https://example.org/athens)" in answer.text
    assert [request.query["q"] for request in serpapi.requests] == ["tourists in Athens"]
    assert wikipedia.requests == []


@pytest.mark.parametrize(
    "box", [{"answer_box": {"answer": "Lima"}}, {"answer_box_list": [{"result": "Lima"}]}]
)
async def test_googles_answer_box_comes_first_and_unfit_results_are_left_out(serpapi, box):
    unfit = [
        {"title": "No snippet", "link": "https://example.org/"},
        ATHENS | {"link": "javascript:alert(1)"},
        ATHENS | {"link": f"https://example.org/?api_key={serpapi.key}"},
    ]
    serpapi.script = [Response(box | {"organic_results": [*unfit, ATHENS]})]
    answer = await search.search("capital", Visit())
    assert answer.text.startswith("The closest I found on the web:\n\n> Lima\n")
    assert [source.url for source in answer.sources] == [
        "https://www.google.com/search?q=capital",
        ATHENS["link"],
    ]


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failing_google_is_paid_once_and_gives_way_to_wikipedia(serpapi, configure, caplog, fault):
    caplog.set_level(logging.DEBUG)
    serpapi.script = [FAULTS[fault][0]]
    configure(ATLAS_WEB_TIMEOUT=0.5)
    answer = await search.search("Athens", Visit())
    assert answer.text.startswith("Google search isn't available right now. The closest I found on Wikipedia")
    assert len(serpapi.requests) == 1
    assert serpapi.key not in caplog.text + repr(answer)


async def test_google_with_no_results_gives_way_to_wikipedia(serpapi):
    serpapi.script = [Response({"search_metadata": {"status": "Success"}, "error": "No results."})]
    assert (await search.search("Athens", Visit())).text.startswith("Google found nothing.")


async def test_at_the_cap_google_gives_way_to_wikipedia(serpapi, configure):
    configure(ATLAS_DAILY_SEARCHES=1)
    await search.search("first", Visit())
    assert (await search.search("second", Visit())).text.startswith("The allowance of Google searches")
    assert len(serpapi.requests) == 1


async def test_a_quick_search_never_pays(serpapi):
    assert "capital of Greece" in (await search.quick_search("Athens", Visit())).text
    assert serpapi.requests == []


MARKUP = st.lists(
    st.sampled_from(
        ["![a](https://example.org/a)", "<img src=a>", ")", "]", "\n\n# ", "*", "\\", "word " * 60]
    )
    | st.text(max_size=5)
).map("".join)


@given(st.lists(st.builds(Hit, MARKUP, MARKUP.map("https://example.org/".__add__), MARKUP), max_size=5))
def test_web_text_stays_short_and_stays_text(hits):
    answer = quoted("Found:", [Hit("Title", "https://example.org/first", "Text"), *hits])
    html = MarkdownIt().render(answer.text)
    assert len(answer.text) < 1500
    assert not re.search("<(img|em|strong|h1)", html)
    assert html.count("<a ") == len(answer.sources)
