from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain.tools import ToolRuntime, tool
from langchain_core.messages import HumanMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Send

from models import PLANS, model
from parts import enter_call, worker

child = worker()


async def run_child(brief, runtime):
    await enter_call(runtime.tool_call_id)
    result = await child.ainvoke({"messages": [HumanMessage(brief)]})
    return result["messages"][-1].text


@tool
async def delegate(agent: str, brief: str, runtime: ToolRuntime):
    """A dispatch tool with names of its own."""
    return await run_child(brief, runtime)


@tool
async def task(subagent_type: str, description: str, runtime: ToolRuntime):
    """A dispatch tool written by hand."""
    return await run_child(description, runtime)


async def speak(state):
    return {"messages": [await model("cases").ainvoke(state["messages"])]}


async def close(_):
    return {"messages": [await model("closer").ainvoke("Close.")]}


summarizing = create_agent(
    model("cases"),
    middleware=[
        SummarizationMiddleware(model("summarizer"), trigger=("messages", 5), keep=("messages", 1))
    ],
)

renamed = create_agent(model("renamed"), [delegate])

batched = (
    StateGraph(MessagesState)
    .add_node("model", speak)
    .add_node("tools", ToolNode([task]))
    .add_edge(START, "model")
    .add_conditional_edges("model", tools_condition)
    .add_edge("tools", "model")
    .compile()
)


class Routed(MessagesState):
    stages: list


def route(state):
    if not state["stages"]:
        return "close"
    return [
        Send(each["node"], {"messages": [HumanMessage(each["brief"])]})
        if "brief" in each
        else each["node"]
        for each in state["stages"][0]
    ]


routed = (
    StateGraph(Routed)
    .add_node("plan", lambda state: {"stages": [[], *PLANS[state["messages"][-1].text]]})
    .add_node("router", lambda state: {"stages": state["stages"][1:]})
    .add_node("researcher", worker("researcher"))
    .add_node("analyst", worker("analyst"))
    .add_node("close", close)
    .add_edge(START, "plan")
    .add_edge("plan", "router")
    .add_conditional_edges("router", route)
    .add_edge("researcher", "router")
    .add_edge("analyst", "router")
    .compile()
)
