"""Atlas Chat's front door: the chat page, the /ask endpoint, and launch."""

import json
from collections.abc import AsyncIterator
from dataclasses import asdict

import gradio as gr

import agent
from atlas.page.history import read_history


async def chat(message: str, history: list, request: gr.Request) -> AsyncIterator[str]:
    async for reply in agent.answer(message, read_history(history), request.client.host):
        yield reply.text


async def ask(question: str, history: list | None = None, request: gr.Request = None) -> str:  # type: ignore[assignment]
    """Answer a question about the world's countries, as JSON text."""
    reply = [r async for r in agent.answer(question, read_history(history), request.client.host)][-1]
    body = {
        "text": reply.text,
        "route": reply.route,
        "pictures": [
            {"alt": p.alt, "spec": p.spec} if p.spec else {"alt": p.alt, "url": f"/gradio_api/file={p.path}"}
            for p in reply.pictures
        ],
        "sources": [asdict(source) for source in reply.sources],
    }
    return json.dumps(body | ({"warming": True} if agent.warming() else {}))


def main() -> None:
    with gr.ChatInterface(chat, api_visibility="undocumented", analytics_enabled=False) as demo:
        gr.api(ask, concurrency_limit=None)
    agent.warm_up()
    demo.launch(ssr_mode=False, max_threads=200)


if __name__ == "__main__":
    main()
