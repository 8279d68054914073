import asyncio
from operator import add
from typing import Annotated

from langchain.agents import AgentState, create_agent
from langchain.tools import tool
from langgraph.graph import START, MessagesState, StateGraph

from scripted_model import call, scripted

PAUSE_SECONDS = 0.6


class Counts(MessagesState):
    items: Annotated[list[str], add]
    total: Annotated[int, add]


async def first(_):
    return {"items": ["a", "b"], "total": 5}


async def second(_):
    await asyncio.sleep(PAUSE_SECONDS)
    return {"items": ["c"], "total": 1}


async def answer(state):
    await asyncio.sleep(PAUSE_SECONDS)
    return {"messages": [await scripted(lambda *_: ["Counted."]).ainvoke(state["messages"])]}


reducers = (
    StateGraph(Counts).add_sequence([first, second, answer]).add_edge(START, "first").compile()
)


# Deep Agents' own `task` would copy the child's keys to the root.
@tool
async def task(subagent_type: str, description: str):
    """Runs the counter."""
    result = await reducers.ainvoke({"messages": [("user", description)]})
    return result["messages"][-1].text


@scripted
def root(_, step):
    if step:
        return ["All done."]
    return ["Starting.", call("task", subagent_type="counter", description="Count the items.")]


# A server returns only those of this child's keys that the root has too.
class Items(AgentState):
    items: Annotated[list[str], add]


reducers_child = create_agent(root, [task], state_schema=Items)
