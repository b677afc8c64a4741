"""The training process. It fits what it is sent, and ends the moment that its game does."""

from __future__ import annotations

import os
import queue
import signal
import sys
import threading
from typing import IO, Any

from ...engine.streams import take_standard_streams
from ...learners import preload
from .crossing import receive, send


def main() -> None:
    # Ctrl-C reaches the whole terminal, and is the game's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    source, replies = take_standard_streams()
    orders: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, orders), daemon=True).start()
    try:
        preload()
        if sys.platform != "win32":
            os.nice(5)  # when cores are short, frames come first
        send(replies, ["ready"])
        while True:
            send(replies, _attempt(*orders.get()))
    finally:
        os._exit(1)


def _attempt(function: Any, arguments: Any) -> list[Any]:
    try:
        return [function(*arguments)]
    except Exception:  # the game then fits it itself, and so meets the same error
        return []


def _listen(source: IO[bytes], orders: queue.SimpleQueue[Any]) -> None:
    """The pipe closes however the game ends, and this notices even in the middle of a fit."""
    try:
        while True:
            orders.put(receive(source))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
