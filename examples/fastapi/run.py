"""A run that outlives its request, so that a page can rejoin it after a reload."""

import asyncio
import logging
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from langchain_core.runnables import RunnableConfig
from langgraph.pregel import Pregel
from langgraph.types import Command

from wire import FAILURE, to_json

Graph = Pregel[Any, Any, Any, Any]


class Run:
    def __init__(self, graph: Graph, thread_id: str, body: dict[str, Any]) -> None:
        self.id = str(uuid4())
        self.status = "running"
        self.summary = {
            "run_id": self.id,
            "created_at": datetime.now(UTC).isoformat(),
            "metadata": body.get("metadata") or {},
            "kwargs": {"command": body.get("command")},
        }
        self.events: list[str] = []
        self.changed = asyncio.Event()
        self.add("metadata", {"run_id": self.id})
        self.task = asyncio.create_task(self.execute(graph, thread_id, body))

    def describe(self) -> dict[str, Any]:
        return {**self.summary, "status": self.status}

    async def read(self, after: int) -> AsyncIterator[str]:
        """The events after the one with this id, until the run has ended."""
        sent = after + 1
        while sent < len(self.events) or self.status == "running":
            if sent < len(self.events):
                yield self.events[sent]
                sent += 1
            else:
                await self.changed.wait()

    async def cancel(self) -> None:
        self.task.cancel()
        await asyncio.wait([self.task])
        self.end("interrupted")

    async def execute(self, graph: Graph, thread_id: str, body: dict[str, Any]) -> None:
        command = body.get("command")
        config: RunnableConfig = {
            "configurable": {"thread_id": thread_id},
            "metadata": {**(body.get("metadata") or {}), "run_id": self.id},
        }
        try:
            async for namespace, mode, data in graph.astream(
                Command(resume=command["resume"]) if command else body.get("input"),
                config,
                context=body.get("context"),
                stream_mode=["messages", "updates", "custom"],
                subgraphs=True,
            ):
                self.add("|".join([mode, *namespace]), data)
            self.end("success")
        except Exception:
            logging.exception("Run %s failed", self.id)
            self.add("error", FAILURE)
            self.end("error")

    def end(self, status: str) -> None:
        if self.status == "running":
            self.status = status
            self.add("end", {"status": status})

    def add(self, name: str, data: object) -> None:
        self.events.append(f"id: {len(self.events)}\nevent: {name}\ndata: {to_json(data)}\n\n")
        self.changed.set()
        self.changed = asyncio.Event()
