"""Each agent's prompt and model."""

from typing import Any, TypedDict

from deepagents import SubAgent
from langchain.agents.middleware import AgentMiddleware
from langchain.tools import BaseTool
from langchain_core.language_models import BaseChatModel

from model_choice import DEFAULT_MODEL, ModelChoice, models_for
from shared import load

PROMPTS = load("prompts")

Middleware = AgentMiddleware[Any, Any]


class Role(TypedDict):
    name: str
    system_prompt: str
    model: BaseChatModel
    middleware: list[Middleware]


def role(name: str, *middleware: Middleware) -> Role:
    """An agent's prompt and default model, and its middleware after the choice of model."""
    models = models_for(name)
    return {
        "name": name,
        "system_prompt": PROMPTS[name]["systemPrompt"],
        "model": models[DEFAULT_MODEL],
        "middleware": [ModelChoice(models), *middleware],
    }


def description(name: str) -> str:
    """What a delegating agent is told about this one."""
    return str(PROMPTS[name]["description"])


def specialist(name: str, *middleware: Middleware, tools: list[BaseTool]) -> SubAgent:
    base = role(name, *middleware)
    return {
        "name": name,
        "description": description(name),
        "system_prompt": base["system_prompt"],
        "model": base["model"],
        "middleware": base["middleware"],
        "tools": tools,
    }
