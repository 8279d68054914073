"""Tells the page which server answers it, and which models it may choose."""

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from model_choice import DEFAULT_MODEL, models_for


async def desk(_: Request) -> JSONResponse:
    models = list(models_for("dispatch"))
    return JSONResponse({"model": DEFAULT_MODEL, "models": models, "server": "python"})


app = Starlette(routes=[Route("/desk", desk)])
