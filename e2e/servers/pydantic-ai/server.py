"""A Pydantic AI agent behind its own AG-UI adapter."""

from ag_ui.core import StateSnapshotEvent
from fastapi import FastAPI, Request, Response
from pydantic import BaseModel
from pydantic_ai import Agent, DeferredToolRequests, RunContext, Tool, ToolReturn
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.ui import StateDeps
from pydantic_ai.ui.ag_ui import AGUIAdapter

from shared import OPENAI_URL, get_weather, send_email

model = OpenAIChatModel("mock", provider=OpenAIProvider(base_url=OPENAI_URL))


class Notes(BaseModel):
    note: str = ""


def set_note(context: RunContext[StateDeps[Notes]], note: str) -> ToolReturn:
    """Keeps a note in the state."""
    context.deps.state.note = note
    return ToolReturn("Noted", metadata=[StateSnapshotEvent(snapshot=context.deps.state)])


async def researcher(request: str) -> str:
    """Researches."""
    return (await Agent(model, tools=[get_weather]).run(request)).output


agent = Agent(
    model,
    deps_type=StateDeps[Notes],
    output_type=[str, DeferredToolRequests],
    tools=[get_weather, Tool(send_email, requires_approval=True), set_note, researcher],
)
app = FastAPI()


@app.post("/")
async def run(request: Request) -> Response:
    return await AGUIAdapter.dispatch_request(request, agent=agent, deps=StateDeps(Notes()))
