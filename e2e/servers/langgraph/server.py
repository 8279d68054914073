"""A Deep Agent on ag-ui-langgraph, with the adapter's defaults and with its flags."""

from typing import Any, NotRequired

from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint
from deepagents import create_deep_agent
from fastapi import FastAPI
from langchain.agents.middleware import AgentMiddleware, AgentState, hook_config
from langchain.tools import ToolRuntime, tool
from langchain_core.messages import ToolMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from shared import OPENAI_URL, get_weather, send_email


class DeskState(AgentState):
    note: NotRequired[str]
    tools: NotRequired[list[dict[str, Any]]]


class BrowserTools(AgentMiddleware):
    """Offers the page's tools, which the adapter only puts in the state, and stops at a call."""

    state_schema = DeskState

    async def awrap_model_call(self, request: Any, handler: Any) -> Any:
        tools = [*request.tools, *request.state.get("tools", [])]
        return await handler(request.override(tools=tools))

    @hook_config(can_jump_to=["end"])
    def after_model(self, state: DeskState, runtime: Any) -> dict[str, str] | None:
        names = {each["name"] for each in state.get("tools", [])}
        calls = getattr(state["messages"][-1], "tool_calls", [])
        return {"jump_to": "end"} if any(call["name"] in names for call in calls) else None


@tool
def set_note(note: str, runtime: ToolRuntime) -> Command:
    """Keeps a note in the state."""
    result = ToolMessage("Noted", tool_call_id=runtime.tool_call_id)
    return Command(update={"note": note, "messages": [result]})


def create_agent(**flags: Any) -> LangGraphAgent:
    graph = create_deep_agent(
        model=ChatOpenAI(model="mock", base_url=OPENAI_URL, use_responses_api=False),
        tools=[get_weather, send_email, set_note],
        middleware=[BrowserTools()],
        subagents=[{"name": "researcher", "description": "Researches.", "system_prompt": "Go."}],
        interrupt_on={"send_email": True},
        checkpointer=InMemorySaver(),
    )
    return LangGraphAgent(name="desk", graph=graph, **flags)


app = FastAPI()
add_langgraph_fastapi_endpoint(app, create_agent(), "/")
add_langgraph_fastapi_endpoint(
    app, create_agent(emit_interrupt_outcome=True, subagent_visibility="attributed"), "/flags"
)
