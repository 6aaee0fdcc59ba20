"""Tool schemas as models read them. Every call pays for them, so they are kept short and built once."""

from typing import Any

from cachetools import cached
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_function


@cached({}, key=lambda tool: (tool.name, tool.args_schema))
def schema(tool: BaseTool) -> dict[str, Any]:
    function = convert_to_openai_function(tool)
    return function | {
        "description": " ".join(function["description"].split()),
        "parameters": _short(function["parameters"]),
    }


def _short(part: dict[str, Any]) -> dict[str, Any]:
    """Drop what tells a model nothing: that an optional argument may be null, and an empty default."""
    part = {key: value for key, value in part.items() if key != "default" or value}
    if choices := [_short(choice) for choice in part.pop("anyOf", []) if choice.get("type") != "null"]:
        part = choices[0] | part if len(choices) == 1 else part | {"anyOf": choices}
    if "items" in part:
        part["items"] = _short(part["items"])
    if "properties" in part:
        part["properties"] = {name: _short(value) for name, value in part["properties"].items()}
    return part
