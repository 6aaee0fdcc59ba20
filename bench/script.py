"""The questions, and the scripted model and search engine that every contender is given."""

import json
import re
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.standins.openai import OpenAI, Say, call, count_tokens
from tests.standins.search import Wikipedia
from tests.standins.server import Request, Response

MODEL_SECONDS = 0.6
SHARES = {"core": 0.18, "reference": 0.21, "open": 0.61}  # How often people ask each kind.
ROWS = tomllib.loads((Path(__file__).parent / "questions/peers.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Case:
    kind: str
    question: str
    answer: str  # Any of these, parted by "|".
    call: Say

    def found_in(self, text: str) -> str | None:
        return next((answer for answer in self.answer.split("|") if answer in text), None)


def _call(kind: str, row: dict[str, Any]) -> Say:
    if kind == "core":
        return call("get_countries_by_name", names=row["names"], fields=row["fields"])
    if kind == "reference":
        return call("look_up_reference", country=row["country"], question=row["topic"])
    return call("web_search", query=row["search"])


CASES = [
    Case(kind, row["question"], row["answer"], _call(kind, row)) for kind in SHARES for row in ROWS[kind]
]


class ScriptedModel(OpenAI):
    """It takes 0.6 s, and answers as soon as its request holds the answer."""

    case: Case
    calls = tokens = 0

    def answer(self, request: Request) -> tuple[Say, Any]:
        body = request.json
        sent = [message for message in body["messages"] if message["role"] != "system"]
        found = self.case.found_in(json.dumps(sent, ensure_ascii=False))
        reply = Say(f"The answer is {found}.") if found else self.case.call
        if found and any(tool["function"]["name"] == "final_answer" for tool in body.get("tools", [])):
            reply = call("final_answer", answer=reply.text)  # This is how smolagents ends.
        read = count_tokens(json.dumps([body["messages"], body.get("tools", [])], ensure_ascii=False))
        self.calls += 1
        self.tokens += read + count_tokens(reply.text + json.dumps(reply.calls))
        time.sleep(MODEL_SECONDS)
        return reply, type("Prompt", (), {"tokens": read})


class Encyclopedia(Wikipedia):
    """It gives the three pages that share most words with the query, if they share at least two."""

    def respond(self, request: Request) -> Response:
        asked = _words(request.query["gsrsearch"])
        shared = {row["page"]: len(asked & _words(row["page"])) for row in ROWS["open"]}
        best = sorted((page for page in shared if shared[page] >= min(2, len(asked))), key=shared.__getitem__)
        pages = [
            {"pageid": index, "index": index, "title": page.split(":")[0], "extract": page}
            for index, page in enumerate(best[:-4:-1])
        ]
        return Response({"query": {"pages": pages}})


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))
