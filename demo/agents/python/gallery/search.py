"""A model that searches the web itself and cites what it finds, in LangChain's standard blocks."""

from collections.abc import Iterator

from langchain.agents import create_agent
from langchain_core.messages import AIMessageChunk

from built_in.chunks import block, words
from built_in.rule_based_model import RuleBasedModel
from built_in.rules import Reply
from shared import load

BLOCKS = load("rules/gallery")["search"]
SEARCH_MS = 700


class SearchingModel(RuleBasedModel):
    def script(self, reply: Reply) -> Iterator[AIMessageChunk | float]:
        for index, fields in enumerate(BLOCKS):
            if fields["type"] == "server_tool_result":
                yield SEARCH_MS
            for word in words(fields.get("text", "")):
                yield block(type="text", text=word, index=index)
            yield block(**(fields | {"text": ""} if "text" in fields else fields), index=index)


search = create_agent(SearchingModel(rules=[]))
