import os

from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from cases import cases
from models import model
from parts import consult, echo, publish
from shapes import speak

wrapped = StateGraph(MessagesState).add_node("agent", cases).add_edge(START, "agent").compile()

pausing = (
    StateGraph(MessagesState)
    .add_sequence([("ask", speak), ("action", ToolNode([echo]))])
    .add_edge(START, "ask")
    .compile(interrupt_before=["action"])
)

failed = set()


async def think(_):
    await consult.ainvoke({"question": "Private prompt."})


async def speak_plainly(state):
    reply = await model("cases").ainvoke(state["messages"])
    request = state["messages"][-1]
    if request.text == "flaky" and request.id not in failed:
        failed.add(request.id)
        raise RuntimeError("Overloaded.")
    return {"messages": [{"role": "assistant", "content": reply.text}]}


plain = (
    StateGraph(MessagesState)
    .add_sequence([think, speak_plainly])
    .add_edge(START, "think")
    .compile()
)

clerk = create_agent(
    model("clerk"), [publish], middleware=[HumanInTheLoopMiddleware({"publish": True})]
)

foreman = create_deep_agent(
    model("foreman"),
    subagents=[
        {
            "name": "clerk",
            "description": "clerk",
            "graph_id": "clerk",
            "url": os.environ["LANGGRAPH_API_URL"],
        }
    ],
)
