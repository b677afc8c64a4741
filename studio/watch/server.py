"""Serves the live page, its news and its run to this machine, and nothing else to anyone."""

from __future__ import annotations

import contextlib
import socket
import threading
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from ...games.kit.setup import SetupError
from .news import Bulletin

_LOOPBACK = "127.0.0.1"
# Systems hand out the ports above these to outgoing connections.
_USUAL_PORTS = range(20_000, 30_000)
_PORTS_TRIED = 8
_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}


def usual_ports(tree: Path) -> list[int]:
    """The same for a file every time, so that a page left open finds a restarted server."""
    first = zlib.crc32(bytes(tree.resolve()))
    return [*(_USUAL_PORTS[(first + n) % len(_USUAL_PORTS)] for n in range(_PORTS_TRIED)), 0]


@contextlib.contextmanager
def serving(bulletin: Bulletin, *ports: int, routes: Sequence[Route] = ()) -> Iterator[str]:
    """Gives the page's address, on the first of the ports that is free. Port 0 is any free one."""
    routes = [
        *routes,
        Route("/", lambda _: HTMLResponse(bulletin.page(), headers=_HEADERS)),
        Route("/news", lambda _: JSONResponse(bulletin.headlines(), headers=_HEADERS)),
        Route("/glimpse", lambda _: JSONResponse(bulletin.glimpse(), headers=_HEADERS)),
        Route("/run", lambda _: JSONResponse(bulletin.run(), headers=_HEADERS)),
    ]
    # Another site could point a name of its own at this machine, and so read the page.
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[_LOOPBACK, "localhost"])
    app = Starlette(routes=routes, middleware=[hosts, Middleware(_own_page_only)])
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))
    with _listener(ports) as listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


def _own_page_only(app: ASGIApp) -> ASGIApp:
    """A browser says which site a request is from, and always does for a POST."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        own = f"http://{headers['host']}"
        is_own = headers.get("origin", own if scope["method"] in ("GET", "HEAD") else "") == own
        refusal = PlainTextResponse("This server answers only its own page.", 403)
        await (app if is_own else refusal)(scope, receive, send)

    return guarded


def _listener(ports: tuple[int, ...]) -> socket.socket:
    for port in ports:
        with contextlib.suppress(OSError):
            return socket.create_server((_LOOPBACK, port))
    raise SetupError(f"port {ports[0]} can't be used", "choose another, or leave out --port")
