"""What the manual shows stays on offer. `python tests/test_promises.py` adds what is new."""

import importlib
import inspect
import re
from pathlib import Path

import typer.main

from pardner.behaviours.plugins.registry import vocabulary
from pardner.studio.catalogue import describe_game, overview
from pardner.studio.cli import app
from pardner.studio.declared import keys_of

SAMPLES = Path(__file__).parent / "samples"
OFFERED = SAMPLES / "offered.txt"
PACKAGES = (
    "pardner",
    "pardner.learners",
    "pardner.games",
    "pardner.games.kit.window",
    "pardner.games.environments",
)
ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.py")]
# Only Pardner makes these, and their other members are its own.
IN_PART = {
    "Tree": ("description", "game", "name", "warnings"),
    "Window": ("pointer", "rewind", "send"),
}


def parameters(name, function):
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self" and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            at = "" if each.kind is each.KEYWORD_ONLY else f" at {position}"
            yield f"{name} takes {each.name}{at}"
            if each.default is not each.empty:
                yield f"{name} does without {each.name}"


def members(cls):
    own = (each for each in cls.__mro__ if each.__module__.startswith("pardner"))
    names = {name for each in own for name in (*vars(each), *inspect.get_annotations(each))}
    # The `model_` ones are pydantic's.
    public = {name for name in names if not name.startswith(("_", "model_"))}
    return names.intersection(IN_PART.get(cls.__name__) or {"__init__", *public})


def python_names(path, thing):
    yield path
    if inspect.isfunction(thing):
        yield from parameters(path, thing)
    elif inspect.ismodule(thing) or inspect.isclass(thing):
        for name in thing.__all__ if inspect.ismodule(thing) else members(thing):
            member = getattr(thing, name, None)
            yield from python_names(f"{path}.{name}", getattr(member, "__func__", member))


def flags(path, command):
    yield path
    yield from (f"{path} {flag}" for each in command.params for flag in each.opts if flag[0] == "-")
    for name, part in getattr(command, "commands", {}).items():
        yield from flags(f"{path} {name}", part)


def tree_words():
    words = vocabulary(())
    for node in words.node_types.values():
        yield f"node {node.key}"
        yield from (f"node {node.key} {key.name}" for key in keys_of(node.Params))
    yield from (f"tree {tree['name']}" for tree in overview(words.games)["trees"])
    for name, game in words.games.items():
        for kind, entries in describe_game(game).items():
            yield from (f"{name} {kind} {entry['name']}" for entry in entries)


def shown_words():
    """Those in the manual's code, and not in its prose."""
    words = set()
    for page in MANUAL:
        text = page.read_text(encoding="utf-8")
        code = [text] if page.suffix == ".py" else re.findall(r"(?s)```.*?```|`[^`]+`", text)
        words.update(re.findall(r"\w+", " ".join(code)))
    return words


def is_shown(line, words):
    name, *rest = re.sub(r" at \d+$", "", line).split()
    return words.issuperset({*name.split("."), *rest[-1:]} - {"__init__"})


def on_offer():
    modules = (importlib.import_module(name) for name in PACKAGES)
    python = (line for module in modules for line in python_names(module.__name__, module))
    return {*python, *flags("$ pardner", typer.main.get_command(app)), *tree_words()}


def offered():
    return set(OFFERED.read_text(encoding="utf-8").splitlines())


def test_nothing_that_was_offered_is_gone():
    assert sorted(offered() - on_offer()) == []


def to_pin():
    words = shown_words()
    return {line for line in on_offer() if not line.startswith("pardner") or is_shown(line, words)}


def test_whatever_is_new_is_offered_on_purpose():
    assert sorted(to_pin() - offered()) == [], "run: python tests/test_promises.py"


def test_a_tree_and_a_level_of_format_1_still_run(pardner):
    tree, level = SAMPLES / "tree_1.yaml", SAMPLES / "level_1.yaml"
    result = pardner("run", tree, "--level", level, "--seconds", 30, "--json").json
    [guard] = result["companions"]
    assert (guard["name"], guard["variables"]["pause"]) == ("Gus", 0.5)
    assert guard["actions"]["move"] > 3
    assert result["faults"] == []


if __name__ == "__main__":
    OFFERED.write_text("\n".join(sorted(offered() | to_pin())) + "\n", encoding="utf-8")
