"""The shipped trees pass their own tests, and would not if they were broken."""

import re
from pathlib import Path

import pytest
import yaml

from pardner import load, trees

SHIPPED = Path(trees.__file__).parent
GAMES = sorted({path.parent.name for path in SHIPPED.glob("*/companion.yaml")})
TEST_FILES = sorted(path.relative_to(SHIPPED).as_posix() for path in SHIPPED.rglob("*.test.yaml"))


@pytest.mark.parametrize("name", TEST_FILES)
def test_a_shipped_test_file_passes(pardner, tmp_path, name):
    tested = pardner("test", SHIPPED / name, "--traces", tmp_path)
    assert tested.code == 0, tested.out + tested.err


@pytest.mark.parametrize("game", GAMES)
def test_every_tree_of_a_game_has_tests(game):
    names = {path.name.split(".")[0] for path in (SHIPPED / game).glob("*.yaml")}
    runnable = {name for name in names if load(f"{game}/{name}").root is not None}
    assert {name for name in runnable if f"{game}/{name}.test.yaml" not in TEST_FILES} == set()


def read(name):
    """With every value left as text, as Pardner reads it."""
    return yaml.load((SHIPPED / name).read_text(encoding="utf-8"), yaml.BaseLoader)


def swap(first):
    def change(branches):
        branches[first : first + 2] = branches[first + 1], branches[first]

    return change


def drop(key, name):
    def change(within):
        if isinstance(within, dict) and within.get("name") == name:
            del within[key]
        elif not isinstance(within, str):
            for each in within.values() if isinstance(within, dict) else within:
                change(each)

    return change


BREAKAGES = {
    "nothing": lambda branches: None,
    "self-preservation below orders": swap(0),
    "leader below aggression": swap(2),
    "accuracy below default": swap(5),
    "spends the reserve": lambda branches: branches[4]["selector"][-1].pop("if"),
    "leader interrupts": drop("interrupts", "leader"),
}


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_breaking_the_towers_companion_fails_its_tests(pardner, write, tmp_path, breakage):
    tree, tests = read("towers/companion.yaml"), read("towers/companion.test.yaml")
    BREAKAGES[breakage](tree["tree"]["selector"])
    tests["tests"] = [each for each in tests["tests"] if "steps" in each]
    for name, content in (("pal.yaml", tree), ("pal.test.yaml", tests)):
        # The dumper quotes numbers to keep them text, which Pardner would take at its word.
        write(name, re.sub(r"'(-?[\d.]+|true|false|yes|)'", r"\1", yaml.dump(content, width=999)))
    tested = pardner("test", tmp_path / "pal.yaml", "--traces", tmp_path, "--json").json
    assert tested["errors"] == []
    assert bool(tested["failed"]) == (breakage != "nothing")
