"""Carries lines between a game and the server, until either ends."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import queue
import secrets
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from itertools import chain
from typing import Any, BinaryIO

from ...engine.streams import take_standard_streams
from .opening import Defaults
from .replies import Error, Fault, Listening
from .server import MAX_LINE_BYTES, Server

_LOOPBACK = "127.0.0.1"
_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_PATIENCE_SECONDS = 0.1
_POLL_SECONDS = 0.02
Stream = BinaryIO | BufferedIOBase
_Caller = tuple[socket.socket, Stream, bytes]


def serve(defaults: Defaults, port: int | None = None) -> None:
    """On standard input and output; or, with a `port`, for the game that has its token."""
    with (
        _Stopping() as stopping,
        Server(defaults) as server,
        contextlib.suppress(ConnectionError, _Stopped),
    ):
        if port is not None:
            _listen(server, port, stopping)
            return
        source, sink = take_standard_streams()
        with source, sink:
            _talk(server, _lines(source, stopping), sink.raw, stopping)


class _Stopped(Exception):
    pass


class _Stopping:
    """A signal ends the server only while it waits, so no tick or save is left half done."""

    def __init__(self) -> None:
        self._is_waiting = self._is_asked = False

    def __enter__(self) -> _Stopping:
        self._before = {number: signal.signal(number, self._heard) for number in _STOPS}
        if sys.platform != "win32":
            bell, ringer = os.pipe()
            os.set_blocking(ringer, False)
            self._wakeup = signal.set_wakeup_fd(ringer)
            threading.Thread(target=self._insist, args=(bell,), daemon=True).start()
        return self

    def __exit__(self, *details: object) -> None:
        if sys.platform != "win32":
            os.close(signal.set_wakeup_fd(self._wakeup))
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def waiting(self, call: Callable[..., Any], *arguments: Any) -> Any:
        self._is_waiting = True
        try:
            if self._is_asked:
                raise _Stopped
            return call(*arguments)
        finally:
            self._is_waiting = False

    def _insist(self, bell: int) -> None:
        """A signal that lands just before a read, or on another thread, leaves that read waiting
        and the handler not yet run. So it is sent again until it has been heard."""
        with open(bell, "rb", 0) as rings:
            while ring := rings.read(1):
                time.sleep(_PATIENCE_SECONDS)
                if ring[0] in _STOPS and not self._is_asked:
                    signal.pthread_kill(threading.main_thread().ident or 0, ring[0])

    def _heard(self, *details: object) -> None:
        self._is_asked = True
        if self._is_waiting:
            raise _Stopped


def _listen(server: Server, port: int, stopping: _Stopping) -> None:
    """Any program or web page can reach the port, so each caller is heard on a thread of its own,
    where a silent one keeps nobody waiting."""
    token, admitted = secrets.token_hex(16), queue.SimpleQueue[_Caller]()
    with socket.create_server((_LOOPBACK, port)) as listener:
        listening = Listening(kind="listening", port=listener.getsockname()[1], token=token)
        print(listening.model_dump_json(), flush=True)
        listener.settimeout(_POLL_SECONDS)
        while admitted.empty():
            with contextlib.suppress(TimeoutError, ConnectionError):
                caller, _ = stopping.waiting(listener.accept)
                threading.Thread(target=_admit, args=(caller, token, admitted), daemon=True).start()
    connection, source, hello = admitted.get()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with connection, source, connection.makefile("wb", 0) as sink:
        _talk(server, chain([hello], _lines(source, stopping)), sink, stopping)


def _admit(connection: socket.socket, token: str, admitted: queue.SimpleQueue[_Caller]) -> None:
    source = connection.makefile("rb")
    with contextlib.suppress(OSError):
        line = source.readline(MAX_LINE_BYTES + 1)
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            if secrets.compare_digest(json.loads(line)["token"], token):
                admitted.put((connection, source, line))
                return
        fault = Fault(field="token", message="begin with a 'hello' that has the server's token")
        connection.sendall(Error(kind="error", errors=[fault]).model_dump_json().encode() + b"\n")
    source.close()
    connection.close()


def _talk(server: Server, lines: Iterator[bytes], sink: Any, stopping: _Stopping) -> None:
    """`sink` has no buffer, which could never be emptied once the game has died."""
    for count, line in enumerate(lines):
        reply = server.exchange(line)
        while reply:
            reply = reply[stopping.waiting(sink.write, reply) :]
        if server.is_done:
            break
        if count == 0:  # the collector would take several frames to sweep all that has been loaded
            gc.freeze()
        server.rest()


def _lines(source: Stream, stopping: _Stopping) -> Iterator[bytes]:
    while line := stopping.waiting(source.readline, MAX_LINE_BYTES + 1):
        rest = line
        while len(line) > MAX_LINE_BYTES and rest and not rest.endswith(b"\n"):
            rest = stopping.waiting(source.readline, MAX_LINE_BYTES)
        if not line.isspace():
            yield line
