"""The tables, prompts and rules that both desks read."""

import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent.parent / "shared"


def load(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def compact(value: Any) -> str:
    """JSON as `JSON.stringify` writes it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


AIRPORTS: list[dict[str, Any]] = load("airports")
VOCABULARY: dict[str, Any] = load("rules/vocabulary")
