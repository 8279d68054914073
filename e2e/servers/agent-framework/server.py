"""A Microsoft Agent Framework agent behind its own AG-UI endpoint."""

from agent_framework import Agent, Content, tool
from agent_framework_ag_ui import add_agent_framework_fastapi_endpoint, state_update
from agent_framework_openai import OpenAIChatCompletionClient
from fastapi import FastAPI

from shared import OPENAI_URL, get_weather, send_email

client = OpenAIChatCompletionClient(model="mock", base_url=OPENAI_URL)


def set_note(note: str) -> Content:
    """Keeps a note in the state."""
    return state_update(text="Noted", state={"note": note})


researcher = Agent(client=client, name="researcher", tools=[tool(get_weather)])
tools = [
    tool(get_weather),
    tool(send_email, approval_mode="always_require"),
    tool(set_note),
    researcher.as_tool(arg_name="request"),
]
app = FastAPI()
add_agent_framework_fastapi_endpoint(
    app, Agent(client=client, name="desk", tools=tools), "/", single_user=True
)
