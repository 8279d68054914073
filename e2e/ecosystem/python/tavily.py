"""Stands in for the Tavily package, which open-deep-research imports by this name."""


class AsyncTavilyClient:
    def __init__(self, api_key: str | None = None) -> None:
        self.api_key = api_key

    async def search(self, query: str, **_options) -> dict:
        page = {
            "url": "https://example.org/aspen",
            "title": "Aspen field guide",
            "content": "One runway.",
            "raw_content": "Runway 15/33 measures 8,006 ft.",
        }
        return {"query": query, "results": [page]}
