import json
from pathlib import Path

from langchain_core.messages import AIMessageChunk

from built_in.chunks import content_chunks
from built_in.rule_based_model import RuleBasedModel
from shared import compact

FOLDER = Path(__file__).resolve().parent.parent
RULES = json.loads((FOLDER / "rules.json").read_text())
PLANS = json.loads((FOLDER / "plans.json").read_text())


def model(name, kind=RuleBasedModel, **options):
    return kind(rules=RULES[name], **options)


class SlowModel(RuleBasedModel):
    """Takes its time, whatever the pace."""

    def script(self, reply):
        for chunk in super().script(reply):
            yield from (chunk, 100)


class IndexZeroModel(RuleBasedModel):
    """Sends every call at index 0, each followed by a chunk of nulls."""

    def script(self, reply):
        yield from content_chunks(reply)
        for call in reply["calls"]:
            whole = call | {"index": 0, "args": compact(call["args"])}
            yield AIMessageChunk("", tool_call_chunks=[whole])
            yield AIMessageChunk("", tool_call_chunks=[{"index": 0}])


class BlocksModel(RuleBasedModel):
    """Sends content blocks that have no index."""

    def script(self, reply):
        for chunk in content_chunks(reply):
            del chunk.content[0]["index"]
            yield chunk
