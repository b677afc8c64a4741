from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.tree import Tree, Vocabulary
from ...games.kit.match import Setup
from .watch import Live, live_command

if TYPE_CHECKING:
    from ..watch import News


def _editing(
    tree: str,
    words: Vocabulary,
    setup_for: Callable[[Tree], Setup],
    announce: Callable[[News], Any],
    folder: Path,
    recording: Path | None,
) -> Live:
    """Edit a tree by sight, in the live viewer: each change runs the match again."""
    from ..editor import WEB
    from ..editor.desk import Desk
    from ..editor.routes import routes
    from ..editor.runs import DraftRuns
    from ..watch import Bulletin

    desk, bulletin = Desk(tree, words), Bulletin(announce, WEB)
    runs = DraftRuns(desk, setup_for, bulletin, folder, recording)
    return Live("Editing", bulletin, runs, routes(desk))


edit = live_command(_editing)
