"""Cuts a reply into the chunks that a provider would send."""

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from langchain_core.messages import AIMessageChunk, ToolCallChunk

from built_in.rules import Reply
from shared import FOLDER, compact

# Read at start-up, because the server forbids blocking calls during a run.
IMAGES = {path.name: b64encode(path.read_bytes()).decode() for path in FOLDER.glob("*.png")}


def content_chunks(reply: Reply) -> Iterator[AIMessageChunk]:
    """A reply's reasoning, text and image, a word at a time. Only plain text is a string."""
    if not reply.keys() & {"reasoning", "citations", "image"}:
        yield from (AIMessageChunk(content=word) for word in words(reply["text"]))
        return
    for word in words(reply.get("reasoning", "")):
        yield block(type="reasoning", reasoning=word, index=0)
    for word in words(reply["text"]):
        yield block(type="text", text=word, index=1)
    if "citations" in reply:
        annotations = [{"type": "citation"} | citation for citation in reply["citations"]]
        yield block(type="text", text="", annotations=annotations, index=1)
    if "image" in reply:
        yield block(type="image", mime_type="image/png", base64=IMAGES[reply["image"]], index=2)


def call_chunks(reply: Reply) -> Iterator[AIMessageChunk]:
    """A reply's tool calls: the name first, then the arguments in pieces."""
    for index, call in enumerate(reply["calls"]):
        yield call_chunk(index, "", call["id"], call["name"])
        for piece in re.findall(r".{1,24}", compact(call["args"]), re.S):
            yield call_chunk(index, piece)


def call_chunk(
    index: int, args: str, call_id: str | None = None, name: str | None = None
) -> AIMessageChunk:
    piece = ToolCallChunk(index=index, args=args, id=call_id, name=name)
    return AIMessageChunk(content="", tool_call_chunks=[piece])


def block(**fields: Any) -> AIMessageChunk:
    return AIMessageChunk(content=[fields])


def words(text: str) -> list[str]:
    return re.findall(r"[\s|]*[^\s|]+|[\s|]+", text)
