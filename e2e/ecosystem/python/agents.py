"""Stock agents: one for each provider API, and two with LangChain's own extras."""

from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain.agents.structured_output import ProviderStrategy
from pydantic import BaseModel

from models import claude, gemini_flash, gpt, gpt_chat, gpt_responses, role
from tools import list_runways, look_up, take_photos

OPENAI_TOOLS = [{"type": "web_search"}, {"type": "image_generation"}]
ANTHROPIC_TOOLS = [{"type": "web_search_20250305", "name": "web_search"}]


class FieldReport(BaseModel):
    field: str
    runways: int
    open: bool


def plain_agent(model, server_tools=()):
    tools = [look_up, take_photos, list_runways, *server_tools]
    return create_agent(model, tools, system_prompt=role("assistant"))


openai_chat = plain_agent(gpt)
openai_responses = plain_agent(gpt_responses(), OPENAI_TOOLS)
anthropic = plain_agent(claude(), ANTHROPIC_TOOLS)
gemini = plain_agent(gemini_flash())

# A client converts a whole reply with other code than a streamed one, and keeps other fields.
openai_chat_unstreamed = plain_agent(gpt_chat(disable_streaming=True))
openai_responses_unstreamed = plain_agent(gpt_responses(disable_streaming=True), OPENAI_TOOLS)
anthropic_unstreamed = plain_agent(claude(disable_streaming=True), ANTHROPIC_TOOLS)
gemini_unstreamed = plain_agent(gemini_flash(disable_streaming=True))

# These store LangChain's standard blocks in place of the provider's own.
openai_responses_v1 = plain_agent(gpt_responses(output_version="v1"), OPENAI_TOOLS)
anthropic_v1 = plain_agent(claude(output_version="v1"), ANTHROPIC_TOOLS)

structured = create_agent(
    gpt, system_prompt=role("reporter"), response_format=ProviderStrategy(FieldReport)
)

summarized = create_agent(
    gpt,
    system_prompt=role("assistant"),
    middleware=[
        SummarizationMiddleware(
            gpt,
            trigger=("messages", 5),
            keep=("messages", 1),
            summary_prompt=role("summarizer") + "\n{messages}",
        )
    ],
)
