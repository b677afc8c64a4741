import csv
import shutil
import sys
from pathlib import Path

import pytest

SAMPLES = Path(__file__).with_name("samples")
THROWER = """
    game: darts
    include: [habits.yaml]
    opinions:
      nerve: {poles: [shaky, steady], start: 2, ask: "Ready?"}
    tree:
      do: throw
      with: {at: aim + drift + 2 - opinion.nerve}
"""


class Pub:
    """A folder with the game of darts, a tree and a level, in which studies are run."""

    def __init__(self, pardner, write):
        self._pardner, self.write = pardner, write

    def study(self, text=None, *flags, command="study"):
        if text is not None:
            self.write("s.yaml", text)
        # One worker starts sooner than several.
        flags = flags if "--jobs" in flags or "--cluster" in flags else (*flags, "--jobs", 1)
        return self._pardner(command, "s.yaml", "--plugin", "darts.py", *flags)

    def tune(self, text=None, *flags):
        return self.study(text, *flags, command="tune")

    @staticmethod
    def rows(path="s-results/results.csv"):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def pub(pardner, write, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    write("darts_board.py", "BULL = 30")
    write("thrower.yaml", THROWER)
    write("habits.yaml", "variables: {aim: 10, drift: 0}")
    write("pub.yaml", "bonus: 0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield Pub(pardner, write)
    for name in ("darts_board", "pardner_plugin_darts"):
        sys.modules.pop(name, None)
