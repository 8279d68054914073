"""Agents that share one conversation and hand it to each other."""

from langchain.agents import create_agent
from langgraph_supervisor import create_supervisor
from langgraph_swarm import create_handoff_tool, create_swarm

from models import gpt, role
from tools import add, look_up


def member(name: str, tool):
    return create_agent(gpt, [tool], name=name, system_prompt=role(name))


supervisor = create_supervisor(
    [member("surveyor", look_up), member("clerk", add)], model=gpt, prompt=role("lead")
).compile()

swarm = create_swarm(
    [
        member("sales", create_handoff_tool(agent_name="support")),
        member("support", create_handoff_tool(agent_name="sales")),
    ],
    default_active_agent="sales",
).compile()
