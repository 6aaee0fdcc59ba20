"""OpenAI's two wire formats: Responses for OpenAI itself, and Chat Completions for every other server.

This module is slow to import, and is imported only when such a model is set.
"""

import json
import re
from typing import Any

import openai
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from atlas.settings import settings

_REASONS = re.compile(r"(^|[/:])gpt-[5-9]")


class Client(openai.AsyncOpenAI):
    """Mends each streamed event before LangChain reads it, since one odd call would lose the whole reply."""

    def _process_response_data(self, *, data: Any, cast_to: Any, response: Any) -> Any:
        if "choices" in data:
            for delta in (choice.get("delta") or {} for choice in data["choices"] or []):
                _mend(delta.get("function_call"))
                for call in delta.get("tool_calls") or []:
                    call.setdefault("index", None)
                    _mend(call.setdefault("function", {}))
            return data  # LangChain would only turn the SDK's object back into this.
        _mend(data)
        _mend(data.get("item"))
        for item in data.get("response", {}).get("output") or []:
            if "arguments" in item:  # These repeat what was streamed, and LangChain would check them.
                item["arguments"] = "{}"
        return super()._process_response_data(data=data, cast_to=cast_to, response=response)


def _mend(call: dict[str, Any] | None) -> None:
    if call and not isinstance(call.get("arguments"), str | None):
        call["arguments"] = json.dumps(call["arguments"])


def connect(name: str, url: str, key: SecretStr | None, *, official: bool) -> ChatOpenAI:
    given = settings()
    # With no key at all the SDK would look for OPENAI_API_KEY, and send it to this server.
    key = key or SecretStr("none")
    client = Client(api_key=key.get_secret_value(), base_url=url, timeout=given.model_timeout, max_retries=0)
    responses = official and given.tool_calls != "functions"
    reasons = bool(_REASONS.search(name))
    # Over Chat Completions, OpenAI's models refuse tools unless reasoning is off.
    effort = given.reasoning_effort or (("low" if responses else "none") if reasons else None)
    # LangChain sends the bound under its new name only, which Ollama and others ignore.
    new_name = official or reasons
    return ChatOpenAI(
        model=name,
        api_key=key,
        base_url=url,
        root_async_client=client,
        async_client=client.chat.completions,
        use_responses_api=responses,
        store=False if official else None,
        reasoning_effort=effort,
        max_completion_tokens=given.max_output_tokens if new_name else None,
        extra_body={} if new_name else {"max_tokens": given.max_output_tokens},
        stream_usage=True,
        stream_chunk_timeout=None,
        require_finish_signal=True,
    )


def body(
    model: Any,
    tools: list[dict[str, Any]] | None = None,
    functions: list[dict[str, Any]] | None = None,
    reply_schema: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """Schemas go in `extra_body`, which the SDK sends as it is. Otherwise it walks them on every call."""
    extra = dict(model.extra_body)
    if functions:
        extra["functions"] = functions
    if tools and model.use_responses_api:
        extra["tools"] = [{"type": "function", **tool, "strict": False} for tool in tools]
    elif tools:
        extra["tools"] = [{"type": "function", "function": tool} for tool in tools]
    if reply_schema and not model.reasoning_effort:
        extra["temperature"] = 0  # A choice of tool should not be left to chance.
    held = {"name": "reply", "schema": reply_schema, "strict": False}
    if reply_schema and model.use_responses_api:
        extra["text"] = {"format": {"type": "json_schema", **held}}
    elif reply_schema:
        extra["response_format"] = {"type": "json_schema", "json_schema": held}
    return extra
