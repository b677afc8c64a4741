"""A tree's nodes, as a trace holds them."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import unquote

_CONDITIONS = ("if", "while", "until")
_LEAVES_THAT_TEST = ("check", "consult_opinion")


class Outline:
    """`nodes` is a `Tree.outline`; everything else knows a node by its index there."""

    def __init__(self, number: int, nodes: Sequence[Mapping[str, Any]]) -> None:
        self.number, self.nodes = number, nodes
        self.parents: dict[int, int] = {
            child: index for index, node in enumerate(nodes) for child in node["children"]
        }
        self.roots = [index for index in range(len(nodes)) if index not in self.parents]
        # A page asks these of each node for every pattern in its run.
        for name in ("children", "mention", "guards", "conditions", "is_named", "lineage", "type"):
            setattr(self, name, functools.cache(getattr(self, name)))

    def children(self, node: int) -> list[int]:
        """Those that are not switched off."""
        return [each for each in self.nodes[node]["children"] if self.is_enabled(each)]

    def is_enabled(self, node: int) -> bool:
        return self.nodes[node].get("enabled", True)

    def switch(self, node: int) -> int | None:
        """The highest node that is switched off, of this one and those above it."""
        return next((each for each in self.lineage(node) if not self.is_enabled(each)), None)

    def type(self, node: int) -> str:
        return self.nodes[node]["type"]

    def keys(self, node: int) -> Mapping[str, str]:
        return self.nodes[node]["keys"]

    def name(self, node: int) -> str:
        return self.nodes[node]["name"]

    def is_named(self, node: int) -> bool:
        return self.nodes[node]["name"] != self.nodes[node]["label"]

    def mention(self, node: int) -> str:
        """A node in a sentence. Every tree has many a plain 'sequence', so those get a line."""
        if self.name(node) == self.type(node) and self.nodes[node]["children"]:
            kind = "state machine" if self.type(node) == "states" else self.type(node)
            return f"the {kind} on {self.line(node)}"
        return f"'{self.name(node)}'"

    def line(self, node: int) -> str:
        """With its file, unless the root is in that too."""
        line, file = self.nodes[node]["line"], self.nodes[node]["file"]
        return f"line {line}" + f" of {file}" * (file != self.nodes[0]["file"])

    def lineage(self, node: int) -> list[int]:
        """From its root down to the node."""
        nodes = [node]
        while nodes[-1] in self.parents and len(nodes) <= len(self.nodes):
            nodes.append(self.parents[nodes[-1]])
        return nodes[::-1]

    def guards(self, node: int) -> list[str]:
        """The conditions that a node tests, in the order that it tests them."""
        own = [self.type(node)] if self.type(node) in _LEAVES_THAT_TEST else []
        return [key for key in _CONDITIONS if key in self.keys(node)] + own

    def conditions(self, node: int) -> str:
        """The conditions among a node's modifiers, as they are written."""
        keys = self.keys(node)
        return ", ".join(f"{key}: {keys[key]}" for key in _CONDITIONS if key in keys)

    def find(self, wanted: str) -> list[int]:
        """The nodes that a user may mean by a path, a name, a line, or `branch/name`."""
        folded = wanted.strip().casefold()
        *branches, last = (unquote(part.strip()) for part in folded.split("/"))

        def lies_in_branches(node: int) -> bool:
            above = (self.name(each).casefold() for each in self.lineage(node)[:-1])
            return all(branch in above for branch in branches)

        tests = (
            lambda index, node: wanted == node["path"],
            lambda index, node: wanted == node["name"],
            lambda index, node: folded in (node["name"].casefold(), node["label"].casefold()),
            lambda index, node: wanted == f"{node['file']}:{node['line']}",
            lambda index, node: last == node["name"].casefold() and lies_in_branches(index),
            lambda index, node: last == node["type"] and lies_in_branches(index),
        )
        for test in tests:
            if found := [index for index, node in enumerate(self.nodes) if test(index, node)]:
                return found
        return []


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
