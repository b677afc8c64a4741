"""Serves the live page and its news to this machine, and nothing else to anyone."""

from __future__ import annotations

import contextlib
import socket
import threading
from collections.abc import Iterator
from dataclasses import asdict

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Route

from ...games.kit.setup import SetupError
from .news import Bulletin

_LOOPBACK = "127.0.0.1"
_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}


@contextlib.contextmanager
def serving(bulletin: Bulletin, port: int) -> Iterator[str]:
    """Gives the page's address. Port 0 is any free one."""
    routes = [
        Route("/", lambda _: HTMLResponse(bulletin.page(), headers=_HEADERS)),
        Route("/news", lambda _: JSONResponse(asdict(bulletin.news), headers=_HEADERS)),
    ]
    # Another site could point a name of its own at this machine, and so read the page.
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[_LOOPBACK, "localhost"])
    app = Starlette(routes=routes, middleware=[hosts])
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise SetupError(
            f"port {port} can't be used", "choose another, or leave out --port"
        ) from error
    with listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = server.force_exit = True
            thread.join()
