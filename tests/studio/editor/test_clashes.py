"""Changes from the page, the disk and other servers, made at the same time."""

import itertools
import random
import re
import textwrap
from pathlib import Path

import pytest
import yaml
from desk_page import Page

from pardner.studio.splicing import Refused

TREE = """\
variables: {n: 1}
tree:
  selector:
    - if: n > 0
      wait: 1
    - if: n > 5
      wait: 2
    - claim
"""
FIRST = "    - if: n > 0\n      wait: 1\n"
SECOND = "    - if: n > 5\n      wait: 2\n"
CONDITION = ["tree", "selector", 1, "if"]


@pytest.fixture
def page(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pal.yaml", TREE)
    return Page()


def on_disk(text=None):
    if text is not None:
        Path("pal.yaml").write_text(text)
    return Path("pal.yaml").read_text()


# Each leaves the second node's condition as the last 'n > 5'.
ELSEWHERE = {
    "added above": TREE.replace(FIRST, f"    - say: hi\n{FIRST}"),
    "a lookalike added above": TREE.replace(SECOND, SECOND.replace("2", "3") + SECOND),
    "removed above": TREE.replace(FIRST, ""),
    "moved": TREE.replace(SECOND, "") + SECOND,
    "wrapped": TREE.replace(SECOND, "    - sequence:\n        - if: n > 5\n          wait: 2\n"),
    "its next line changed": TREE.replace("wait: 2", "wait: 9"),
    "changed, and added above": TREE.replace(SECOND, "    - wait: 2\n" + SECOND.replace("2", "9")),
}


@pytest.mark.parametrize("theirs", ELSEWHERE.values(), ids=ELSEWHERE)
@pytest.mark.parametrize("order", ["form, disk", "disk, form", "disk, text"])
def test_an_edit_follows_its_node(page, theirs, order):
    steps = {
        "form": lambda: page("set_value", base=TREE, address=CONDITION, text="n > 7"),
        "text": lambda: page("write", base=TREE, text=TREE.replace("n > 5", "n > 7")),
        "disk": lambda: on_disk(theirs),
    }
    for step in order.split(", "):
        steps[step]()
    assert page.text == "n > 7".join(theirs.rsplit("n > 5", 1))
    assert page.offers == []


@pytest.mark.parametrize(
    "theirs",
    [
        TREE.replace(SECOND, ""),
        TREE.replace(SECOND, "    - say: hi\n"),
        TREE.replace(SECOND, SECOND * 2),
        TREE.replace("n > 5", "n > 6"),
        TREE + "  [",
    ],
    ids=["deleted", "replaced", "doubled", "the same value", "broken"],
)
def test_an_edit_that_cannot_be_placed_is_held_back(page, theirs):
    on_disk(theirs)
    page("set_value", base=TREE, address=CONDITION, text="n > 7")
    [offer] = page.offers
    assert page.text == theirs
    page("settle", id=offer["id"], choice="use")
    assert "- if: n > 7\n      wait: 2\n" in page.text


def test_what_the_user_has_not_seen_is_not_deleted(page):
    on_disk(TREE.replace("wait: 2", "wait: 9"))
    with pytest.raises(Refused, match="just changed"):
        page("delete", base=TREE, address=CONDITION[:-1])


def test_a_new_key_does_not_slip_into_a_neighbour(page):
    page("set_value", address=[*CONDITION[:-1], "note"], text="mine")
    on_disk(TREE.replace(SECOND, f"{SECOND}    - wait: 3\n"))
    assert "wait: 2\n      note: mine\n    - wait: 3\n" in page.text
    on_disk(TREE.replace(SECOND, ""))
    assert "mine" not in page.text and "mine" in str(page.offers)


def test_a_node_that_one_side_moves_has_the_other_sides_changes(page):
    page("move", address=CONDITION[:-1], to=["tree", "selector", 0], where="before")
    page("wrap", address=["tree"], composite="sequence")
    theirs = SECOND.replace("    - ", "    # Why.\n    - name: far\n      ")
    on_disk(TREE.replace(SECOND, theirs))
    inner = textwrap.indent(f"{theirs}{FIRST}    - claim\n", "    ")
    assert page.text == f"variables: {{n: 1}}\ntree:\n  sequence:\n    - selector:\n{inner}"
    assert page.offers == []


def test_each_clash_is_chosen_and_its_loser_is_kept(page):
    page.type(TREE.replace("n: 1", "n: 2").replace("wait: 1", "wait: 11").replace("5", "55"))
    theirs = on_disk(TREE.replace("wait: 1", "wait: 12").replace("5", "56") + "    - say: hi\n")
    assert page.text == theirs.replace("n: 1", "n: 2")
    wait, condition = page.offers
    page("settle", id=wait["id"], choice="use")
    page("settle", id=condition["id"], choice="leave")
    again = Page()
    again("save")
    assert on_disk() == theirs.replace("n: 1", "n: 2").replace("12", "11")
    for offer in again.offers:
        assert not offer["isOpen"]
        again("settle", id=offer["id"], choice="use")
    assert "wait: 12" in again.text and "n > 55" in again.text


def test_undo_leaves_what_came_from_the_disk(page):
    page.type(TREE.replace("n: 1", "n: 2").replace("5", "55"))
    theirs = on_disk(TREE.replace("5", "56") + "    - say: hi\n")
    page("settle", id=page.offers[0]["id"], choice="leave")
    assert [each["isOpen"] for each in page("undo")["offers"]] == [True]
    assert "stays" in page("undo")["warning"]
    page("save")
    assert on_disk() == page.text == theirs


def test_a_save_that_another_program_writes_over_is_kept(page):
    page("set_value", address=CONDITION, text="n > 7")
    page("save")
    theirs = on_disk(TREE + "    - say: hi\n")
    page("settle", id=page.offers[0]["id"], choice="use")
    assert page.text == theirs.replace("n > 5", "n > 7")


def test_two_servers_share_their_work(page, tmp_path):
    other = Page(str(tmp_path / "pal.yaml"))
    page("set_value", address=CONDITION, text="n > 7")
    other("set_value", base=TREE, address=["variables", "n"], text="2")
    both = TREE.replace("n > 5", "n > 7").replace("n: 1", "n: 2")
    assert page.text == other.text == Page().text == both
    page("undo")
    assert other.text == TREE.replace("n: 1", "n: 2")


def test_work_that_the_first_release_kept_is_merged_with_the_disk(page, tmp_path):
    page.type("")
    [kept] = tmp_path.glob("home/drafts/*")
    sample = Path(__file__).with_name("samples").joinpath("kept_1.json").read_text()
    kept.write_text(sample.replace("FILE", (tmp_path / "pal.yaml").resolve().as_posix()))
    on_disk("tree: {wait: 3}\n")
    assert Page().offers[0]["lines"][:2] == ["-tree: {wait: 3}", "+tree: {wait: 2}"]


def words_in(text):
    return set(re.findall(r"w\d+_\d+", text))


class Office:
    """Two tabs, their servers and a code editor. A node is known by how long it waits, which
    nobody changes. Each word that is typed is new, and says which node it is for."""

    def __init__(self, seed):
        self.dice, self.numbers = random.Random(seed), itertools.count(10)
        on_disk("tree:\n  sequence:\n" + "".join(self.node(n) for n in range(5)))
        self.servers = [Page(), Page()]
        self.seen = [each.text for each in self.servers]
        self.words, self.from_disk, self.uses = set(), set(), 0

    def node(self, number):
        """The first ones look alike. A new one that took the place of one of those, and looked
        like it too, would be that node with another wait, to a person as well."""
        return f"    - if: c{number * (number > 5)}\n      wait: {number}\n"

    def nodes(self, text):
        return yaml.load(text, yaml.CBaseLoader)["tree"]["sequence"]

    def pick(self, text):
        return self.dice.choice(list(enumerate(self.nodes(text))))

    def word(self, node):
        self.words.add(word := f"w{next(self.numbers)}_{node['wait']}")
        return word

    def retyped(self, text):
        _, node = self.pick(text)
        key, word = self.dice.choice(["if", "note"]), self.word(node)
        wait = f" wait: {node['wait']}\n"
        if key not in node:
            return text.replace(wait, f"{wait}      {key}: {word}\n")
        pattern = rf"(?=\n +{wait})" if key == "if" else rf"{wait}.*"
        return re.sub(pattern, rf"\g<0> {word}", text)

    def look(self, tab):
        self.seen[tab] = self.servers[tab].text

    def type_in_form(self, tab):
        (position, node), key = self.pick(self.seen[tab]), self.dice.choice(["if", "note"])
        text, address = (
            f"{node.get(key, '')} {self.word(node)}",
            ["tree", "sequence", position, key],
        )
        self.servers[tab]("set_value", base=self.seen[tab], address=address, text=text)

    def type_in_text(self, tab):
        self.servers[tab]("write", base=self.seen[tab], text=self.retyped(self.seen[tab]))

    def rearrange(self, tab):
        one, other = (["tree", "sequence", self.pick(self.seen[tab])[0]] for _ in "ab")
        request, node = self.dice.choice(["move", "add"]), self.node(next(self.numbers))[6:]
        given = {
            "address": one,
            "to": other,
            "where": "after",
            "node": node.replace("\n      ", "\n"),
        }
        try:
            self.servers[tab](request, base=self.seen[tab], **given)
        except Refused as refusal:
            assert "just changed" in str(refusal)

    def change_disk(self, _):
        head, *nodes = re.split(r"(?m)^(?=    - )", on_disk())
        at, way = self.dice.randrange(len(nodes)), self.dice.randrange(4)
        if way == 0:
            nodes.insert(at, self.node(next(self.numbers)))
        elif way == 1:
            nodes.insert(at, nodes.pop())
        elif way == 2 and nodes[3:]:
            gone = words_in(nodes.pop(at))
            self.words, self.from_disk = self.words - gone, self.from_disk - gone
        before, text = set(self.words), head + "".join(nodes)
        on_disk(self.retyped(text) if way == 3 else text)
        self.from_disk |= self.words - before

    def save(self, tab):
        self.servers[tab]("save")

    def restart(self, tab):
        self.servers[tab] = Page()

    def choose(self, tab):
        for offer in self.servers[tab].offers[:1]:
            choice, before = self.dice.choice(["use", "leave"]), self.servers[tab].text
            self.servers[tab]("settle", id=offer["id"], choice=choice)
            self.uses += choice == "use"
            # Only a choice may take what came from the disk out of the file.
            self.from_disk -= words_in(before) - words_in(self.servers[tab].text)

    def check(self, tab):
        text, offers = self.servers[tab].text, self.servers[tab].offers
        waits = [node["wait"] for node in self.nodes(text)]
        # The user may choose to bring one deleted node back twice.
        assert len(waits) <= len(set(waits)) + self.uses
        for node in self.nodes(text):
            assert set(re.findall(r"w\d+_(\d+)", str(node))) <= {node["wait"]}
        offered = [line for each in offers for line in each["lines"] if line.startswith("+")]
        assert self.words <= words_in(f"{text} {offered}")
        assert self.from_disk <= words_in(on_disk())


@pytest.mark.parametrize("seed", range(5))
def test_nothing_typed_is_lost_or_misplaced(page, seed):
    office = Office(seed)
    steps = [office.rearrange, office.save, office.restart, office.choose, office.type_in_text]
    steps += [office.look, office.type_in_form, office.change_disk] * 2
    for _ in range(50):
        office.dice.choice(steps)(office.dice.randrange(2))
        if office.dice.random() < 0.5:
            office.check(office.dice.randrange(2))
    office.check(0)
    assert office.words
