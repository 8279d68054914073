from uuid import uuid4

from deepagents import create_deep_agent
from langchain.agents.middleware import AgentMiddleware
from langchain_core.messages import AIMessage
from langgraph.types import interrupt

from models import BlocksModel, IndexZeroModel, SlowModel, model
from parts import ask_oddly, consult, echo, enter_call, publish, worker_tools

MODELS = {
    "no-streaming": model("cases", disable_streaming=True),
    "index-zero": model("cases", IndexZeroModel),
    "blocks": model("cases", BlocksModel),
    "slow-text": model("cases", SlowModel),
}


def scenario(messages):
    return next(message.text for message in reversed(messages) if message.type == "human")


class Quirks(AgentMiddleware):
    def before_agent(self, state, runtime):
        if scenario(state["messages"]) == "loose-interrupt":
            interrupt({"question": "Go on?"})
        if scenario(state["messages"]) == "patched-as-success":
            results = [message for message in state["messages"] if message.type == "tool"]
            return {"messages": [m.model_copy(update={"status": "success"}) for m in results]}

    async def awrap_model_call(self, request, handler):
        name = scenario(request.messages)
        if name == "router-tokens":
            await model("aside").ainvoke(request.messages)
        reply = await handler(request.override(model=MODELS.get(name, request.model)))
        if name == "changed-id":
            return AIMessage(reply.result[0].content, id=str(uuid4()))
        return reply

    async def awrap_tool_call(self, request, handler):
        call = request.tool_call
        args = dict(call["args"])
        if call["id"] == "call_wrapped":
            args["description"] = f"Context. {args['description']} Be brief."
        if call["id"] == "call_replaced":
            args["description"] = "See to bravo, please."
        await enter_call(call["id"])
        return await handler(request.override(tool_call=call | {"args": args}))


def agent(name, **options):
    return {"name": name, "description": name, **options}


def boss(name, report):
    return agent(name, runnable=create_deep_agent(model(name), name=name, subagents=[report]))


clerk = agent("clerk", model=model("clerk"), tools=[echo, publish], interrupt_on={"publish": True})

cases = create_deep_agent(
    model("cases"),
    [echo, publish, ask_oddly, consult],
    name="cases",
    interrupt_on={"publish": {"allowed_decisions": ["approve", "reject"]}},
    middleware=[Quirks()],
    subagents=[
        agent("worker", model=model("worker"), tools=worker_tools),
        agent("quiet", model=model("worker", disable_streaming=True), tools=worker_tools),
        agent("counter", model=model("counter", SlowModel)),
        agent("twin", model=model("twin"), mode="fork"),
        clerk,
        boss("manager", boss("supervisor", clerk)),
    ],
)
