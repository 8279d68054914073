"""Graphs with no subgraph, whose nodes call the model themselves."""

from typing import Annotated, TypedDict
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage
from langgraph.graph import END, START, MessagesState, StateGraph, add_messages
from langgraph.prebuilt import ToolNode
from pydantic import BaseModel

from models import as_role, ask, gpt
from tools import look_up


class Grade(BaseModel):
    relevant: bool
    reason: str


class Plan(BaseModel):
    steps: list[str]


class PlannerState(MessagesState):
    steps: list[str]
    outline: str


class ChatState(TypedDict):
    chat: Annotated[list[AnyMessage], add_messages]


async def answer(state: MessagesState):
    return {"messages": [await ask("answerer", state["messages"])]}


async def decide(state: MessagesState):
    reply = await gpt.bind_tools([look_up]).ainvoke(as_role("retriever", state["messages"]))
    return {"messages": [reply]}


async def grade(state: MessagesState):
    result = await gpt.with_structured_output(Grade).ainvoke(as_role("grader", state["messages"]))
    return "answer" if result.relevant else END


rag = (
    StateGraph(MessagesState)
    .add_sequence([decide, ("retrieve", ToolNode([look_up]))])
    .add_node(answer)
    .add_edge(START, "decide")
    .add_conditional_edges("retrieve", grade, ["answer", END])
    .compile()
)


async def plan(state: PlannerState):
    result = await gpt.with_structured_output(Plan).ainvoke(as_role("planner", state["messages"]))
    return {"steps": result.steps}


async def draft(state: PlannerState):
    return {"outline": (await ask("drafter", state["messages"])).text}


planner = (
    StateGraph(PlannerState).add_sequence([plan, draft, answer]).add_edge(START, "plan").compile()
)


async def muse(state: MessagesState):
    await gpt.ainvoke(as_role("drafter", state["messages"]), {"tags": ["nostream"]})


def remind(_state: MessagesState):
    return {"messages": [AIMessage("INTERNAL reminder: be brief.", id=f"do-not-render-{uuid4()}")]}


hidden = (
    StateGraph(MessagesState).add_sequence([muse, remind, answer]).add_edge(START, "muse").compile()
)


async def respond(state: ChatState):
    return {"chat": [await ask("answerer", state["chat"])]}


other_root = StateGraph(ChatState).add_node(respond).add_edge(START, "respond").compile()


def print_strip(_state: MessagesState):
    content = [
        {"type": "text", "text": "Before the block."},
        {"type": "flight_strip", "callsign": "N123AB"},
        {"type": "text", "text": "After the block."},
    ]
    return {"messages": [AIMessage(content)]}


custom_block = (
    StateGraph(MessagesState).add_node(print_strip).add_edge(START, "print_strip").compile()
)
