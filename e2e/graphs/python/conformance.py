import json
import subprocess

from deepagents import create_deep_agent
from langchain.tools import tool

from built_in.rule_based_model import RuleBasedModel
from models import FOLDER

# The script is part of the library, so Node has to read it.
PRINT_RULES = "import('./conformance-rules.ts').then((m) => console.log(JSON.stringify(m.rules)))"
RULES = json.loads(subprocess.check_output(["node", "--import=tsx", "-e", PRINT_RULES], cwd=FOLDER))


class FallibleModel(RuleBasedModel):
    """Raises where a reply says so."""

    def script(self, reply):
        yield from super().script(reply)
        if "error" in reply:
            raise RuntimeError(reply["error"])


@tool
def lookup(key: str):
    """Needs no approval."""
    return f"value of {key}"


@tool
def publish(key: str):
    """Needs approval."""
    return f"published {key}"


equipment = {
    "model": FallibleModel(rules=RULES),
    "tools": [lookup, publish],
    "interrupt_on": {"publish": True},
}

worker = {"name": "worker", "description": "worker", **equipment}
lead = {
    "name": "lead",
    "description": "lead",
    "runnable": create_deep_agent(name="lead", subagents=[worker], **equipment),
}

conformance = create_deep_agent(subagents=[worker, lead], **equipment)
