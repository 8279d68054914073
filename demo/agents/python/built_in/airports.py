"""Finds airports, and facts about them, in text."""

import re
from itertools import groupby
from typing import Any

from shared import AIRPORTS, VOCABULARY


def find_codes(text: str) -> list[str]:
    """The codes of the airports that a text names, in its order, repeats included."""
    codes = {m.start(): m[0].upper() for m in re.finditer(VOCABULARY["unlistedCode"], text)}
    for airport in AIRPORTS:
        names = "|".join([airport["code"], *airport["aliases"]])
        codes |= {m.start(): airport["code"] for m in re.finditer(rf"\b({names})\b", text, re.I)}
    return [code for code, _ in groupby(codes[start] for start in sorted(codes))]


def describe_airport(code: str, reports: list[str]) -> dict[str, Any]:
    """An airport's entry, with the facts that the specialists' reports state about it."""
    lines = "\n".join(line for report in reports for line in report.split("\n") if code in line)
    reported = {
        name: match[1] if (match := re.search(pattern, lines)) else "–"
        for name, pattern in VOCABULARY["facts"].items()
    }
    entry = next((each for each in AIRPORTS if each["code"] == code), {"code": code, "city": ""})
    return entry | {"reported": reported}
