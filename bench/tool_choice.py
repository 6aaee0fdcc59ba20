"""How often a model picks the right tool and arguments: python -m bench.tool_choice URL [STYLE]"""

import asyncio
import os
import sys
import time
import tomllib
from pathlib import Path
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage

import agent
from atlas.answers import Reply
from atlas.settings import settings

CASES = tomllib.loads((Path(__file__).parent / "questions/tool_choice.toml").read_text("utf-8"))["cases"]


def is_right(case: dict[str, Any], reply: Reply) -> bool:
    if "tool" not in case:
        return not reply.steps and reply.route in ("chat", "model")
    if not reply.steps or reply.steps[0].tool != case["tool"]:
        return False
    return (
        case.get("arguments", {}).items() <= reply.steps[0].arguments.items()
        and case.get("says", "") in reply.text
    )


async def run() -> None:
    right = 0
    for case in CASES:
        history = [HumanMessage(case["after"]), AIMessage("…")] if "after" in case else []
        start = time.perf_counter()
        reply = [reply async for reply in agent.answer(case["question"], history, "bench")][-1]
        right += (verdict := is_right(case, reply))
        calls = [(step.tool, step.arguments) for step in reply.steps]
        print(
            "right" if verdict else "WRONG",
            f"{time.perf_counter() - start:5.1f} s",
            case["question"],
            calls,
            flush=True,
        )
    print(f"{right} of {len(CASES)} right")


def main() -> None:
    url, style = [*sys.argv[1:], "json"][:2] if sys.argv[1:] else sys.exit(__doc__)
    os.environ.update(OPENAI_BASE_URL=url, ATLAS_TOOL_CALLS=style, ATLAS_INSTANT="off", ATLAS_WEB="off")
    os.environ.update(ATLAS_MODEL_TIMEOUT="300", ATLAS_VISITOR_MODEL_CALLS_PER_HOUR="1000")
    os.environ.setdefault("ATLAS_MODEL", "local")
    settings.cache_clear()
    asyncio.run(run())


if __name__ == "__main__":
    main()
