"""Has fits done in another process, where they can't hold up a frame.

All the parties of a program share one. It is started as a program of its own, so a game needs no
`if __name__ == "__main__"`. Whatever can't be fitted there is fitted on the thread that asked.
"""

from __future__ import annotations

import atexit
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...learners.training import on_one_core
from .crossing import receive, send

_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_TRIES = 2
PATIENCE_SECONDS = 30.0
_log = logging.getLogger("pardner")


def _usual_command() -> list[str] | None:
    """In a frozen game, or in a program that embeds Python, the executable is not Python."""
    is_python = Path(sys.executable or "").name.lower().startswith("python")
    if getattr(sys, "frozen", False) or not is_python:
        return None
    return [sys.executable, "-P", "-m", f"{__package__}.worker"]


class Workshop:
    def __init__(self) -> None:
        self.command = _usual_command()
        self._process: subprocess.Popen[bytes] | None = None
        self._is_ready = False
        self._turn = threading.Lock()

    def start(self) -> None:
        """It loads its libraries while the caller goes on."""
        if self._process is not None or self.command is None:
            return
        path = os.pathsep.join(filter(None, map(str, sys.path)))
        with suppress(OSError):
            self._process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ONE_CORE | {"PYTHONPATH": path},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def wait_until_ready(self) -> None:
        if not self._is_ready:
            with self._turn:
                self._ready_process()

    def fit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """`function(*arguments)`. It blocks, so a training thread calls it."""
        with self._turn:
            for _ in range(_TRIES):
                if (process := self._ready_process()) is None:
                    break
                if reply := _reply(process, (function, arguments)):
                    return reply[0]
                if reply is not None:
                    break
                self.stop()
        return on_one_core(function, *arguments)

    def stop(self) -> None:
        process, self._process, self._is_ready = self._process, None, False
        if process is not None:
            process.kill()
            with suppress(OSError), process:  # this closes its pipes, and waits
                pass

    def _ready_process(self) -> subprocess.Popen[bytes] | None:
        self.start()
        if self.command is None or self._is_ready:
            return self._process
        if self._process and _reply(self._process):
            self._is_ready = True
            return self._process
        _log.warning("warning: the training process would not start, so frames may be late")
        self.stop()
        self.command = None
        return None


def _reply(process: subprocess.Popen[bytes], order: Any = None) -> list[Any] | None:
    """None if the process has died, or has hung and been killed."""
    assert process.stdin and process.stdout
    watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        if order is not None:
            send(process.stdin, order)
        return receive(process.stdout)
    except Exception:  # half a pickle may raise anything
        return None
    finally:
        watchdog.cancel()


def _after_fork() -> None:
    """A forked child must not talk through its parent's pipes, or hold them open."""
    process = WORKSHOP._process
    for pipe in (process.stdin, process.stdout) if process else ():
        with suppress(OSError):
            pipe.raw.close()  # pyright: ignore[reportAttributeAccessIssue, reportOptionalMemberAccess]
    WORKSHOP._process, WORKSHOP._is_ready, WORKSHOP._turn = None, False, threading.Lock()


WORKSHOP = Workshop()
atexit.register(WORKSHOP.stop)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
