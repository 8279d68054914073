"""Each agent's prompt and model."""

import os
from typing import Any

from langchain_core.language_models import BaseChatModel

from built_in.rule_based_model import RuleBasedModel
from shared import load

PROMPTS = load("prompts")
RULES = load("rules/dispatch") | load("rules/specialists")
PROVIDER_MODEL = os.environ.get("SORTIE_MODEL")


def connect(name: str) -> BaseChatModel:
    provider, _, model = name.partition(":")
    if provider != "openai" or not model:
        raise ValueError(f'SORTIE_MODEL must look like "openai:NAME", but is "{name}".')
    from langchain_openai import ChatOpenAI

    return ChatOpenAI(model=model, stream_usage=True)


PROVIDER = connect(PROVIDER_MODEL) if PROVIDER_MODEL else None


def role(name: str) -> dict[str, Any]:
    """An agent's prompt, and the provider's model or else the built-in one with its rules."""
    return {
        "name": name,
        "system_prompt": PROMPTS[name]["systemPrompt"],
        "model": PROVIDER or RuleBasedModel(rules=RULES[name]),
    }


def listing(name: str) -> dict[str, str]:
    """What a delegating agent is told about this one."""
    return {"name": name, "description": PROMPTS[name]["description"]}


def specialist(name: str, **options: Any) -> dict[str, Any]:
    return role(name) | listing(name) | options
