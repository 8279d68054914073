"""The desk's tools."""

import json
from collections.abc import Callable
from typing import Any

from langchain.tools import BaseTool, ToolRuntime, tool
from langgraph.types import interrupt

from shared import AIRPORTS, compact, load

DESCRIPTIONS = load("tools")


def described(function: Callable[..., Any]) -> BaseTool:
    return tool(description=DESCRIPTIONS[function.__name__])(function)


def look_up(airport: str, read: Callable[[dict[str, Any]], dict[str, Any]]) -> str:
    code = airport.strip().upper()
    found = next((entry for entry in AIRPORTS if entry["code"] == code), None)
    facts = read(found) if found else {"error": f"{code} is not on file."}
    return compact({"airport": code} | facts)


def ask_browser(runtime: ToolRuntime, name: str, **args: Any) -> str:
    """Interrupts the run as LangChain's headless tools do; the browser supplies the result."""
    call = {"id": runtime.tool_call_id, "name": name, "args": args}
    result = interrupt({"type": "tool", "toolCall": call})
    return result if isinstance(result, str) else compact(result)


@described
def lookup_field_elevation(airport: str) -> str:
    return look_up(airport, lambda found: {key: found[key] for key in ("name", "elevation")})


@described
def lookup_runway_length(airport: str) -> str:
    return look_up(airport, lambda found: {key: found[key] for key in ("runway", "length")})


@described
def lookup_weather(airport: str) -> str:
    return look_up(airport, lambda found: found["weather"])


@described
def lookup_notams(airport: str) -> str:
    """Always fails, to show what a failed dispatch looks like."""
    raise RuntimeError("The NOTAM service is not responding.")


@described
def list_airports() -> str:
    return json.dumps(AIRPORTS, ensure_ascii=False, indent=2)


@described
def file_flight_plan(origin: str, destination: str, altitude: int) -> str:
    return f"Filed {origin} to {destination} at {altitude} ft."


@described
def ask_pilot(question: str) -> Any:
    return interrupt(question)


@described
def get_local_time(runtime: ToolRuntime) -> str:
    return ask_browser(runtime, "get_local_time")


@described
def choose_runway(airport: str, runways: list[str], runtime: ToolRuntime) -> str:
    return ask_browser(runtime, "choose_runway", airport=airport, runways=runways)
