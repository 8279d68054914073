"""The built-in model, speaking as if on the radio."""

from langchain_core.messages import BaseMessage

from built_in.rule_based_model import RuleBasedModel
from built_in.rules import Reply
from shared import VOCABULARY


class RadioModel(RuleBasedModel):
    def reply(self, messages: list[BaseMessage]) -> Reply:
        """Puts a call sign before each final answer, and a sign-off after it."""
        reply = super().reply(messages)
        if reply["calls"]:
            return reply
        radio = VOCABULARY["radio"]
        return reply | {"text": "\n\n".join([radio["opening"], reply["text"], radio["closing"]])}
