"""Serves a graph: `python main.py MODULE:GRAPH PORT DATABASE`."""

import asyncio
import sys

import uvicorn
from fastapi import FastAPI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from uvicorn.importer import import_from_string

from routes import create_router


async def serve(graph_name: str, port: str, database: str) -> None:
    async with AsyncSqliteSaver.from_conn_string(database) as saver:
        graph = import_from_string(graph_name).copy({"checkpointer": saver})
        app = FastAPI()
        app.include_router(create_router(graph))
        await uvicorn.Server(uvicorn.Config(app, host="127.0.0.1", port=int(port))).serve()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
