"""The ways to run a graph that has a message list of its own."""

import operator
from typing import Annotated

from langchain.agents import create_agent
from langchain_core.messages import AnyMessage, HumanMessage
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph, add_messages
from langgraph.prebuilt import ToolNode
from langgraph.types import Send
from typing_extensions import TypedDict

from models import as_role, ask, gpt, role
from tools import look_up


class Findings(TypedDict):
    findings: Annotated[list[str], operator.add]


class ResearchState(Findings):
    topic: str
    notes: Annotated[list[AnyMessage], add_messages]


class RootState(MessagesState, Findings):
    topic: str


def open_notes(state: ResearchState):
    return {"notes": [HumanMessage(state["topic"])]}


async def think(state: ResearchState):
    reply = await gpt.bind_tools([look_up]).ainvoke(as_role("researcher", state["notes"]))
    return {"notes": [reply]}


def after_think(state: ResearchState):
    return "tools" if state["notes"][-1].tool_calls else "conclude"


def conclude(state: ResearchState):
    return {"findings": [state["notes"][-1].text]}


def research_graph(output_schema: type | None = None):
    return (
        StateGraph(ResearchState, output_schema=output_schema)
        .add_sequence([open_notes, think])
        .add_node("tools", ToolNode([look_up], messages_key="notes"))
        .add_node(conclude)
        .add_edge(START, "open_notes")
        .add_conditional_edges("think", after_think, ["tools", "conclude"])
        .add_edge("tools", "think")
        .compile()
    )


researcher = research_graph()
findings_researcher = research_graph(Findings)


def topic(field: str, state: RootState) -> str:
    """The question goes along, so that a slow conversation has slow children."""
    return f"{field} is the field. {state['messages'][-1].text}"


def assign(state: RootState):
    return {"topic": topic("KASE", state)}


async def answer(state: RootState):
    return {"messages": [await ask("answerer", state["messages"])]}


own_key = (
    StateGraph(RootState)
    .add_sequence([assign, ("research", researcher), answer])
    .add_edge(START, "assign")
    .compile()
)


def send_researchers(state: RootState):
    return [Send("research", {"topic": topic(field, state)}) for field in ("KASE", "KDEN", "KSFO")]


# Parallel children may only return keys that have a reducer, so these have an output schema.
fan_out = (
    StateGraph(RootState)
    .add_sequence([("research", findings_researcher), ("summarize", answer)])
    .add_conditional_edges(START, send_researchers, ["research"])
    .compile()
)


async def investigate(state: RootState):
    first = await researcher.ainvoke({"topic": topic("KASE", state)})
    second = await findings_researcher.ainvoke({"topic": topic("KDEN", state)})
    return {"findings": first["findings"] + second["findings"]}


nested_call = (
    StateGraph(RootState)
    .add_sequence([investigate, answer])
    .add_edge(START, "investigate")
    .compile()
)

expert = create_agent(gpt, [look_up], name="expert", system_prompt=role("researcher"))


@tool
async def ask_expert(question: str) -> str:
    """Ask the airfield expert."""
    result = await expert.ainvoke({"messages": [HumanMessage(question)]})
    return result["messages"][-1].text


agent_tool = create_agent(gpt, [ask_expert], system_prompt=role("consulter"))
