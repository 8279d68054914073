"""A Strands agent on ag-ui-strands."""

from ag_ui_strands import StrandsAgent, StrandsAgentConfig, ToolBehavior, create_strands_app
from strands import Agent, tool
from strands.models.openai import OpenAIModel

from shared import OPENAI_URL, get_weather, send_email

model = OpenAIModel(client_args={"base_url": OPENAI_URL}, model_id="mock")


@tool
def set_note(note: str) -> str:
    """Keeps a note in the state."""
    return "Noted"


@tool
async def researcher(request: str) -> str:
    """Researches."""
    child = Agent(model=model, tools=[tool(get_weather)], callback_handler=None)
    return str(await child.invoke_async(request))


agent = Agent(
    model=model,
    tools=[tool(get_weather), tool(send_email), set_note, researcher],
    callback_handler=None,
)
behaviors = {
    "send_email": ToolBehavior(interrupt_on_call=True),
    "set_note": ToolBehavior(state_from_args=lambda call: call.tool_input),
}
config = StrandsAgentConfig(tool_behaviors=behaviors)
app = create_strands_app(StrandsAgent(agent, name="desk", config=config), "/")
