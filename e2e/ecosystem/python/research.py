"""LangChain's open-deep-research, unchanged. OPENAI_BASE_URL points its clients at the mock."""

import os

from open_deep_research.deep_researcher import deep_researcher

from models import URL

if os.environ.get("OPENAI_BASE_URL") != f"{URL}/v1":
    raise RuntimeError("OPENAI_BASE_URL must point at the mock provider.")

__all__ = ["deep_researcher"]
