"""Agents that share one conversation, and hand it to each other."""

from typing import Any

from langchain.agents import create_agent
from langchain.tools import BaseTool, tool
from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph

from built_in.rule_based_model import RuleBasedModel
from built_in.rules import Rule
from shared import load
from tools import lookup_runway_length, lookup_weather

RULES = load("rules/gallery")
PREFIX = "transfer_to_"


def handoff(to: str) -> BaseTool:
    """A tool that ends its agent's turn. The graph reads from its name who is next."""

    @tool(PREFIX + to, description=f"Hands the conversation to {to}.", return_direct=True)
    def transfer() -> str:
        return f"Transferred to {to}."

    return transfer


def next_speaker(state: MessagesState) -> str:
    name = state["messages"][-1].name or ""
    return name.removeprefix(PREFIX) if name.startswith(PREFIX) else END


def team(**members: tuple[list[Rule], list[BaseTool]]) -> Any:
    """Each turn begins with whoever spoke last, or else with the first member."""
    names = list(members)

    def first_speaker(state: MessagesState) -> str:
        spoke = [each.name for each in state["messages"] if isinstance(each, AIMessage)]
        return spoke[-1] if spoke and spoke[-1] else names[0]

    graph = StateGraph(MessagesState)
    for name, (rules, tools) in members.items():
        graph.add_node(name, create_agent(RuleBasedModel(rules=rules), tools, name=name))
        graph.add_conditional_edges(name, next_speaker, [*names, END])
    return graph.add_conditional_edges(START, first_speaker, names).compile()


supervisor = team(
    supervisor=(RULES["team"], [handoff("surveyor"), handoff("forecaster")]),
    surveyor=(RULES["team"], [lookup_runway_length, handoff("supervisor")]),
    forecaster=(RULES["team"], [lookup_weather, handoff("supervisor")]),
)

swarm = team(
    ground=(RULES["ground"], [handoff("tower")]),
    tower=(RULES["tower"], [handoff("ground")]),
)
