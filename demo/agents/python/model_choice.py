"""The models that a run may choose with `context.model`."""

import os
from collections.abc import Awaitable, Callable
from typing import Any, TypedDict

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.language_models import BaseChatModel

from built_in.radio_model import RadioModel
from built_in.rule_based_model import RuleBasedModel
from shared import load

RULES = load("rules/dispatch") | load("rules/specialists")
PROVIDER_MODEL = os.environ.get("SORTIE_MODEL")


class Context(TypedDict, total=False):
    model: str


def connect(name: str) -> BaseChatModel:
    provider, _, model = name.partition(":")
    if provider != "openai" or not model:
        raise ValueError(f'SORTIE_MODEL must look like "openai:NAME", but is "{name}".')
    from langchain_openai import ChatOpenAI

    return ChatOpenAI(model=model, stream_usage=True)


PROVIDED = {PROVIDER_MODEL: connect(PROVIDER_MODEL)} if PROVIDER_MODEL else {}
DEFAULT_MODEL = PROVIDER_MODEL or "built-in"


def models_for(agent: str) -> dict[str, BaseChatModel]:
    """An agent's models by name. The default comes first."""
    # Only the desk talks to the pilot, so its specialists report as usual.
    radio = RadioModel if agent == "dispatch" else RuleBasedModel
    return PROVIDED | {
        "built-in": RuleBasedModel(rules=RULES[agent]),
        "built-in-radio": radio(rules=RULES[agent]),
    }


class ModelChoice(AgentMiddleware[Any, Any]):
    """Uses the model that the run names. A browser sets that name, so it must be a listed one."""

    def __init__(self, models: dict[str, BaseChatModel]) -> None:
        self.models = models

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse]],
    ) -> ModelResponse:
        name = (request.runtime.context or {}).get("model", DEFAULT_MODEL)
        if not isinstance(name, str) or name not in self.models:
            names = ", ".join(self.models)
            raise ValueError(f'The desk has no model "{name}". Choose one of: {names}.')
        return await handler(request.override(model=self.models[name]))
