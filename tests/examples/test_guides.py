"""Follows the guides as a reader would: saves each file, and runs each command."""

import itertools
import re
import runpy
import shlex
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from pardner import Party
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

    def follow(page, commands=True):
        monkeypatch.chdir(tmp_path)
        for block in blocks(page, "python", "yaml"):
            Path(re.match(r"# (\S+)\n", block)[1]).write_text(block, encoding="utf-8")
        importing(tmp_path)
        steps = re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]
        for step in steps if commands else ():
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


def test_the_guides_window(follow, monkeypatch):
    """The player sows a row by clicking, and then weeds out the first flower that Ada adds."""
    follow("your-game.md", commands=False)
    names, row, weeded, frames = {}, [(x, 8) for x in range(2, 9)], [], itertools.count()

    def click(tile, button):
        at = [each * names["TILE"] for each in tile]
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=button))

    def frame():
        garden, number = names["garden"], next(frames)
        unsown, added = [t for t in row if t not in garden.flowers], garden.flowers - set(row)
        if number > 300:
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        elif unsown and not garden.order:
            click(unsown[0], pygame.BUTTON_LEFT)
        elif added and not garden.order and not weeded:
            weeded.append(min(added))
            click(weeded[0], pygame.BUTTON_RIGHT)

    monkeypatch.setattr(pygame.display, "flip", frame)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 100))
    monkeypatch.setattr(Party, "ready", True)
    exec(Path("window.py").read_text(encoding="utf-8"), names)
    assert [each.place for each in names["party"].corrections] == weeded != []
    assert weeded[0] not in names["garden"].flowers
    assert len(names["garden"].flowers) > len(row)


def test_plug_ins(follow, pardner):
    follow("plugins.md")
    extras = Path("extras.py")
    extras.write_text(extras.read_text().replace('["sheep"]', '["lambs"] '))
    outcome = pardner("run", "sleepy.yaml", "--plugin", extras)
    assert (outcome.code, [outcome.err]) == (1, blocks("plugins.md", "text"))


def test_entry_points_do_away_with_the_flag(follow, pardner, write):
    follow("your-game.md", commands=False)
    follow("plugins.md", commands=False)
    [declared] = blocks("plugins.md", "toml")
    # As an installer would leave them.
    points = ""
    for group, entries in tomllib.loads(declared)["project"]["entry-points"].items():
        points += f"[{group}]\n" + "".join(f"{name} = {to}\n" for name, to in entries.items())
    write("garden-1.dist-info/METADATA", "Name: garden\nVersion: 1\n")
    write("garden-1.dist-info/entry_points.txt", points)
    for tree in ("pal.yaml", "sleepy.yaml"):
        assert pardner("run", tree, "--ticks", 20, "--json").json["ticks"] == 20
