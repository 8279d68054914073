from langchain_core.runnables import RunnableConfig
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import interrupt
from pydantic import BaseModel

from scripted_model import scripted
from shared import compact


class Context(BaseModel):
    airline: str


async def answer(state, config: RunnableConfig, runtime: Runtime[Context]):
    fields = {
        "airline": runtime.context.airline,
        "desk": config["configurable"].get("desk"),
        "shift": config["metadata"].get("shift"),
    }
    if state["messages"][-1].text == "ask":
        interrupt("Go on?")
    line = compact({key: value for key, value in fields.items() if value is not None})
    return {"messages": [await scripted(lambda *_: [line]).ainvoke(state["messages"])]}


contextual = StateGraph(MessagesState, Context).add_node(answer).add_edge(START, "answer").compile()
