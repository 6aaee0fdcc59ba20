"""A Gradio app that does nothing: the floor that Atlas Chat is measured against."""

import asyncio

import gradio as gr


async def ask(question: str, history: list) -> str:
    await asyncio.sleep(1 if "wait" in question else 0)
    return question


with gr.ChatInterface(lambda message, history: message, analytics_enabled=False) as demo:
    gr.api(ask, concurrency_limit=None)

if __name__ == "__main__":
    demo.launch(max_threads=500, ssr_mode=False)
