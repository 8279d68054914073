"""A graph with no agent in it: it plans, sends out researchers, and reports."""

import json
from typing import Annotated, Any, TypedDict

from langchain_core.messages import AnyMessage, HumanMessage
from langgraph.graph import END, START, MessagesState, StateGraph, add_messages
from langgraph.prebuilt import ToolNode
from langgraph.types import Send

from built_in.rule_based_model import RuleBasedModel
from shared import load
from tools import lookup_weather

RULES = load("rules/gallery")

planner = RuleBasedModel(rules=RULES["planner"])
analyst = RuleBasedModel(rules=load("rules/specialists")["weather-analyst"])
reporter = RuleBasedModel(rules=RULES["reporter"])


class Notes(TypedDict):
    notes: Annotated[list[AnyMessage], add_messages]


class Research(MessagesState):
    airports: list[str]


async def think(state: Notes) -> Notes:
    return {"notes": [await analyst.ainvoke(state["notes"])]}


def after_thinking(state: Notes) -> str:
    return "look_up" if getattr(state["notes"][-1], "tool_calls", None) else END


async def plan(state: Research) -> Any:
    return json.loads((await planner.ainvoke(state["messages"])).text)


def send_out(state: Research) -> list[Send]:
    briefs = [HumanMessage(f"Weather at {code}") for code in state["airports"]]
    return [Send("researcher", {"notes": [brief]}) for brief in briefs]


async def report(state: Research) -> MessagesState:
    return {"messages": [await reporter.ainvoke(state["messages"])]}


researcher = (
    StateGraph(Notes)
    .add_node(think)
    .add_node("look_up", ToolNode([lookup_weather], messages_key="notes"))
    .add_edge(START, "think")
    .add_conditional_edges("think", after_thinking)
    .add_edge("look_up", "think")
    .compile()
)

research = (
    StateGraph(Research)
    .add_node(plan)
    .add_node("researcher", researcher)
    .add_node(report)
    .add_edge(START, "plan")
    .add_conditional_edges("plan", send_out)
    .add_edge("researcher", "report")
    .compile()
)
