"""Where something stands in a file, and what is wrong there."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from ...decoding import decode
from .words import fold, printable, shortened

MAX_FILE_BYTES = 1_000_000
MAX_PROBLEMS = 200
# The code of a problem that only follows from another, and so is not reported.
ECHO = "echo"
SHIPPED_NAME = re.compile(r"[\w-]+(/[\w-]+)*")
_SHOWN_WIDTH = 120
_LONGEST_MESSAGE = 1200
_ALLOW = re.compile(r"#\s*allow:\s*([\w-]+(?:\s*,\s*[\w-]+)*)", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """A file's name, as the user knows it, and its bytes."""

    name: str
    data: bytes = field(repr=False)

    @classmethod
    def read(cls, path: str | Path, name: str | None = None) -> Source:
        name = name or str(path)
        try:
            with Path(path).open("rb") as file:
                # One byte past the limit is enough for the reader to refuse it.
                return cls(name, file.read(MAX_FILE_BYTES + 1))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            message = f"can't read this file: {cause}"
            raise LoadError(
                [Problem(name, 1, 1, "unreadable", message, "check its path")]
            ) from None

    @property
    def is_shipped(self) -> bool:
        return bool(SHIPPED_NAME.fullmatch(self.name))

    @cached_property
    def text(self) -> str:
        """For showing only; the YAML parser is given the bytes."""
        return decode(self.data, "replace")[0]

    @cached_property
    def lines(self) -> list[str]:
        return self.text.splitlines()

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    @cached_property
    def allowed(self) -> set[tuple[int, str]]:
        """Each line and folded code for which a comment `# allow: CODE` silences a warning."""
        allowed = set()
        for number, line in enumerate(self.lines, 1):
            is_alone = line.lstrip().startswith("#")
            for code in ",".join(_ALLOW.findall(line)).split(",") if "#" in line else ():
                allowed |= {(number, fold(code)), (number + is_alone, fold(code))}
        return allowed


# Never changed, but a frozen one takes three times as long to make, and every value has one.
@dataclass(unsafe_hash=True, slots=True)
class Spot:
    """A line and column of a source, both counted from 1."""

    source: Source
    line: int = 1
    column: int = 1

    def problem(
        self,
        code: str,
        message: str,
        hint: str = "",
        severity: Literal["error", "warning"] = "error",
    ) -> Problem:
        shown = self.source.line(self.line)
        message, hint = shortened(message, _LONGEST_MESSAGE), shortened(hint, _LONGEST_MESSAGE)
        return Problem(
            self.source.name, self.line, self.column, code, message, hint, severity, shown
        )

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}"


@dataclass(frozen=True)
class Problem:
    """One error or warning in a user's file. `str()` gives it with its line and hint."""

    file: str
    line: int
    column: int
    code: str
    message: str
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    source_line: str = field(default="", compare=False)

    def __str__(self) -> str:
        lines = [f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"]
        if self.source_line.strip():
            start = max(0, self.column - _SHOWN_WIDTH + 20)
            shown = self.source_line[start : start + _SHOWN_WIDTH].replace("\t", "→")
            lines += [f"    {shown}", f"    {' ' * (self.column - 1 - start)}^"]
        if self.hint:
            lines.append(f"    hint: {self.hint}")
        return "\n".join(map(printable, lines))


class LoadError(Exception):
    """A file can't be used. `problems` lists all that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Report:
    """Collects problems, so that one pass over a file finds them all.

    `knows_all_names` is false once some declarations could not be read. An unknown name may then
    be one of those, so it is not reported.
    """

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, int, str], Problem] = {}
        self._listed: Counter[str] = Counter()
        self.error_count = 0
        self.knows_all_names = True

    def add(self, problem: Problem) -> None:
        """A subtree is checked once for each use, so the same problem may come again."""
        is_error = problem.severity == "error"
        self.error_count += is_error
        key = (problem.file, problem.line, problem.column, problem.message)
        if key in self._found:
            return
        self._listed[problem.severity] += 1
        if self._listed[problem.severity] <= MAX_PROBLEMS:
            self._found[key] = problem
        elif is_error:
            message, hint = f"checking stopped here, after {MAX_PROBLEMS} errors", "mend them first"
            last = replace(problem, code="too-many", message=message, hint=hint)
            raise LoadError([*self.problems, last])

    def error(self, spot: Spot, code: str, message: str, hint: str = "") -> None:
        if code != ECHO and (self.knows_all_names or code != "unknown-name"):
            self.add(spot.problem(code, message, hint))

    def warn(self, spot: Spot, code: str, message: str, hint: str) -> None:
        """A comment `# allow: CODE` on the line, or alone on the one above, silences it."""
        if (spot.line, fold(code)) not in spot.source.allowed:
            hint = f"{hint}; if it is meant, add the comment '# allow: {code}'"
            self.add(spot.problem(code, message, hint, "warning"))

    def refuse(self, spot: Spot, code: str, message: str, hint: str = "") -> LoadError:
        """The exception for a problem that makes reading on pointless."""
        self.error(spot, code, message, hint)
        return LoadError(self.problems)

    @property
    def problems(self) -> list[Problem]:
        return [self._found[key] for key in sorted(self._found)]

    def raise_errors(self) -> None:
        if self.error_count:
            raise LoadError(self.problems)
