"""Plug-in files and installed plug-ins, through the command line."""

import sys

import pytest


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


LEAF = """
import json
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from pardner import Plugin

class Juggle(Behaviour):
    def __init__(self, companion):
        super().__init__("juggle")
        self.companion = companion
    def update(self):
        return Status.SUCCESS
    def {method}(self, *given):
        {line}

PLUGIN = Plugin(leaves=[Juggle])
"""


@pytest.mark.parametrize(
    ("method", "line", "parts"),
    [
        ("update", "return 1 / 0", ["raised ZeroDivisionError", "leaf.py:13 (update)"]),
        ("update", "json.loads('{')", ["raised JSONDecodeError", "leaf.py:13 (update)"]),
        ("update", "pass", ["returned None from leaf.py:12 (Juggle.update)", "must return"]),
        ("update", "return True", ["returned True from leaf.py:12"]),
        ("update", "self.companion.variables['x'] = 1", ["the variable 'x'", "declare it"]),
        ("__init__", "raise OSError('no balls')", ["OSError: no balls", "leaf.py:13 (__init__)"]),
        ("setup", "{}['a']", ["KeyError: 'a'", "leaf.py:13 (setup)"]),
        ("initialise", "{}['a']", ["KeyError: 'a'", "leaf.py:13 (initialise)"]),
        ("terminate", "{}['a']", ["KeyError: 'a'", "leaf.py:13 (terminate)"]),
    ],
)
def test_a_leafs_error_names_it_and_both_lines(pardner, write, here, method, line, parts):
    source = LEAF.format(method=method, line=line)
    write("leaf.py", source.replace("def __init__(self, *given)", "def __init__(self)"))
    write("act.yaml", "tree:\n  sequence:\n    - wait: 0.2\n    - juggle\n")
    outcome = pardner("run", "act.yaml", "--plugin", "leaf.py", "--trace", "t.trace", "--json")
    assert (outcome.code, outcome.out) == (1, "")
    for part in ("act.yaml:4:7: error: the leaf 'juggle' ", "on tick 2", *parts):
        assert part in outcome.err
    assert "wait: 0.2" in pardner("trace", "t.trace").out


GAME = """
from pardner import Action, Game, Job
from pardner.games import Playable
print("hello")

class Facts:
    @property
    def coins(self) -> int:
        return 3

class Pal:
    facts = Facts()
    def start(self, intent):
        return Job(intent)

class World:
    outcome, score = None, 0
    def __init__(self, stage):
        self.party = stage.party
        stage.party.join("Ada", Pal())
    def step(self, inputs):
        self.count()
    def count(self):
        self.score += 1
    def metrics(self):
        return {}
    def scene(self):
        return None

GAME = Game("mint", Facts, [Action("save")], playable=lambda: Playable(World, time_limit=1))
"""


@pytest.fixture
def mint(pardner, write, here):
    def mint(old="", new=""):
        write("mint.py", GAME.replace(old, new))
        write("save.yaml", "game: mint\ntree: {do: save, if: coins > 0}")
        return pardner("run", "save.yaml", "--plugin", "mint.py", "--json")

    return mint


def test_what_a_plug_in_prints_as_it_loads_stays_out_of_the_json(mint):
    outcome = mint()
    assert (outcome.json["score"], outcome.err) == (10, "hello\n")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("+= 1", "+= '1'", 23, "called from mint.py:21 (step)"),
        ("self.count()", "open('absent.txt')", 21, "FileNotFoundError"),
        ("self.count()", "self.party.event('dawn')", 21, "'dawn' is not a known event"),
        ("return 3", "return {}['coins']", 8, "KeyError: 'coins'"),
        ("return Job(intent)", "pass", 12, "Pal.start() must return a Job or a Refusal"),
        ("def metrics", "def metric", 15, "no attribute 'metrics'"),
        ("step(self, inputs)", "step(self)", 20, "World.step() takes 1 positional argument"),
        (" -> int", "", 6, "Facts.coins needs a return annotation"),
        ("class Pal:", "class Pal", 10, "SyntaxError"),
        ('print("hello")', "import absent", 3, "No module named 'absent'"),
        ('print("hello")', "raise SystemExit(2)", 3, "SystemExit"),
        ("GAME = Game", "Game", 1, "this file adds nothing"),
    ],
)
def test_a_games_error_names_its_python_line(mint, old, new, line, message):
    outcome = mint(old, new)
    assert (outcome.code, outcome.out) == (1, "")
    assert f"mint.py:{line}:" in outcome.err
    assert message in outcome.err


PARTS = """
class Bot:
    def __init__(self, *given): pass
    def inputs(self): return [{"kind": "wave", "hand": object()}]
"""


def test_what_a_bot_cannot_send_is_named(mint):
    outcome = mint("time_limit=1))\n", f"time_limit=1, players={{'bot': Bot}}))\n{PARTS}")
    assert (outcome.code, outcome.out) == (1, "")
    assert "Bot.inputs() must be JSON data" in outcome.err


def test_a_fault_that_is_not_a_plug_ins_is_not_blamed_on_one(mint, monkeypatch):
    monkeypatch.setattr("pardner.games.kit.match.Match.run", None)
    with pytest.raises(TypeError):
        mint()


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    """Puts a package with these entry points where an installer would."""

    def install(source, points):
        write("site-packages/circus.py", source)
        write("site-packages/circus-1.dist-info/METADATA", "Name: circus\nVersion: 1\n")
        write("site-packages/circus-1.dist-info/entry_points.txt", points)
        monkeypatch.syspath_prepend(tmp_path / "site-packages")

    yield install
    sys.modules.pop("circus", None)


def test_installed_games_and_leaves_need_no_flag(pardner, write, install):
    points = "[pardner.games]\nmint = circus:GAME\n[pardner.plugins]\ncircus = circus:PLUGIN\n"
    source = GAME.replace('print("hello")', "").replace("+= 1", "+= 1 / (9 - self.party.ticks)")
    install(source + LEAF.format(method="setup", line="pass"), points)
    act = write("act.yaml", "game: mint\ntree: juggle")
    assert pardner("run", act, "--ticks", 9, "--json").json["ticks"] == 9
    assert "circus.py:23:9: error: this line raised ZeroDivisionError" in pardner("run", act).err


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nPLUGIN = 1 / 0", "circus.py:1:1: error: the installed plug-in 'circus' raised Zero"),
        ("PLUGIN = 1", "circus:PLUGIN is not a pardner.Plugin"),
        ("", "mend or uninstall circus"),
    ],
)
def test_a_broken_installed_plug_in_is_named(pardner, install, source, message):
    install(source, "[pardner.plugins]\ncircus = circus:PLUGIN\n")
    outcome = pardner("show", "towers")
    assert outcome.code == 1
    assert message in outcome.err
