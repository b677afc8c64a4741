"""The training process. It fits what it is sent, and ends the moment that its game does."""

from __future__ import annotations

import os
import queue
import signal
import sys
import threading
from typing import Any

from ...learners import preload
from .crossing import FITS, receive, send


def main() -> None:
    # Ctrl-C reaches the whole terminal, and is the game's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    orders: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()
    preload()
    if sys.platform != "win32":
        os.nice(5)  # when cores are short, frames come first
    replies.write(b"ready\n")
    replies.flush()
    while True:
        name, arguments = orders.get()
        try:
            send(replies, [FITS[name](*arguments)])
        except Exception:  # the game then fits it itself, and so meets the same error
            send(replies, None)


def _listen(orders: queue.SimpleQueue[Any]) -> None:
    """The pipe closes however the game ends, and this notices even in the middle of a fit."""
    try:
        while True:
            orders.put(receive(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
