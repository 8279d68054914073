"""An Agno agent behind its own AG-UI interface."""

from agno.agent import Agent
from agno.db.in_memory import InMemoryDb
from agno.models.openai.like import OpenAILike
from agno.os.interfaces.agui import AGUI
from agno.run import RunContext
from agno.tools import tool
from fastapi import FastAPI

from shared import OPENAI_URL, get_weather, send_email


def create_model() -> OpenAILike:
    return OpenAILike(id="mock", base_url=OPENAI_URL, api_key="mock")


def set_note(run_context: RunContext, note: str) -> str:
    """Keeps a note in the state."""
    run_context.session_state["note"] = note
    return "Noted"


async def researcher(request: str) -> str:
    """Researches."""
    child = Agent(model=create_model(), tools=[get_weather], telemetry=False)
    return (await child.arun(request)).content


agent = Agent(
    model=create_model(),
    tools=[get_weather, tool(requires_confirmation=True)(send_email), set_note, researcher],
    db=InMemoryDb(),
    add_history_to_context=True,
    num_history_runs=20,
    session_state={},
    telemetry=False,
)
app = FastAPI()
app.include_router(AGUI(agent=agent).get_router())
