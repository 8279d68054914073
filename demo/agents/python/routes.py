"""Tells the page which model and server answer it."""

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from roles import PROVIDER_MODEL


async def desk(_: Request) -> JSONResponse:
    return JSONResponse({"model": PROVIDER_MODEL or "built-in", "server": "python"})


app = Starlette(routes=[Route("/desk", desk)])
