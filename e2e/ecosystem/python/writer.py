"""A deep agent whose tools write progress and generative UI, at the root and in a subagent."""

import asyncio
from typing import Annotated

from deepagents import create_deep_agent
from langchain.agents.middleware import AgentMiddleware, AgentState
from langchain.tools import ToolRuntime, tool
from langgraph.config import get_stream_writer
from langgraph.graph.ui import AnyUIMessage, delete_ui_message, push_ui_message, ui_message_reducer

from models import gpt, role


class UiState(AgentState):
    ui: Annotated[list[AnyUIMessage], ui_message_reducer]


class UiMiddleware(AgentMiddleware):
    state_schema = UiState


async def pause(runtime: ToolRuntime) -> None:
    """In a slow conversation, each write stays long enough for a test to see it."""
    question = next(m for m in reversed(runtime.state["messages"]) if m.type == "human")
    await asyncio.sleep(1 if "slowly" in question.text.lower() else 0.05)


@tool
async def survey(field: str, runtime: ToolRuntime) -> str:
    """Survey an airfield."""
    write = get_stream_writer()
    for update in (
        f"Driving to {field}",
        {"progress": f"Measuring {field}"},
        {"status": f"Checking {field}"},
        {"message": f"Leaving {field}"},
        {"field": field, "done": 4, "of": 4},
    ):
        write(update)
        await pause(runtime)
    return f"{field} is surveyed."


@tool
async def show_gauge(field: str, runtime: ToolRuntime) -> str:
    """Show an airfield's wind gauge."""
    message = next(m for m in reversed(runtime.state["messages"]) if m.type == "ai")
    spinner = push_ui_message("spinner", {"label": f"Reading {field}"}, message=message)
    gauge = push_ui_message("gauge", {"field": field, "knots": 0}, message=message)
    await pause(runtime)
    push_ui_message("gauge", {"knots": 12}, id=gauge["id"], message=message, merge=True)
    delete_ui_message(spinner["id"])
    return "The gauge is shown."


scout = {
    "name": "scout",
    "description": "Scouts an airfield.",
    "system_prompt": role("scout"),
    "tools": [survey, show_gauge],
    "middleware": [UiMiddleware()],
}

writer = create_deep_agent(
    gpt,
    [survey, show_gauge],
    system_prompt=role("writer"),
    middleware=[UiMiddleware()],
    subagents=[scout],
)
