"""Writes LangGraph's objects as the JSON that the chat reads."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from langgraph.types import StateSnapshot
from pydantic import BaseModel

# An exception's own text can hold a provider's private words, so it stays in the server's log.
FAILURE = {"name": "Error", "message": "The agent failed."}


def to_plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump()
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return str(value)


def to_json(value: object) -> str:
    return json.dumps(value, default=to_plain)


def to_checkpoint(state: StateSnapshot) -> dict[str, Any]:
    def reference(config: Any) -> dict[str, Any] | None:
        return config and {"checkpoint_id": config["configurable"].get("checkpoint_id")}

    tasks = [
        {
            "id": task.id,
            "name": task.name,
            "path": task.path,
            "result": task.result,
            "error": FAILURE if task.error and "Cancelled" not in str(task.error) else None,
            "interrupts": task.interrupts,
            "checkpoint": task.state is not None or None,
        }
        for task in state.tasks
    ]
    return {
        "values": state.values,
        "next": state.next,
        "tasks": tasks,
        "metadata": state.metadata,
        "created_at": state.created_at,
        "checkpoint": reference(state.config),
        "parent_checkpoint": reference(state.parent_config),
    }
