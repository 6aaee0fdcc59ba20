"""The app's HTTP interfaces, called as a program and as the page call them."""

import json
import secrets
import time

import requests


def ask(url: str, question: str, history: object = ()) -> str:
    address = f"{url}/gradio_api/call/ask"
    event = requests.post(address, json={"data": [question, history]}, timeout=600).json()["event_id"]
    stream = requests.get(f"{address}/{event}", timeout=600).text
    return str(json.loads(stream.rpartition("event: complete\ndata: ")[2])[0])


def first_text_seconds(url: str, question: str) -> float:
    """Through the stream that the page reads."""
    events = requests.get(f"{url}/config", timeout=60).json()["dependencies"]
    chat = next(event["id"] for event in events if event["api_name"] == "chat")
    session = {"session_hash": secrets.token_hex(8)}
    start, times = time.perf_counter(), []
    turn = {"data": [{"text": question}, []], "fn_index": chat}
    requests.post(f"{url}/gradio_api/queue/join", json=turn | session, timeout=60)
    with requests.get(f"{url}/gradio_api/queue/data", session, stream=True, timeout=60) as stream:
        for line in stream.iter_lines(chunk_size=None):
            times += [time.perf_counter()] * (rb"class=\"answer\"" in line)
            if b"process_completed" in line:
                break
    return times[0] - start
