import re
from collections.abc import Callable
from uuid import uuid4

from built_in.rule_based_model import RuleBasedModel
from built_in.situation import is_request


class ScriptedModel(RuleBasedModel):
    """Follows a function, for conversations whose length the request decides."""

    # Gets the latest request and the number of replies since. Returns the text, then any calls.
    function: Callable

    def reply(self, messages):
        start = max(index for index, message in enumerate(messages) if is_request(message))
        step = sum(message.type == "ai" for message in messages[start:])
        text, *calls = self.function(messages[start].text, step)
        return {"text": text, "calls": [{"id": f"call_{uuid4().hex[:8]}"} | c for c in calls]}


def scripted(function):
    # A window this large keeps Deep Agents from summarizing.
    return ScriptedModel(rules=[], function=function, profile={"max_input_tokens": 10**9})


def numbers_in(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def call(name, **args):
    return {"name": name, "args": args}
