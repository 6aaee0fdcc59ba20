"""The conversation that a browser or a program sends, reduced to its words."""

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

ROLES = {"user": HumanMessage, "assistant": AIMessage}


def read_history(history: object) -> list[BaseMessage]:
    if not isinstance(history, list):
        return []
    return [
        ROLES[m["role"]](m["content"])
        for m in history
        if isinstance(m, dict) and m.get("role") in ("user", "assistant") and isinstance(m.get("content"), str)
    ]
