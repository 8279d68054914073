"""Patterns from LangGraph's guides, written by hand."""

from operator import add
from typing import Annotated

from langchain.agents import create_agent
from langchain.messages import HumanMessage
from langgraph.func import task
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, Send

from parts import echo
from scripted_model import call, scripted


def say(text):
    return scripted(lambda *_: [text]).ainvoke("Speak.")


async def write(state):
    return {"messages": [await say("Second draft." if state["messages"][1:] else "First draft.")]}


async def critique(_):
    return {"messages": [HumanMessage((await say("Make it shorter.")).text)]}


reflection = (
    StateGraph(MessagesState)
    .add_node(write)
    .add_node(critique)
    .add_edge(START, "write")
    .add_conditional_edges("write", lambda state: END if state["messages"][2:] else "critique")
    .add_edge("critique", "write")
    .compile()
)

member = create_agent(
    scripted(lambda _, step: ["Alpha is open."] if step else ["", call("echo", text="alpha")]),
    [echo],
)


async def route(state):
    goto = "close" if state["messages"][1:] else "scout"
    await say(f'{{"next": "{goto}"}}')
    return Command(goto=goto)


async def scout(state):
    report = (await member.ainvoke(state))["messages"][-1].text
    return Command(update={"messages": [HumanMessage(report, name="scout")]}, goto="route")


async def close(_):
    return {"messages": [await say("All done.")]}


team = (
    StateGraph(MessagesState)
    .add_node(route, destinations=("scout", "close"))
    .add_node(scout, destinations=("route",))
    .add_node(close)
    .add_edge(START, "route")
    .compile()
)


class Digests(MessagesState):
    digests: Annotated[list[str], add]


@task
async def condense(word):
    return (await say(f"A digest of {word}.")).text


async def digest(state):
    return {"digests": [await condense(state["word"])]}


map_reduce = (
    StateGraph(Digests)
    .add_node(digest)
    .add_node(close)
    .add_conditional_edges(
        START, lambda _: [Send("digest", {"word": word}) for word in ("alpha", "bravo")]
    )
    .add_edge("digest", "close")
    .compile()
)
