"""The real provider clients, pointed at the mock."""

import os

from langchain_anthropic import ChatAnthropic
from langchain_core.messages import AIMessage, AnyMessage, SystemMessage
from langchain_google_genai import ChatGoogleGenerativeAI
from langchain_openai import ChatOpenAI

# There is no default, so that these graphs can never reach a real provider.
URL = os.environ["MOCK_PROVIDER_URL"]


def gpt_chat(**options) -> ChatOpenAI:
    return ChatOpenAI(model="gpt-4o", base_url=f"{URL}/v1", max_retries=0, **options)


def gpt_responses(**options) -> ChatOpenAI:
    return ChatOpenAI(
        model="gpt-5",
        base_url=f"{URL}/v1",
        use_responses_api=True,
        reasoning={"summary": "auto"},
        max_retries=0,
        **options,
    )


def claude(**options) -> ChatAnthropic:
    return ChatAnthropic(
        model="claude-sonnet-4-5",
        base_url=URL,
        max_tokens=4096,
        thinking={"type": "enabled", "budget_tokens": 1024},
        max_retries=0,
        **options,
    )


def gemini_flash(**options) -> ChatGoogleGenerativeAI:
    return ChatGoogleGenerativeAI(
        model="gemini-2.5-flash", base_url=URL, include_thoughts=True, max_retries=1, **options
    )


gpt = gpt_chat()


def role(name: str) -> str:
    """The prompt by which the mock's script knows who is asking."""
    return f"Role: {name}."


def as_role(name: str, messages: list[AnyMessage]) -> list[AnyMessage]:
    return [SystemMessage(role(name)), *messages]


async def ask(name: str, messages: list[AnyMessage]) -> AIMessage:
    return await gpt.ainvoke(as_role(name, messages))
