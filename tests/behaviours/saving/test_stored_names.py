"""What a save calls things is a promise, whatever becomes of the code."""

import json
import lzma
import re
from pathlib import Path

import pytest

from pardner import load
from pardner.engine.saving import Decoder, Encoder, Migration, Schema, migrations
from pardner.engine.saving.schema import attributes_of
from pardner.games.kit.match import Match, Setup
from pardner.games.kit.save_files import saved_setup, tree_of

SAMPLES = Path(__file__).parents[2] / "samples"


def read(path):
    return json.loads(
        lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    )


def tables(save):
    party = save.get("party", save)
    yield json.loads(party["state"])[1]
    yield json.loads(party["learning"]["state"])["table"]
    if "world" in save:
        yield json.loads(save["world"])[1]


def names(save):
    for kind, *parts in (row for table in tables(save) for row in table):
        if kind in ("object", "record", "tuple", "member", "form"):
            yield parts[0]
        if kind in ("object", "record"):
            yield from (name for each in parts[1:] for name in each)
        if kind == "dict":
            yield from (key for key in parts[0] if isinstance(key, str) and key.isidentifier())


@pytest.mark.parametrize(
    ("tree", "level", "player"),
    [
        ("towers", "quick", "typical"),
        ("towers/mimic", "quick", "architect"),
        ("caves", "den", "fighter"),
        ("turret", "training", "novice"),
    ],
)
def test_a_save_holds_no_private_name_and_no_module(tree, level, player):
    match = Match(Setup(load(tree), level, player, ticks=300), headless=True).run()
    found = set(names(match.save()))
    assert len(found) > 100 and [name for name in found if re.search(r"^_|\.", name)] == []


@pytest.mark.parametrize("seed", range(5))
def test_nor_does_the_save_of_any_node(farm, random_tree, seed):
    made = farm(random_tree(seed))
    made.tick(9)
    assert [name for name in names(made.party.save()) if re.search(r"^_|\.", name)] == []


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.save*")), ids=lambda path: path.name)
def test_every_name_in_a_sample_still_means_something(path, monkeypatch):
    """If this fails, say what became of the name in engine/saving/migrations.py."""
    unknown, decode = set(), Decoder._object

    def checking(decoder, row, tag, saved, kept):
        cls = decoder._class(tag)
        known = {name.lstrip("_") for name in (*attributes_of(cls), *dir(cls))}
        unknown.update(f"{tag}.{name}" for name in (*saved, *kept) if name.lstrip("_") not in known)
        return decode(decoder, row, tag, saved, kept)

    monkeypatch.setattr(Decoder, "_object", checking)
    save = read(path)
    Match(saved_setup(save, load(tree_of(save))), headless=True)
    assert not unknown, " ".join(sorted(unknown))


class Apple:
    def __init__(self):
        self._age, self.kind, self._kind, self.worm = 3, "cox", "shadowed", True


class Fruit:
    def __init__(self):
        self.years = self.kind = self._kind = None


def test_a_migration_renames_classes_and_fields_and_drops_what_has_gone(monkeypatch):
    encoder = Encoder(Schema({"trees.Apple": Apple}))
    root = encoder.encode(Apple())
    changes = {"Apple": "Fruit", "Apple.age": "years", "Apple.worm": None}
    monkeypatch.setitem(migrations.RENAMED[1], "orchard", changes)
    table = Migration({"format": 1}, "orchard").table(encoder.table)
    fruit = Decoder(Schema({"baskets.Fruit": Fruit}), table).decode(root)
    assert (type(fruit), vars(fruit)) == (Fruit, {"years": 3, "kind": "cox", "_kind": "shadowed"})


def test_two_classes_of_one_name_are_told_apart():
    schema = Schema({"trees.Apple": Apple, "shop.Apple": Fruit})
    encoder = Encoder(schema)
    root = encoder.encode([Apple(), Fruit()])
    assert list(map(type, Decoder(schema, encoder.table).decode(root))) == [Apple, Fruit]
