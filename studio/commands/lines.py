from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ...behaviours import load
from ...behaviours.leaves.say import Say
from ...behaviours.party.language import line_id
from ...engine.expressions import Expression, Template
from ...engine.reading import Spot
from ...engine.tree import Tree
from ...engine.wording import counted
from ...learners.data.files import write_atomically
from ..output import say, say_json
from ..plugins import load_plugins
from . import options


def lines(
    trees: Annotated[list[str], typer.Argument(metavar="TREE...")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="F.pot", help="Write it here, and don't print it."),
    ] = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """List all that a player reads, as a gettext template for translators."""
    import polib

    options.require_writable(out, "--out", ".pot")
    added, entries = load_plugins(plugins), dict[str, polib.POEntry]()
    for text, about, spot in (each for name in trees for each in _read(load(name, plugins=added))):
        entry = entries.setdefault(text, polib.POEntry(msgid=text))
        entry.comment = "\n".join(dict.fromkeys([*entry.comment.splitlines(), about]))
        if spot and (where := (spot.source.name, str(spot.line))) not in entry.occurrences:
            entry.occurrences.append(where)
    template = polib.POFile()
    template.metadata = {"MIME-Version": "1.0", "Content-Type": "text/plain; charset=UTF-8"}
    template.extend(entries.values())
    if out is not None:
        write_atomically(out, str(template))
    if as_json:
        say_json([{"id": line_id(e.msgid), "text": e.msgid, "about": e.comment} for e in template])
    elif out is None:
        say(*str(template).splitlines())
    else:
        say(f"Wrote {counted(len(entries), 'line')} to {out}.")


def _read(tree: Tree) -> Iterator[tuple[str, str, Spot | None]]:
    """Each text, with a word to its translator."""
    for node in tree.nodes():
        said = node.params.say if issubclass(node.type, Say) else ()
        for line in [said] if isinstance(said, Template) else said:
            yield line.written, f"Speech, with the id {line_id(line.written)}.", line.spot
            for value in (part for part in line.parts if isinstance(part, Expression)):
                about = f"What {{{value}}} may be."
                choices = () if value.is_constant else value.type.choices
                yield from ((word, about, None) for word in choices)
    for name, order in tree.sections["orders"].items():
        yield order.label, f"The order '{name}', in a menu.", None
        if order.reply:
            yield order.reply, f"The reply to an order, with the id {line_id(order.reply)}.", None
    for name, opinion in tree.sections["opinions"].items():
        if opinion.ask:
            yield opinion.ask, f"The question that teaches '{name}'.", None
            yield from ((each, f"An answer to: {opinion.ask}", None) for each in opinion.answers)
