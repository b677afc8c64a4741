"""Follows the guides as a reader would: saves each file, and runs each command."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from pardner.engine.trace import Trace
from pardner.games import check_game

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, *languages):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```(?:{'|'.join(languages)})\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def follow(tmp_path, monkeypatch, pardner, capsys, importing):
    def run(program, *arguments):
        if program == "pardner":
            outcome = pardner(*arguments)
            assert (outcome.code, "warning" in outcome.err) == (0, False), outcome.err
            return outcome.out + outcome.err
        runpy.run_path(arguments[0], run_name="__main__")
        return capsys.readouterr().out

    def follow(page):
        monkeypatch.chdir(tmp_path)
        for block in blocks(page, "python", "yaml"):
            Path(re.match(r"# (\S+)\n", block)[1]).write_text(block, encoding="utf-8")
        importing(tmp_path)
        for step in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
            command, *promised = step.splitlines()
            printed = run(*shlex.split(command))
            for line in promised:
                assert re.search(".*".join(map(re.escape, line.split("..."))), printed), printed

    return follow


def test_adding_a_companion_to_your_game(follow, importing, tmp_path):
    follow("your-game.md")
    with Trace("garden.trace") as trace:
        intents = [note for note in trace.notes() if note["kind"] == "intent"]
        weather = [trace.scene(note["tick"]).stats["weather"] for note in intents]
    suited = [
        (note["action"] == "sow") == (sky == "rain")
        for note, sky in zip(intents, weather, strict=True)
    ]
    assert len(intents) > 50
    assert sum(suited) > 0.9 * len(intents)
    assert sum(note["place"][0] < 8 for note in intents) > 0.9 * len(intents)
    runpy.run_path("main.py", run_name="__main__")
    with Trace("garden.trace") as trace:
        first = next(note for note in trace.notes() if note["kind"] == "intent")
    assert first["tick"] < intents[0]["tick"], "with the profile, the second run starts trained"
    check_game(importing(tmp_path, "playable").GAME)


def test_plug_ins(follow, pardner):
    follow("plugins.md")
    extras = Path("extras.py")
    extras.write_text(extras.read_text().replace('["sheep"]', '["lambs"] '))
    outcome = pardner("run", "sleepy.yaml", "--plugin", extras)
    assert (outcome.code, [outcome.err]) == (1, blocks("plugins.md", "text"))
