"""The web application, and the server that runs it."""

import socket
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse

from askaloud.support.errors import InputError
from askaloud.web import api, streaming, vocabulary
from askaloud.web.faults import EXPECTED, fault_response
from askaloud.web.guard import Access, Guard
from askaloud.web.limits import RequestLimiter
from askaloud.web.service import Service

STATIC = Path(__file__).parent / "static"
LARGEST_MESSAGE = 1 << 20  # bytes, on a WebSocket


def create_app(service: Service, access: Access) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="askaloud", version="1", docs_url=None, redoc_url=None, openapi_url="/api/openapi.json"
    )
    app.state.service, app.state.access = service, access
    for routes in (api, streaming, vocabulary):
        app.include_router(routes.router)
    app.add_api_route("/static/chartkick/{name}", _chart_library, include_in_schema=False)
    app.add_api_route("/", _page, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (*EXPECTED, ClientDisconnect):
        app.add_exception_handler(kind, _report)
    app.add_middleware(RequestLimiter, limits=service.limits)
    app.add_middleware(Guard, access=access)  # added last, so it runs first
    return app


def bind(access: Access, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in access.host else socket.AF_INET
    try:
        listener = socket.create_server((access.host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(f"Can't listen on port {port}: {error}. Try another --port.") from None
    # Connections inherit this. asyncio sets it only on sockets that it made itself, and without it a reply's
    # body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",  # an access log would hold conversations' ids
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # audio hardly shrinks
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


async def _page() -> Response:
    return FileResponse(STATIC / "index.html")


async def _chart_library(name: str, request: Request) -> Response:
    """Chartkick's wheel carries its script, and the Chart.js that it draws with."""
    files = StaticFiles(packages=[("chartkick", "django/static/chartkick")])
    return await files.get_response(name, request.scope)


async def _report(_request: Request, error: Exception) -> Response:
    return fault_response(error)
