"""Standard input and output, for a program that talks to another over them."""

from __future__ import annotations

import os
import sys
from io import BufferedReader, BufferedWriter
from pathlib import Path


def take_standard_streams() -> tuple[BufferedReader, BufferedWriter]:
    """Moves both to new descriptors, for good. From then on, what is printed goes to standard
    error, so it can't be taken for a message.

    On Windows a library that loads while a thread is reading descriptor 0 waits for that read,
    which may never end (numpy issue 24290).
    """
    source, sink = os.dup(0), os.dup(1)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return os.fdopen(source, "rb"), os.fdopen(sink, "wb")
