"""One match of a study, as plain data that any worker can play."""

from __future__ import annotations

import hashlib
import os
import shlex
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from .code import Code

OPINION = "opinion."
_KEY_LENGTH = 32


@dataclass(frozen=True)
class Job:
    """`files` holds the tree, its includes and the trees that the level names. `settings` are
    named as in a study file, and written as on the command line. `timeout` is in real seconds.
    """

    code: Code
    tree: str
    files: Mapping[str, bytes]
    level: str | None
    level_data: bytes
    player: str | None
    ticks: int | None
    companions: int | None
    settings: Mapping[str, str]
    timeout: float
    without: tuple[str, ...] = ()
    seed: int = 0

    @cached_property
    def key(self) -> str:
        """A hash of all that decides the result. No file's name is part of it, so a study
        resumes from any folder."""
        contents = (list(self.files.values()), self.level_data, self.code.fingerprint)
        options = (self.player, self.ticks, self.companions, sorted(self.settings.items()))
        text = ascii((contents, options, self.seed, *self.without))
        return hashlib.sha256(text.encode()).hexdigest()[:_KEY_LENGTH]

    @property
    def overrun(self) -> str:
        return f"stopped after {self.timeout:g} s of real time; for longer, raise 'timeout'"

    @property
    def opinions(self) -> dict[str, str]:
        named = self.settings.items()
        return {key.removeprefix(OPINION): text for key, text in named if key.startswith(OPINION)}

    @property
    def variables(self) -> dict[str, str]:
        return {key: text for key, text in self.settings.items() if not key.startswith(OPINION)}

    @property
    def command(self) -> str:
        """What plays this match again, from the folder in which the study was run."""
        flags = [
            ("--level", self.level),
            ("--player", self.player),
            ("--seed", self.seed),
            ("--ticks", self.ticks),
            ("--companions", self.companions),
            *(("--set", f"{name}={text}") for name, text in self.variables.items()),
            *(("--opinion", f"{name}={text}") for name, text in self.opinions.items()),
            *(("--without", ability) for ability in self.without),
            *(("--plugin", plugin.path) for plugin in self.code.plugins),
        ]
        words = ["pardner", "run", f"./{self.tree}" if self.tree.startswith("-") else self.tree]
        for flag, value in flags:
            if value is not None:
                words += [flag, str(value)]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
