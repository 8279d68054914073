"""A Google ADK agent on ag-ui-adk, with the adapter's defaults and with its flag."""

from typing import Any

from ag_ui_adk import ADKAgent, AGUIToolset, add_adk_fastapi_endpoint
from fastapi import FastAPI
from google.adk.agents import LlmAgent
from google.adk.apps import App, ResumabilityConfig
from google.adk.models import Gemini
from google.adk.tools import FunctionTool, ToolContext
from google.adk.tools.agent_tool import AgentTool

from shared import MOCK_URL, get_weather, send_email

model = Gemini(model="gemini-2.5-flash", base_url=MOCK_URL)


def set_note(note: str, tool_context: ToolContext) -> str:
    """Keeps a note in the state."""
    tool_context.state["note"] = note
    return "Noted"


def create_agent(name: str, **flags: Any) -> ADKAgent:
    tools = [
        get_weather,
        FunctionTool(send_email, require_confirmation=True),
        set_note,
        AgentTool(LlmAgent(name="researcher", model=model, tools=[get_weather])),
        AGUIToolset(),
    ]
    adk_app = App(
        name=name,
        root_agent=LlmAgent(name="desk", model=model, tools=tools),
        resumability_config=ResumabilityConfig(is_resumable=True),
    )
    return ADKAgent.from_app(adk_app, user_id="tester", **flags)


app = FastAPI()
add_adk_fastapi_endpoint(app, create_agent("defaults"), path="/")
add_adk_fastapi_endpoint(app, create_agent("flags", emit_interrupt_outcome=True), path="/flags")
