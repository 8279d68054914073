"""What the rules can test and their templates can quote."""

import json
import re
from itertools import pairwise
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage

from built_in.airports import describe_airport, find_codes
from shared import AIRPORTS, VOCABULARY, compact

# What the approval middleware puts before a refusal's reason, or an edited call's result.
REVIEW_NOTE = re.compile(r"^(User rejected .*? reason: |Note: a human .*?Tool response:\n)", re.S)


def read_situation(messages: list[BaseMessage]) -> dict[str, Any]:
    """Reads the situation from the messages alone, so that the model needs no memory."""
    starts = [index for index, message in enumerate(messages) if is_request(message)]
    turn = messages[starts[-1] :] if starts else [HumanMessage(""), *messages]
    results = read_results(turn)
    # A follow-up that names no place is about the last one named.
    requests = (messages[index].text for index in reversed(starts))
    route = find_codes(next(filter(names_place, requests), ""))
    codes = list(dict.fromkeys(route))
    reports = [result["text"] for result in results]
    airports = [describe_airport(code, reports) for code in codes]
    launches = re.findall(r"^Launched .* task_id: (\S+)", "\n".join(m.text for m in messages), re.M)
    return {
        "request": turn[0].text,
        "step": sum(isinstance(message, AIMessage) for message in turn),
        "turn": len(starts),
        "directory": AIRPORTS,
        "airports": airports,
        "named": find_codes(turn[0].text),
        "unlisted": [airport for airport in airports if not airport["city"]],
        "firstListed": [airport for airport in airports if airport["city"]][:1],
        "codes": " and ".join(filter(None, [", ".join(codes[:-1]), *codes[-1:]])),
        "route": " → ".join(route),
        "legs": [{"origin": origin, "destination": to} for origin, to in pairwise(route)],
        "results": results,
        "answer": reports[-1] if reports else "",
        "found": {key: value for result in results for key, value in result["data"].items()},
        "taskId": launches[-1] if launches else "",
        "attachments": read_attachments(turn[0]),
    }


def is_request(message: BaseMessage) -> bool:
    """Deep Agents reports on background tasks in human messages, which ask for nothing."""
    return message.type == "human" and "deepagents_notification" not in message.additional_kwargs


def names_place(text: str) -> bool:
    return bool(find_codes(text) or re.search(VOCABULARY["otherPlace"], text, re.I))


def read_results(turn: list[BaseMessage]) -> list[dict[str, Any]]:
    calls = {c["id"]: c["args"] for m in turn if isinstance(m, AIMessage) for c in m.tool_calls}
    return [read_result(m, calls.get(m.tool_call_id)) for m in turn if isinstance(m, ToolMessage)]


def read_result(message: ToolMessage, args: Any) -> dict[str, Any]:
    data = parse_record(message.text)
    # A browser tool's result arrives under the id of its call.
    value = data.get(message.tool_call_id, REVIEW_NOTE.sub("", message.text))
    return {
        "args": args,
        "text": value if isinstance(value, str) else compact(value),
        "data": data,
        "failed": message.status == "error",
    }


def parse_record(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def read_attachments(request: BaseMessage) -> list[dict[str, str]]:
    kinds = ("image", "image_url", "file", "text-plain")
    blocks = [b for b in request.content if isinstance(b, dict) and b.get("type") in kinds]
    return [{"label": label(block)} for block in blocks]


def label(block: dict[str, Any]) -> str:
    name = block.get("filename") or block.get("metadata", {}).get("filename") or block.get("title")
    kind = block.get("mimeType") or block.get("mime_type") or block["type"]
    return f"{name or 'an attachment'} ({kind})"
