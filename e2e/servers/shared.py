"""The mock model's address, and the tools that every framework is given."""

import os
from urllib.request import urlopen

MOCK_URL = os.environ["MOCK_URL"]
OPENAI_URL = f"{MOCK_URL}/v1"


def get_weather(city: str) -> str:
    """Gives the weather in a city."""
    return f"Sunny in {city}"


def send_email(to: str) -> str:
    """Sends an email."""
    # The mock counts these, which shows whether the tool really ran.
    urlopen(f"{MOCK_URL}/emails", data=to.encode()).close()
    return f"Sent to {to}"
