"""Tools that several graphs share."""

import json
from pathlib import Path

from langchain_core.tools import tool

IMAGES = json.loads((Path(__file__).parent.parent / "images.json").read_text())


@tool
def look_up(field: str) -> str:
    """Look up an airfield."""
    return f"{field} is open."


@tool
def add(a: int, b: int) -> str:
    """Add two numbers."""
    return str(a + b)


@tool
def take_photos() -> list[dict]:
    """Photograph both ends of the runway."""
    return [
        {"type": "text", "text": "The north end:"},
        {"type": "image", "base64": IMAGES["red"], "mime_type": "image/png"},
        {"type": "text", "text": "The south end:"},
        {"type": "image", "base64": IMAGES["blue"], "mime_type": "image/png"},
    ]


@tool(response_format="content_and_artifact")
def list_runways() -> tuple[str, dict]:
    """List the runways."""
    return "Found 1 runway.", {"runways": [{"name": "15/33", "feet": 8006}]}
