"""The file beside a profile that holds what it has forgotten lately. Exports and traces lack it."""

import json
from pathlib import Path

from ..data.files import MEGABYTE, read_text, write_atomically
from ..errors import LearningError, require_format
from .forgetting import Forgotten

FORMAT = 1
MOST_KEPT = 10
SIZE_LIMIT = 400 * MEGABYTE


def undo_file(profile: Path) -> Path:
    return profile.with_suffix(".forgotten")


def read_undo(profile: Path) -> list[Forgotten]:
    """Oldest first."""
    path, hint = undo_file(profile), "the profile itself is whole; delete this file to go on"
    if not path.exists():
        return []
    try:
        data = json.loads(read_text(path, SIZE_LIMIT, hint))
        require_format(data, FORMAT, "list of what was forgotten")
        return [Forgotten.from_json(each) for each in data["forgotten"]]
    except LearningError as error:
        raise LearningError(error.cause, error.hint or hint, path) from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise LearningError("this list of what was forgotten is damaged", hint, path) from None


def write_undo(profile: Path, forgotten: list[Forgotten]) -> None:
    if not forgotten:
        undo_file(profile).unlink(missing_ok=True)
        return
    data = {"format": FORMAT, "forgotten": [each.to_json() for each in forgotten[-MOST_KEPT:]]}
    write_atomically(undo_file(profile), json.dumps(data, separators=(",", ":")) + "\n")
