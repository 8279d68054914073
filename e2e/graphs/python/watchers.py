import asyncio
import os
import re

from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain.tools import tool

from scripted_model import call, numbers_in, scripted


@tool
async def wait(seconds: int):
    """Takes the given time."""
    await asyncio.sleep(seconds)
    return "Waited."


@scripted
def keep_watch(request, step):
    watch, seconds = numbers_in(request)
    return [f"Watch {watch} is over."] if step else ["Watching.", call("wait", seconds=seconds)]


@scripted
def start_watches(request, step):
    if not re.match(r"watch \d", request):
        return ["Nothing to do."]
    if step:
        return ["All started."]
    count, seconds, *_ = [*numbers_in(request), 20]
    briefs = [f"Keep watch {n + 1} for {seconds} s." for n in range(count)]
    calls = [call("start_async_task", subagent_type="watcher", description=b) for b in briefs]
    return ["Starting.", *calls]


watcher = create_agent(keep_watch, [wait])

watchers = create_deep_agent(
    start_watches,
    subagents=[
        {
            "name": "watcher",
            "description": "watcher",
            "graph_id": "watcher",
            "url": os.environ["LANGGRAPH_API_URL"],
        }
    ],
)
