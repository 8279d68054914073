"""The endpoints for live runs, reload and Stop. Put them behind your sign-in."""

from typing import Annotated, Any

from fastapi import APIRouter, Header, HTTPException, Response
from fastapi.responses import StreamingResponse
from langchain_core.runnables import RunnableConfig

from run import Graph, Run
from wire import to_checkpoint, to_json

Body = dict[str, Any]


def create_router(graph: Graph) -> APIRouter:
    router = APIRouter(prefix="/threads")
    latest_runs: dict[str, Run] = {}

    def find_run(thread_id: str, run_id: str) -> Run:
        run = latest_runs.get(thread_id)
        if not run or run.id != run_id:
            raise HTTPException(404, "There is no such run.")
        return run

    def config_of(thread_id: str, body: Body) -> RunnableConfig:
        namespace = (body.get("checkpoint") or {}).get("checkpoint_ns", "")
        configurable: Body = {"thread_id": thread_id, "checkpoint_ns": namespace}
        if namespace.startswith("tools:"):
            # LangGraph cannot find a graph that a tool runs, and with this key does not look.
            configurable["__pregel_checkpointer"] = graph.checkpointer
        return {"configurable": configurable}

    def json(value: object) -> Response:
        return Response(to_json(value), media_type="application/json")

    def stream(thread_id: str, run: Run, after: int) -> StreamingResponse:
        headers = {"Content-Location": f"/threads/{thread_id}/runs/{run.id}"}
        return StreamingResponse(run.read(after), media_type="text/event-stream", headers=headers)

    @router.post("/{thread_id}/runs")
    async def create_run(thread_id: str, body: Body) -> Body:
        if thread_id in latest_runs and latest_runs[thread_id].status == "running":
            raise HTTPException(409, "This thread is busy.")
        latest_runs[thread_id] = Run(graph, thread_id, body)
        return latest_runs[thread_id].describe()

    @router.post("/{thread_id}/runs/stream")
    async def start_run(thread_id: str, body: Body) -> StreamingResponse:
        await create_run(thread_id, body)
        return stream(thread_id, latest_runs[thread_id], -1)

    @router.get("/{thread_id}/runs")
    async def list_runs(thread_id: str) -> list[Body]:
        return [latest_runs[thread_id].describe()] if thread_id in latest_runs else []

    @router.get("/{thread_id}/runs/{run_id}")
    async def get_run(thread_id: str, run_id: str) -> Body:
        return find_run(thread_id, run_id).describe()

    @router.get("/{thread_id}/runs/{run_id}/stream")
    async def join_run(
        thread_id: str, run_id: str, last_event_id: Annotated[int, Header()] = -1
    ) -> StreamingResponse:
        return stream(thread_id, find_run(thread_id, run_id), last_event_id)

    @router.post("/{thread_id}/runs/{run_id}/cancel", status_code=204)
    async def cancel_run(thread_id: str, run_id: str) -> None:
        await find_run(thread_id, run_id).cancel()

    @router.get("/{thread_id}/state")
    async def get_state(thread_id: str) -> Response:
        return await get_child_state(thread_id, {})

    @router.post("/{thread_id}/state/checkpoint")
    async def get_child_state(thread_id: str, body: Body) -> Response:
        return json(to_checkpoint(await graph.aget_state(config_of(thread_id, body))))

    @router.post("/{thread_id}/state", status_code=204)
    async def drop_interrupts(thread_id: str) -> None:
        await graph.aupdate_state(config_of(thread_id, {}), None, as_node="__end__")

    @router.post("/{thread_id}/history")
    async def get_history(thread_id: str, body: Body) -> Response:
        states = graph.aget_state_history(
            config_of(thread_id, body),
            filter=body.get("metadata"),
            before=body.get("before"),
            limit=body["limit"],
        )
        return json([to_checkpoint(state) async for state in states])

    return router
