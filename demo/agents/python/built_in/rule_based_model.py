"""Follows rules, and streams as a provider's model does."""

import asyncio
import math
import os
from collections.abc import AsyncIterator, Iterator
from typing import Any, Self

from langchain_core.language_models.chat_models import BaseChatModel, agenerate_from_stream
from langchain_core.messages import AIMessageChunk, BaseMessage, UsageMetadata
from langchain_core.outputs import ChatGenerationChunk, ChatResult

from built_in.chunks import call_chunks, content_chunks
from built_in.rules import Reply, Rule, decide

READABLE_TOKEN_MS = 35
TOKEN_MS = float(os.environ.get("SORTIE_TOKEN_MS") or READABLE_TOKEN_MS)


class RuleBasedModel(BaseChatModel):
    rules: list[Rule]

    @property
    def _llm_type(self) -> str:
        return "rule-based"

    def bind_tools(self, *_: Any, **__: Any) -> Self:
        """The rules already know their tools."""
        return self

    def reply(self, messages: list[BaseMessage]) -> Reply:
        """What to say and call next."""
        return decide(self.rules, messages)

    def script(self, reply: Reply) -> Iterator[AIMessageChunk | float]:
        """The chunks of a reply, and the pauses between them in milliseconds."""
        yield from content_chunks(reply)
        # A slower pace stretches holds too, so that siblings still end in the same order.
        yield reply.get("hold", 0) * max(1, TOKEN_MS / READABLE_TOKEN_MS)
        yield from call_chunks(reply)

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        return asyncio.run(self._agenerate(messages))

    async def _agenerate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        return await agenerate_from_stream(self._astream(messages))

    async def _astream(
        self, messages: list[BaseMessage], *_: Any, **__: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        written = 0
        for item in self.script(self.reply(messages)):
            if isinstance(item, AIMessageChunk):
                await asyncio.sleep(TOKEN_MS / 1000)
                written += 1
                yield ChatGenerationChunk(message=item)
            else:
                await asyncio.sleep(item / 1000)
        read = math.ceil(sum(len(message.text) for message in messages) / 4)
        usage = UsageMetadata(input_tokens=read, output_tokens=written, total_tokens=read + written)
        yield ChatGenerationChunk(message=AIMessageChunk(content="", usage_metadata=usage))
