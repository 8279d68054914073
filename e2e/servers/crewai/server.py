"""A CrewAI flow on ag-ui-crewai. A flow calls the model and runs its tools itself."""

import json
from typing import Any

import litellm
from ag_ui_crewai import add_crewai_flow_fastapi_endpoint
from ag_ui_crewai.sdk import CopilotKitState, copilotkit_stream
from crewai.flow.flow import Flow, start
from fastapi import FastAPI

from shared import OPENAI_URL, get_weather

litellm.telemetry = False
OWN_TOOLS = ("get_weather", "set_note")


class Notes(CopilotKitState):
    note: str = ""


class Desk(Flow[Notes]):
    def _drain_memory_writes(self) -> None:
        """The adapter's copy of a flow fails in this step, and there is no memory to write."""

    @start()
    async def chat(self) -> None:
        while calls := await self.ask_model():
            for call in calls:
                result = self.run_tool(call.function.name, json.loads(call.function.arguments))
                self.state.messages.append(
                    {"role": "tool", "tool_call_id": call.id, "content": result}
                )

    async def ask_model(self) -> list[Any]:
        """Adds the model's reply, and returns the calls that this flow has to run."""
        declared = [{"type": "function", "function": {"name": name}} for name in OWN_TOOLS]
        stream = await litellm.acompletion(
            model="openai/mock",
            api_base=OPENAI_URL,
            messages=self.state.messages,
            tools=[*self.state.copilotkit.actions, *declared],
            stream=True,
        )
        reply = (await copilotkit_stream(stream)).choices[0].message
        self.state.messages.append(reply)
        return [call for call in reply.tool_calls or [] if call.function.name in OWN_TOOLS]

    def run_tool(self, name: str, args: dict[str, str]) -> str:
        if name == "get_weather":
            return get_weather(**args)
        self.state.note = args["note"]
        return "Noted"


app = FastAPI()
add_crewai_flow_fastapi_endpoint(app, Desk(), "/")
