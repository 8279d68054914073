"""Picks the next reply. The format is described in `shared/rules/README.md`."""

import re
from typing import Any
from uuid import uuid4

from langchain_core.messages import BaseMessage
from langchain_core.utils import mustache

from built_in.situation import read_situation
from shared import VOCABULARY

Rule = dict[str, Any]
Reply = dict[str, Any]

# The rules use the argument names of the JavaScript package.
ARGUMENT_NAMES = {"agentName": "subagent_type", "taskId": "task_id"}


def decide(rules: list[Rule], messages: list[BaseMessage]) -> Reply:
    """The next step of the first rule that fits the conversation, with its templates filled in."""
    situation = read_situation(messages)
    steps: list[dict[str, Any]]
    steps = next((rule["steps"] for rule in rules if fits(rule, situation)), [])
    position = situation["step"]
    step = steps[position] if position < len(steps) else {"say": VOCABULARY["afterword"]}
    say = step.get("say", "")
    return step | {
        "text": fill(say if isinstance(say, str) else "\n".join(say), situation).strip(),
        "calls": [
            {
                "id": call.get("id", f"call_{uuid4().hex[:8]}"),
                "name": call["name"],
                "args": fill(call["args"], situation | item),
            }
            for call in step.get("calls", [])
            for item in (situation[call["each"]] if "each" in call else [{}])
        ],
    }


def fits(rule: Rule, situation: dict[str, Any]) -> bool:
    matches = re.search(rule.get("when", ""), situation["request"], re.I | re.S)
    return bool(matches and ("needs" not in rule or situation[rule["needs"]]))


def fill(value: Any, scope: dict[str, Any]) -> Any:
    if isinstance(value, str):
        # `{{&name}}` turns off HTML escaping.
        return mustache.render(re.sub(r"\{\{(?=\w)", "{{&", value), scope)
    if isinstance(value, list):
        return [fill(item, scope) for item in value]
    if not isinstance(value, dict):
        return value
    if "from" in value:
        return scope[value["from"]]
    return {ARGUMENT_NAMES.get(key, key): fill(item, scope) for key, item in value.items()}
