"""Makes random edits, and the same ones to the plain data that PyYAML reads from the file."""

import codecs
import copy
import itertools
import random
import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

from pardner.behaviours.plugins.registry import vocabulary
from pardner.behaviours.shipped import LIBRARY
from pardner.studio.assist.grammar import Grammar
from pardner.studio.assist.project import Project
from pardner.studio.editor import operations
from pardner.studio.editor.drafts import Drafts
from pardner.studio.splicing import Refused, check_anchors, decoded

GRAMMAR = Grammar(vocabulary())
COMPOSITES = ("selector", "sequence", "parallel", "utility", "random")
ROLES = {"selector": ["interrupts"], "utility": ["interrupts", "score"], "random": ["weight"]}
NEW_NODES = ["wait: 7", "claim", "sequence:", "check: max(1, 2) > gold"]
VALUES = ["gold > 3", "max(1, n) > 2", "a: b", "# no", "{x} y", "it's", "é😀", "- x", "xs[0]", "*a"]
SAMPLES = sorted(Path(__file__).with_name("samples").glob("*.yaml"))
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: codecs.BOM_UTF8 + text.rstrip("\n").replace("\n", "\r\n").encode(),
    "mixed": lambda text: re.sub(r"([aeiou0-4])\n", "\\1\r\n", text).encode("utf-16"),
}


def load(data):
    return yaml.load(data, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def tidied(data):
    """A bare word is a key with no value, and what is empty is nothing."""
    if isinstance(data, dict):
        return {key: tidied(value) for key, value in data.items()} or ""
    return (list(map(tidied, data)) or "") if isinstance(data, list) else data


class Model:
    def __init__(self, data):
        self.top = load(data)

    def at(self, address):
        value = self.top
        for step in address:
            value = value[step]
        return value

    def mapping(self, address):
        node = self.at(address)
        if isinstance(node, str):
            node = self.at(address[:-1])[address[-1]] = {node: ""}
        return node

    def opening(self, address, where):
        if where != "inside":
            return self.at(address[:-1]), address[-1] + (where == "after")
        node = self.mapping(address)
        [key] = [key for key in node if key.lower() in COMPOSITES]
        node[key] = node[key] or []
        return node[key], len(node[key])

    def replace(self, address, new):
        """The keys that the parent reads go to the node that takes its place."""
        node, parent = self.at(address), str(address[-2]).lower() if address[1:] else ""
        for key in ROLES.get(parent, ()) if isinstance(node, dict) else ():
            new |= {key: node.pop(key)} if key in node else {}
        self.at(address[:-1])[address[-1]] = new

    def add(self, address, where, node):
        items, position = self.opening(address, where)
        items.insert(position, load(node))

    def move(self, address, to, where):
        items, position = self.opening(to, where)
        source, node, hole = self.at(address[:-1]), self.at(address), object()
        source[address[-1]] = hole
        items.insert(position, node)
        source.remove(hole)

    def delete(self, address):
        del self.at(address[:-1])[address[-1]]

    def duplicate(self, address):
        self.at(address[:-1]).insert(address[-1], copy.deepcopy(self.at(address)))

    def wrap(self, address, composite):
        self.replace(address, {composite: [self.at(address)]})

    def switch(self, address):
        node = self.mapping(address)
        if node.get("enabled") == "false" and "<<" not in node:
            del node["enabled"]
        else:
            is_off = {**node.get("<<", {}), **node}.get("enabled") == "false"
            node["enabled"] = "true" if is_off else "false"

    def set_value(self, address, text):
        if text:
            self.mapping(address[:-1])[address[-1]] = text
        elif isinstance(node := self.at(address[:-1]), dict):
            node.pop(address[-1], None)

    def extract(self, address, name, passed):
        home = self.top.setdefault("subtrees", {})[name] = {"tree": self.at(address)}
        home |= {"params": dict.fromkeys(passed, "")} if passed else {}
        arguments = {"with": {each: each for each in passed}} if passed else {}
        node = self.at(address)
        is_named = isinstance(node, dict) and "name" in node and len(node) > 1
        arguments |= {"name": node.pop("name")} if is_named else {}
        self.replace(address, {"subtree": name, **arguments})


def choose_edit(dice, sheet, number):
    nodes = [p for p, slot in sheet.walk() if slot.shape == "node" and not slot.may_be_list]
    nodes = [each for each in nodes if each.name != "<<" and not each.is_blank]
    items = [each for each in nodes if each.key is None]
    places = [(each.address, where) for each in items for where in ("before", "after")]
    places += [(each.address, "inside") for each in nodes if operations.children_key(sheet, each)]
    if not nodes:
        return None
    node = dice.choice(nodes).address
    edits = [
        ("wrap", {"address": node, "composite": dice.choice(COMPOSITES)}),
        ("switch", {"address": node}),
        ("extract", {"address": node, "name": f"part_{number}"}),
    ]
    for key in ("name", "if"):
        text = dice.choice([*VALUES, "", ""])
        edits.append(("set_value", {"address": (*node, key), "text": text}))
    if items:
        (to, where), item = dice.choice(places), dice.choice(items).address
        edits += [
            ("add", {"address": to, "where": where, "node": dice.choice(NEW_NODES)}),
            *[("move", {"address": item, "to": to, "where": where})] * 3,
            ("delete", {"address": item}),
            ("duplicate", {"address": item}),
        ]
    return dice.choice(edits)


def lines_that_may_change(layout, name, given):
    """The node's own, with its comments; or, in brackets, the lines that those span."""
    lines, free = layout.text.split("\n"), set()
    for key in given.keys() & {"address", "to"}:
        piece = layout.at(given[key]) or layout.at(given[key][:-1])
        outermost = next((each for each in piece.lineage() if each.is_flow), piece)
        first, last = layout.line(outermost.head), layout.line(outermost.end)
        is_taken = name in ("move", "delete", "wrap", "extract") and key == "address"
        if is_taken or piece.kind == "text":
            while first and lines[first - 1].lstrip().startswith("#"):
                first -= 1
            while lines[last + 1 :] and lines[last + 1].lstrip().startswith("#"):
                last += 1
        elif outermost.is_block:
            # Only a key that is set, and the dash that a new first key takes over.
            own = [piece.child("enabled"), piece.children[0].key, bracketed_children(piece)]
            free |= {layout.line(each.start) for each in own if each}
            if listed := bracketed_children(piece):
                free |= set(range(layout.line(listed.start), layout.line(listed.end) + 1))
            continue
        free |= set(range(first, last + 1))
    table = layout.at(("subtrees",))
    if name == "extract" and (brackets := layout.root if layout.root.is_flow else table):
        span = range(layout.line(brackets.head), layout.line(brackets.end) + 1)
        free |= set(span if brackets.is_flow else ())
    return free


def bracketed_children(node):
    """Its children, if they are in brackets or there are none."""
    lists = (each for each in node.children if each.name.lower() in COMPOSITES)
    return next((each for each in lists if not each.is_block), None)


def lines_of(data):
    text = data.decode("utf-16" if data.startswith(codecs.BOM_UTF16) else "utf-8-sig")
    return text.splitlines(keepends=True)


def check_other_lines(before, after, free):
    old, new = lines_of(before), lines_of(after)
    kept = [line for number, line in enumerate(old[:-1]) if number not in free and line.strip()]
    remaining = iter(new)
    for line in kept:
        assert any(each in (line, line.rstrip("\r\n")) for each in remaining), line
    assert before[:2] == after[:2] or before[:1].isascii()
    assert old[-1].endswith("\n") == new[-1].endswith("\n")


def edit_at_random(file, seed, count):
    dice, drafts, name = random.Random(seed), Drafts(str(file)), str(file)
    versions, outcomes = [drafts.files[name].data], Counter()
    for number in range(count):
        before = versions[-1]
        sheet = Project(GRAMMAR, {name: before}).sheet(name)
        if (edit := choose_edit(dice, sheet, number)) is None:
            break
        operation, given = edit
        story = f"{operation} {given} in\n{decoded(before)}"
        try:
            text, _ = getattr(operations, operation)(sheet, **given)
            check_anchors(text)
        except Refused as refusal:
            assert re.search("anchor|'&|inside itself", str(refusal)), f"{refusal}: {story}"
            outcomes["refused"] += 1
            continue
        outcomes["made"] += 1
        story += f"\ngave\n{text}"
        drafts.change({name: text})
        after, model = drafts.files[name].data, Model(before)
        if operation == "extract":
            given["passed"] = list(load(after)["subtrees"][given["name"]].get("params", ()))
        getattr(model, operation)(**given)
        assert tidied(load(after)) == tidied(model.top), story
        try:
            check_other_lines(before, after, lines_that_may_change(sheet.layout, operation, given))
        except AssertionError as error:
            raise AssertionError(f"{error}\n{story}") from None
        notes = [Counter(re.findall(r"note \d+\b", each)) for each in (decoded(before), text)]
        if operation not in ("delete", "duplicate") and given.get("text") != "":
            assert notes[0] == notes[1], story
        versions += [after] * (after != before)
    for version in reversed(versions[:-1]):
        drafts.undo()
        assert drafts.files[name].data == version
    for version in versions[1:]:
        drafts.redo()
        assert drafts.files[name].data == version
    return outcomes


@pytest.mark.parametrize("name", LIBRARY.shipped_names())
def test_shipped_trees(name, write):
    data = LIBRARY.open(name).data
    outcomes = edit_at_random(write("pal.yaml", data), name, 6)
    assert outcomes["made"] or b"tree:" not in data


@pytest.mark.parametrize(
    ("sample", "saved"),
    list(itertools.product(SAMPLES, SAVED_AS)),
    ids=lambda each: getattr(each, "stem", each),
)
def test_oddly_styled_trees(sample, saved, write):
    file = write("pal.yaml", SAVED_AS[saved](sample.read_text(encoding="utf-8")))
    outcomes = sum((edit_at_random(file, f"{saved}{seed}", 8) for seed in range(4)), Counter())
    assert outcomes["made"] > outcomes["refused"]
