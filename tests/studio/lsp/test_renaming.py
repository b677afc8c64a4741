"""Renaming across files, and among the names that a loop binds."""

from pathlib import Path

import pytest
from pygls.uris import to_fs_path


def renamed(client, name):
    """Writes the changes to disk, or gives the reason that there are none."""
    reply = client.ask("rename", newName=name)
    for uri, edits in reply.get("changes", {}).items():
        file = Path(to_fs_path(uri))
        lines = file.read_text().split("\n")
        for each in sorted(edits, key=lambda each: -each["range"]["start"]["character"]):
            start, end = each["range"]["start"], each["range"]["end"]
            line = lines[start["line"]]
            lines[start["line"]] = line[: start["character"]] + name + line[end["character"] :]
        file.write_text("\n".join(lines))
    return reply.get("message")


def opened(client, write, text, name="pal.yaml"):
    file = write(name, text.replace("‸", ""))
    client.open(text, name)
    return file


def test_an_include_is_known_however_its_name_is_spelt(client, write, tmp_path):
    part = opened(client, write, "game: towers\nvariables: {li‸mit: 1}\n", "part.yaml")
    # To a program, a disk that ignores case is one with a second name that no listing shows.
    (tmp_path / ".alias").mkdir()
    (tmp_path / ".alias/PART.yaml").hardlink_to(part)
    user = write("pal.yaml", "include: [.alias/PART.yaml]\ntree: {wait: limit}\n")
    assert renamed(client, "most") is None
    assert "wait: most" in user.read_text()
    assert "{most: 1}" in part.read_text()


LOOP = "variables: {{‸{0}: 1, xs: {{type: list, of: number}}}}\ntree:\n  check: {1}\n"


@pytest.mark.parametrize(
    ("old", "before", "new", "after"),
    [
        ("limit", "count(x > limit for x in xs) > 0", "x", None),
        ("limit", "any(x for x in xs if x > abs(limit))", "x", None),
        ("limit", "limit < sum(x for x in xs)", "x", "x < sum(x for x in xs)"),
        ("x", "x < sum((x) for x in xs) + x", "y", "y < sum((x) for x in xs) + y"),
        ("x", "any(x > 0 for x in [x, 2])", "y", "any(x > 0 for x in [y, 2])"),
    ],
)
def test_a_loop_neither_captures_a_name_nor_hides_one(client, write, old, before, new, after):
    file = opened(client, write, LOOP.format(old, before))
    refusal = renamed(client, new)
    if after:
        assert (refusal, file.read_text()) == (None, LOOP.format(new, after).replace("‸", ""))
    else:
        assert "items of a loop" in refusal and "pal.yaml:3" in refusal


TREE = """\
game: towers
variables: {«variable»: 1}
shared: {«shared»: 1}
opinions: {«opinion»: {poles: [low, high]}}
orders: {«order»: {}}
learners: {«learner»: {classifier: decision_tree}}
subtrees: {«subtree»: {tree: {wait: «variable»}}}
tree: {subtree: «subtree»}
"""
USERS = {
    "pal.test.yaml": """\
tests:
  - name: variable
    variables: {«variable»: 2, shared.«shared»: 2}
    opinions: {«opinion»: high}
    steps:
      - order: «order»
      - expect: {runs: "subtree: «subtree»", check: «variable» + shared.«shared» > 0}
      - expect: {runs: "wait: «variable»", check: opinion.«opinion» > 0}
""",
    "studies/all.yaml": """\
set: {«variable»: 2, «learner».classifier: naive_bayes}
trees:
  - {tree: ../pal.yaml, vary: {opinion.«opinion»: [0, 2]}}
  - {tree: ../stranger.yaml, set: {shared.shared: 2}}
""",
    "tuning.yaml": "tree: pal.yaml\nsearch: {«variable»: [0, 9]}\n",
    "level.yaml": "game: towers\nmap: ''\n"
    "companions: [{name: Bo, tree: pal.yaml, variables: {«variable»: 2}}]\n",
    "stranger.yaml": "shared: {shared: 1}\ntree: {wait: 1}\n",
}


def filled(text, kind=""):
    return text.replace(f"«{kind}»", "fresh").replace("«", "").replace("»", "")


@pytest.mark.parametrize("kind", ["variable", "shared", "opinion", "order", "learner", "subtree"])
def test_tests_studies_and_levels_follow(client, write, kind):
    files = {write(name, filled(text)): text for name, text in USERS.items()}
    files[opened(client, write, filled(TREE.replace(f"«{kind}", f"‸{kind}", 1)))] = TREE
    assert renamed(client, "fresh") is None
    assert [file.read_text() for file in files] == [filled(text, kind) for text in files.values()]


def test_a_name_is_renamed_from_a_test_too(client, write):
    tree = write("pal.yaml", filled(TREE))
    text = filled(USERS["pal.test.yaml"].replace("«order", "‸order"))
    opened(client, write, text, "pal.test.yaml")
    assert renamed(client, "fresh") is None
    assert tree.read_text() == filled(TREE, "order")


def test_a_setting_that_a_stranger_shares_is_not_renamed(client, write):
    write("other.yaml", "variables: {n: 1}\ntree: {wait: n}\n")
    write("study.yaml", "trees: [pal.yaml, other.yaml]\nset: {n: 2}\n")
    opened(client, write, "variables: {‸n: 1}\ntree: {wait: n}\n")
    assert "study.yaml also sets 'n' for" in renamed(client, "m")


def test_a_tree_that_shares_only_a_user_of_the_name_follows(client, write):
    write("uses.yaml", "subtrees: {rest: {tree: {wait: n}}}\n")
    write("both.yaml", "include: [part.yaml, uses.yaml]\ntree: {subtree: rest}\n")
    far = write("far.yaml", "include: [uses.yaml]\nvariables: {n: 2}\ntree: {subtree: rest}\n")
    opened(client, write, "game: towers\nvariables: {‸n: 1}\n", "part.yaml")
    assert renamed(client, "m") is None
    assert "{m: 2}" in far.read_text()


LOCAL = """\
tree:
  states:
    - name: «state»
      for_each: {«item»: [1, 2]}
      sequence: [wait: «item», say: "{«item»}", check: "any(x > «item» for x in [1])"]
      to: [{state: go on, if: "state.name in ['go on', «state»]"}]
    - name: go on
      to: [{state: «state», if: state.name != '«state»'}]
      states:
        - {name: rest, for_each: {n: [3]}, wait: n, to: [{state: rest, if: state.name == rest}]}
"""


def local(state="rest", item="n"):
    return LOCAL.replace("«state»", state).replace("«item»", item)


@pytest.mark.parametrize(("kind", "old"), [("state", " rest"), ("item", "{n:")])
def test_a_state_or_an_item_is_renamed_only_in_its_own_node(client, write, kind, old):
    file = opened(client, write, local().replace(old, old.replace(" ", " ‸").replace("{", "{‸"), 1))
    assert "already" in renamed(client, "go on" if kind == "state" else "x")
    assert renamed(client, "fresh") is None
    assert file.read_text() == local(**{kind: "fresh"})


def test_a_state_that_a_subtree_names_is_not_half_renamed(client, write):
    subtrees = "subtrees: {s: {tree: {check: state.name == 'a'}}}\n"
    opened(client, write, subtrees + "tree: {states: [{name: ‸a, subtree: s}]}")
    assert "it would cause an error" in renamed(client, "b")


DEFINES = """\
game: towers
define:
  «1»: "me.health < 0.4"
  «2»(«3», far): count(tile(p).by_player for p in «3») > far and not «1»
  other(places): len(places) > 0
tree:
  check: «2»(around(me, 2), 1) or «1» or other([])
"""
DEFINED = {"1": "hurt", "2": "yours", "3": "places"}


def with_names(text, **changed):
    for mark, name in DEFINED.items():
        text = text.replace(f"«{mark}»", changed.get(name, name))
    return text


def at_last(mark):
    before, _, after = DEFINES.rpartition(f"«{mark}»")
    return with_names(f"{before}‸«{mark}»{after}")


@pytest.mark.parametrize(("mark", "line"), [("1", 2), ("2", 3), ("3", 3)])
def test_a_define_is_found_and_renamed(client, write, mark, line):
    file = opened(client, write, at_last(mark))
    [found] = client.ask("definition")
    assert (found["range"]["start"]["line"], client.covered(found["range"])) == (
        line,
        DEFINED[mark],
    )
    assert renamed(client, "fresh") is None
    assert file.read_text() == with_names(DEFINES, **{DEFINED[mark]: "fresh"})


@pytest.mark.parametrize(("mark", "new"), [("1", "gold"), ("2", "sqrt"), ("3", "far")])
def test_a_defines_name_that_would_change_a_meaning_is_refused(client, write, mark, new):
    opened(client, write, at_last(mark).replace("0.4", "gold"))
    assert "already" in renamed(client, new)


@pytest.mark.parametrize(("mark", "said"), [("1", "me.health < 0.4"), ("2", "count(tile(p)")])
def test_hover_gives_a_defines_text(client, mark, said):
    assert said in client.open(at_last(mark)).ask("hover")["contents"]["value"]


@pytest.mark.parametrize(
    ("old", "new", "offered"),
    [
        ("or other", "or ‸other", {"hurt", "yours", "otherwise"}),
        ("> far", "> ‸far", {"far", "places", "gold", "it"}),
        ("len(places)", "tile(places).‸", {"by_player"}),
    ],
)
def test_defines_are_completed(client, old, new, offered):
    reply = client.open(with_names(DEFINES).replace(old, new)).ask("completion")
    assert offered <= {each["label"] for each in reply}
