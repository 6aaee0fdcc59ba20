"""The app's HTTP interfaces, called as a program would call them."""

import json
import time
from collections.abc import Iterator
from typing import Any

import requests


def events(url: str, endpoint: str, *data: object, session: Any = requests) -> Iterator[Any]:
    """The first output of each event that a Gradio endpoint sends."""
    address = f"{url}/gradio_api/call/{endpoint}"
    event = session.post(address, json={"data": data}, timeout=600).json()["event_id"]
    with session.get(f"{address}/{event}", stream=True, timeout=600) as stream:
        for line in stream.iter_lines(chunk_size=None):
            if line.startswith(b"data: ["):
                yield json.loads(line[6:])[0]


def ask(url: str, question: str, history: object = (), session: Any = requests) -> str:
    return str(list(events(url, "ask", question, history, session=session))[-1])


def first_text_seconds(url: str, question: str) -> float:
    """Through the endpoint that the page streams from."""
    start = time.perf_counter()
    times = [time.perf_counter() for reply in events(url, "chat", {"text": question}, []) if reply["text"]]
    return times[0] - start
