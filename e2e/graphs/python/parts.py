import asyncio
from contextvars import ContextVar

from langchain.agents import create_agent
from langchain.tools import tool
from langgraph.types import interrupt

from models import model
from shared import compact

current_call = ContextVar("current_call")


async def enter_call(call_id):
    """Lets a child learn which call started it, and makes `call_first` start last."""
    if call_id == "call_first":
        await asyncio.sleep(0.8)
    current_call.set(call_id)


@tool
def echo(text: str):
    """Needs no approval."""
    return f"Echoed {text}."


@tool
def publish(text: str):
    """Needs approval."""
    return f"Published {text}."


@tool
def ask_oddly():
    """Interrupts with a value of no known shape."""
    return compact(interrupt([7, {"nested": [None, True]}]))


@tool
def whoami():
    """Names the call that started this child."""
    return current_call.get()


worker_tools = [echo, whoami, ask_oddly]
adviser = create_agent(model("aside"), name="adviser")


def worker(name="worker"):
    return create_agent(model("worker"), worker_tools, name=name)


@tool
async def consult(question: str):
    """An ordinary tool that runs a graph."""
    await adviser.ainvoke({"messages": [("user", question)]})
    return "Consulted."
