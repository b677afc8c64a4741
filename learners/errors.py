"""The one error that the learners raise."""

from os import PathLike


class LearningError(ValueError):
    """A fault in a user's settings, log or profile, worded for that user."""

    def __init__(
        self,
        cause: str,
        hint: str | None = None,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause, hint, file, line)
        self.cause = cause
        self.hint = hint
        self.file = None if file is None else str(file)
        self.line = line

    def __str__(self) -> str:
        text = self.cause
        if self.file is not None:
            where = self.file if self.line is None else f"{self.file}:{self.line}"
            text = f"{where}: error: {text}"
        return f"{text}\n  hint: {self.hint}" if self.hint else text

    def at(self, file: str | PathLike[str], line: int | None = None) -> "LearningError":
        """The same fault, placed in a file."""
        return LearningError(self.cause, self.hint, file, line or self.line)


def require(condition: bool, cause: str, hint: str | None = None) -> None:
    if not condition:
        raise LearningError(cause, hint)


def require_format(data: object, known: int, what: str) -> None:
    """Refuse stored data that has no format number, or one that is too new."""
    number = data.get("format") if isinstance(data, dict) else None
    if type(number) is not int or number < 1:
        raise LearningError(f"this is not a {what}: it has no format number")
    require(
        number <= known,
        f"this {what} has format {number}, and this version of Pardner reads up to {known}",
        "upgrade Pardner to use it",
    )
