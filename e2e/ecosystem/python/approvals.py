"""An agent with a tool for each way to ask a person."""

from typing import Literal

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from langgraph.types import interrupt
from pydantic import BaseModel, Field

from models import gpt, role


class Load(BaseModel):
    passengers: int = Field(ge=0, description="People on board")
    rules: Literal["VFR", "IFR"]
    hazardous: bool = False
    remarks: str | None = None


@tool
def file_plan(destination: str, altitude: int) -> str:
    """File a flight plan."""
    return f"Filed to {destination} at {altitude} ft."


@tool
def confirm_fuel() -> str:
    """Ask whether to order fuel."""
    return "Fuel ordered." if interrupt("Order fuel?", response_schema=bool) else "No fuel ordered."


@tool
def ask_load() -> str:
    """Ask what the flight carries."""
    load = interrupt({"question": "What is the load?"}, response_schema=Load)
    return f"{load.passengers} passengers under {load.rules}."


@tool
def send_notice(to: str, body: str) -> str:
    """Send a notice, after a review in the format of Agent Inbox."""
    request = {
        "action_request": {"action": "send_notice", "args": {"to": to, "body": body}},
        "config": {
            "allow_accept": True,
            "allow_edit": True,
            "allow_respond": True,
            "allow_ignore": True,
        },
        "description": "Review this notice.",
    }
    [response] = interrupt([request])
    match response["type"]:
        case "accept":
            return f"Sent: {body}"
        case "edit":
            return f"Sent: {response['args']['args']['body']}"
        case "response":
            return f"Not sent: {response['args']}"
        case "ignore":
            return "Not sent."
    raise ValueError(f"Agent Inbox has no response of the type {response['type']}.")


approvals = create_agent(
    gpt,
    [file_plan, confirm_fuel, ask_load, send_notice],
    system_prompt=role("approver"),
    middleware=[HumanInTheLoopMiddleware({"file_plan": True}, interrupt_mode="per_call")],
)
