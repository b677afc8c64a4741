"""Rewrites the parts of the manual that come from the code: `python docs/generate.py`.

They are the pages under reference/, and the tutorial's listings and output. A test fails when
one is stale. `--reference` leaves out the tutorial, which plays matches.
"""

import contextlib
import dataclasses
import io
import re
import shlex
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pardner import Game
from pardner.behaviours.leaves import LEAVES
from pardner.behaviours.plugins.registry import vocabulary
from pardner.behaviours.sections.learners import Classifier, Locator, NGram, Placer
from pardner.behaviours.sections.opinions import Observation, WrittenOpinion
from pardner.behaviours.sections.orders import WrittenOrder
from pardner.behaviours.shipped import LIBRARY
from pardner.engine.modifiers import MODIFIERS
from pardner.engine.nodes import COMPOSITES
from pardner.engine.notes import KINDS
from pardner.studio.catalogue import describe_game
from pardner.studio.cli import main as pardner
from pardner.studio.declared import example, keys_of, prose

DOCS = Path(__file__).resolve().parent
GAMES = ("towers", "caves", "turret")
NOTICE = "<!-- Made by docs/generate.py from the declarations in the code. -->"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", "\\|") for c in line) + " |" for line in lines
    )


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names if name)


def entry(title: str, declared: Any, keys: Any = None, child_keys: Any = None) -> str:
    parts = [f"### {title}", prose(declared)]
    for model, heading in ((keys, "Key"), (child_keys, "Key of a child")):
        rows = [
            (code([key.name]), "required" if key.is_required else code([key.default]), key.doc)
            for key in (keys_of(model) if model else ())
            if key.doc
        ]
        parts += [table((heading, "Default", "Meaning"), rows)] if rows else []
    parts += [f"```yaml\n{example(declared)}```"] if example(declared) else []
    return "\n\n".join(parts)


def nodes_page() -> list[str]:
    return [
        "# Nodes",
        NOTICE,
        "[Trees](../trees.md) explains the file, expressions and the plan.",
        "## Composites",
        *(entry(code([each.key]), each, each.Params, each.ChildParams) for each in COMPOSITES),
        "## Leaves",
        *(entry(code([each.key]), each, each.Params) for each in LEAVES),
        "## Modifiers",
        "Any node takes `name`, `note`, `enabled` and these, which are listed outermost first.",
        *(entry(code([each.key]), each) for each in MODIFIERS),
        "## Declarations",
        entry("A classifier", Classifier, Classifier),
        entry("An n-gram", NGram, NGram),
        entry("A placer", Placer, Placer),
        entry("A locator", Locator, Locator),
        entry("An order", WrittenOrder, WrittenOrder),
        entry("An opinion", WrittenOpinion, WrittenOpinion),
        entry("A rule under `observe`", Observation, Observation),
    ]


def notes_page() -> list[str]:
    rows = [
        (
            code([name]),
            code(each.name for each in dataclasses.fields(kind)),  # pyright: ignore[reportArgumentType]
            kind.look["group"] or "",
            " ".join([*(kind.__doc__ or "").split(), code([kind.says])]).strip(),
        )
        for name, kind in sorted(KINDS.items())
    ]
    intro = (
        "Each note in a [trace](traces.md) has a `tick`, a `kind`, an `agent` and often a `node`."
    )
    intro += " A field that has its default is left out."
    return ["# Notes", NOTICE, intro, table(("Kind", "Fields", "In the Log", "Meaning"), rows)]


def _meaning(fact: Any) -> str:
    return fact["doc"] + (f" One of {code(fact['choices'])}." if fact["choices"] else "")


def game_page(game: Game) -> list[str]:
    about = describe_game(game)
    facts = [
        (
            code([fact["name"]]),
            fact["type"],
            "yes" if fact["feature"] else "",
            _meaning(fact),
        )
        for fact in about["facts"]
    ]
    actions = [
        (code([a["name"]]), "yes" if a["place"] else "", code(a["params"]), a["channel"], a["doc"])
        for a in about["actions"]
    ]
    refusals = [(code([word]), doc) for word, doc in game.refusals.items()]
    places = [(code([each["name"]]), each["type"], _meaning(each)) for each in about["places"]]
    events = [(code([each["name"]]), code(each["fields"]), each["doc"]) for each in about["events"]]
    return [
        f"# The words of `{game.name}`",
        NOTICE,
        f"{game.description} Its rules are in [its own page](../{game.name}.md).",
        "## Actions",
        table(("Action", "Takes `at`", "Takes `with`", "Channel", "Meaning"), actions),
        "## Events",
        table(("Event", "Fields", "Meaning"), events),
        *(["## Places", table(("Question", "Type", "Meaning"), places)] if places else []),
        *(["## Refusals", table(("Word", "Meaning"), refusals)] if refusals else []),
        "## Facts",
        table(("Fact", "Type", "Learned from", "Meaning"), facts),
    ]


def rerun(block: re.Match[str]) -> str:
    """A console block with its commands run again. One whose output is not shown ends in `...`."""
    lines = []
    for line in block[1].splitlines():
        if not line.startswith("$ pardner "):
            continue
        out = io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
            pardner(shlex.split(line)[2:])
        is_shown = f"{line}\n...\n" not in block[1]
        lines += [line, *(out.getvalue().rstrip().splitlines() if is_shown else ["..."])]
    return "\n".join(["```console", *lines, "```"])


def tutorial() -> str:
    text = re.sub(
        r"<!-- (lessons/\S+) -->\n```yaml\n.*?```",
        lambda block: f"<!-- {block[1]} -->\n```yaml\n{LIBRARY.open(block[1]).text}```",
        (DOCS / "tutorial.md").read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, content in re.findall(r"```yaml\n# (\S+\.yaml)\n(.*?)```", text, re.DOTALL):
            Path(name).write_text(f"# {name}\n{content}", encoding="utf-8")
        return re.sub(r"```console\n(.*?)```", rerun, text, flags=re.DOTALL)


def reference() -> dict[Path, str]:
    games = vocabulary().games
    parts = {"nodes": nodes_page(), "notes": notes_page()}
    parts |= {name: game_page(games[name]) for name in GAMES}
    return {DOCS / "reference" / f"{name}.md": "\n\n".join(p) + "\n" for name, p in parts.items()}


def pages() -> dict[Path, str]:
    return reference() | {DOCS / "tutorial.md": tutorial()}


if __name__ == "__main__":
    for path, text in (reference() if "--reference" in sys.argv else pages()).items():
        path.write_text(text, encoding="utf-8", newline="\n")
