"""The real agent, in this process."""

from langchain_core.messages import AIMessage, HumanMessage

import agent


async def ask(*questions, visitor="test", photo=None):
    """Play a chat, and return the last whole reply."""
    history = []
    for question in questions:
        reply = [reply async for reply in agent.answer(question, history, visitor, photo)][-1]
        history += [HumanMessage(question), AIMessage(reply.text)]
    return reply
