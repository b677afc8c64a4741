"""What the page asks of its server, with no browser."""

import http.client
import json
import os
import stat
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from desk_page import WORDS, Page

from pardner import load
from pardner.behaviours.shipped import LIBRARY
from pardner.games.kit.match import Match, Setup
from pardner.learners import LearningError
from pardner.studio.assist.project import Project
from pardner.studio.editor import operations
from pardner.studio.editor.routes import routes
from pardner.studio.splicing import Layout, Refused
from pardner.studio.watch import Bulletin, serving

TREE = """\
include: [part.yaml]
tree:
  selector:
    # Why it waits.
    - name: first  # a remark
      interrupts: false
      wait: n
    - claim
"""
FIRST, SECOND = ["tree", "selector", 0], ["tree", "selector", 1]


@pytest.fixture
def page(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("part.yaml", "variables: {n: 1}\n")
    write("pal.yaml", TREE)
    return Page()


def test_a_moved_node_takes_its_comments(page):
    assert page("move", address=FIRST, to=SECOND, where="after")["address"] == tuple(SECOND)
    head, first = TREE.removesuffix("    - claim\n").split("    # Why")
    assert page.text == f"{head}    - claim\n    # Why{first}"


def test_a_wrapper_takes_the_keys_that_the_parent_reads(page):
    page("wrap", address=FIRST, composite="sequence")
    assert (
        """
    - interrupts: false
      sequence:
        # Why it waits.
        - name: first  # a remark
          wait: n
    - claim
"""
        in page.text
    )


def test_an_extracted_subtree_is_given_the_parameters_that_it_uses(page):
    page.type(
        "subtrees:\n  a:\n    params: {s: 1, t: 2}\n    tree: {wait: s}\ntree: {subtree: a}\n"
    )
    state = page("extract", address=["subtrees", "a", "tree"], name="b")
    assert Layout(page.text).at(("subtrees", "a", "tree", "with")).meaning() == {"s": "s"}
    assert [each for each in state["problems"] if each["severity"] == "error"] == []


@pytest.mark.parametrize(
    ("text", "request_", "given", "reason"),
    [
        (
            "tree: {sequence: [&a {wait: 1}, *a]}",
            "delete",
            {"address": ["tree", "sequence", 0]},
            "no '&a'",
        ),
        (
            "tree: {sequence: [&a {wait: 1}, *a]}",
            "switch",
            {"address": ["tree", "sequence", 1]},
            "a copy of",
        ),
        ("tree: {sequence: [wait: 1", "switch", {"address": ["tree"]}, "not valid YAML"),
        ("", "set_value", {"address": [*SECOND, "if"], "text": "n"}, "not written here"),
        ("tree: {wait: 1}", "duplicate", {"address": ["tree"]}, "nothing beside it"),
        (
            "tree: {wait: 1}",
            "declare",
            {"address": ["variables"], "name": "a b"},
            "can't be a name",
        ),
        ("tree: {wait: 1}", "switch", {"address": ["tree"], "base": "tree: claim"}, "just changed"),
        ("tree: {wait: 1}", "switch", {"address": ["tree"], "file": "../other.yaml"}, "not one of"),
        ("tree: {wait: 1}", "write", {"text": "#" * 1_000_001, "base": "tree: {wait: 1}"}, "1 MB"),
        (
            "include: [common/imitation]",
            "delete",
            {"address": ["subtrees"], "file": "common/imitation"},
            "is shipped",
        ),
        (
            "subtrees: {a: {outputs: {x: 0}, tree: {set: {x: 1}}}}\ntree: {subtree: a}",
            "extract",
            {"address": ["subtrees", "a", "tree"], "name": "cry"},
            "would cause an error",
        ),
    ],
    ids=range(11),
)
def test_an_unsafe_edit_is_refused_with_its_reason(page, text, request_, given, reason):
    version = page.type(text)["version"]
    with pytest.raises(Refused, match=reason):
        page(request_, **given)
    assert page.text == text
    assert page.desk.state(version) == {}


def fields(form):
    for field in form.get("fields", ()):
        yield field
        yield from fields(field)


@pytest.mark.parametrize("name", ["towers/opinions", "lessons/8-companion"])
def test_entering_what_a_form_shows_changes_no_meaning(page, name):
    page.type(LIBRARY.open(name).text)
    addresses = [
        [],
        *(n["address"] for n in page("state", version="")["pictures"][0]["nodes"] if n["type"]),
    ]
    shown = [each for address in addresses for each in fields(page("form", address=address))]
    written = [each for each in shown if each.get("text")]
    assert len(written) > 20
    sheet = Project(page.desk.grammar, page.desk.files[1]).sheet("pal.yaml")
    for each in written:
        text = operations.set_value(sheet, tuple(each["address"]), each["text"])[0]
        assert Layout(text).root.meaning() == sheet.layout.root.meaning(), each


def test_every_node_in_the_palette_has_a_form_with_its_help(page):
    entries = page("palette")["entries"]
    assert {each["label"] for each in entries} == {each.key for each in WORDS.node_types.values()}
    page.type("tree:\n  sequence:\n" + "".join(f"    - {each['yaml']}\n" for each in entries))
    for position, entry in enumerate(entries):
        form = page("form", address=["tree", "sequence", position])
        assert (form["type"], form["doc"]) == (entry["label"], entry["doc"])
        assert "name" in [each["key"] for each in form["fields"]]


def test_declarations_are_made_from_forms(page):
    page.type("game: turret\ntree: {wait: 1}\n")
    page("declare", address=["opinions"], name="care")
    page("append", address=["opinions", "care", "observe"])
    page("set_value", address=["opinions", "care", "observe", 0, "event"], text="hurt")
    page("set_value", address=["opinions", "care", "observe", 0, "change"], text="0.1")
    page("set_value", address=["opinions", "care", "poles"], text="rash, wary")
    page("declare", address=["orders"], name="hold")
    page("set_value", address=["orders", "hold", "at"], text="place")
    page("declare", address=["variables"], name="spot")
    page("set_value", address=["variables", "spot"], text="{type: place}")
    [kinds] = [
        each["kinds"] for each in page("form", address=[])["fields"] if each["key"] == "learners"
    ]
    for number, kind in enumerate(kinds):
        page("declare", address=["learners"], name=f"learner_{number}", kind=kind)
    page("save")
    tree = load("pal.yaml")
    assert tree.sections["opinions"]["care"].answers == ("rash", "wary")
    assert tree.sections["orders"]["hold"].needs_place
    assert str(tree.variables["spot"].type) == "place"
    assert [each.kind.noun for each in tree.sections["learners"].values()] == kinds
    assert page.text.endswith("tree: {wait: 1}\n")


def test_a_table_of_arguments_offers_the_names_that_are_not_yet_in_it(page):
    page.type("subtrees: {a: {params: {s: 1, t: 2}, tree: {wait: s + t}}}\ntree: {subtree: a}\n")
    page("declare", address=["tree", "with"], name="s")
    offer = page("attempt", address=["tree", "with"], text="", before="", check=False)
    assert [each["label"] for each in offer["suggestions"]] == ["t"]
    page("delete", address=["tree", "with", "s"])
    assert page.text.endswith("tree: {subtree: a}\n")


def test_a_lone_pair_in_brackets_gets_braces_with_its_second_key(page):
    page.type("tree:\n  sequence: [\n    wait: 1,  # why\n  ]\n")
    page("switch", address=["tree", "sequence", 0])
    assert "\n    {wait: 1, enabled: false},  # why\n" in page.text


def test_a_composite_can_become_another(page):
    page("retype", address=["tree"], composite="utility")
    assert page.text == TREE.replace("selector", "utility")


def test_several_nodes_move_out_of_a_lone_background_node(page):
    page.type("tree: claim\nbackground:\n  sequence: [wait: 1, wait: 2, wait: 3]\n")
    first, second = (["background", "sequence", position] for position in (0, 1))
    page("move", address=first, others=[second], to=["background"], where="after")
    waits = [{"wait": each} for each in "123"]
    assert Layout(page.text).at(("background",)).meaning() == [{"sequence": waits[2:]}, *waits[:2]]


def test_the_background_takes_a_first_node_and_then_more(page):
    page.type("tree: {sequence: [claim]}\nbackground: {wait: 1}\n")
    page("move", address=["tree", "sequence", 0], to=["background"], where="before")
    assert Layout(page.text).at(("background",)).meaning() == ["claim", {"wait": "1"}]
    page("delete", address=["background"])
    page("add", address=["background"], where="after", node="wait: 2")
    assert page.text.endswith("\nbackground:\n  - wait: 2\n")


def test_a_rename_across_files_is_one_step(page):
    state = page("rename", file="part.yaml", address=["variables", "n"], name="rest")
    assert ["rest" in each["text"] for each in state["files"]] == [True, True]
    assert [each["isUnsaved"] for each in page("undo")["files"]] == [False, False]


def test_a_value_is_that_of_the_tick_asked_about(page):
    page.type("variables: {n: 0}\ntree: {set: {n: n + 1}}\n")
    page("save")
    setup = Setup(load("pal.yaml"))
    page.desk.moments.follow(lambda: setup)
    with Match(setup, headless=True) as match:
        name = match.run().party.companions[0].name
    asked = {"holds": "expression", "path": None, "agent": name}
    values = [page("value", text="n * 2 + random() * 0", tick=tick, **asked) for tick in (4, 9, 2)]
    assert [each["value"] for each in values] == ["10", "20", "6"]
    assert page("value", text="plan.action", tick=2, **asked) == {}


def test_saving_keeps_a_link_and_the_files_permissions(page, write):
    target = write("real/pal.yaml", "tree: {wait: 1}\r\n".encode("utf-16"))
    target.chmod(0o640)
    Path("link.yaml").symlink_to(target)
    page = Page("link.yaml")
    page("set_value", address=["tree", "wait"], text="2")
    page("save")
    assert target.read_bytes() == "tree: {wait: 2}\r\n".encode("utf-16")
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_a_save_that_fails_loses_nothing(page, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    page("delete", address=SECOND)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(Refused, match="No space left"):
        page("save")
    assert Path("pal.yaml").read_text() == TREE
    assert "claim" not in page.text


def test_a_file_with_no_edits_follows_the_disk(page, write):
    write("pal.yaml", "tree: {wait: 3}")
    assert page.text == "tree: {wait: 3}"


def test_a_rename_reaches_other_trees_and_their_tests(page, write):
    other = write("more/other.yaml", "include: [../part.yaml]\ntree: {wait: n}\n")
    test = write("pal.test.yaml", "tests: [{name: a, steps: [expect: {check: n == 1}]}]\n")
    reply = page("rename", file="part.yaml", address=["variables", "n"], name="rest")
    assert "more/other.yaml" in reply["warning"]
    assert "fields" in page("form", file="pal.test.yaml", address=[])
    Page()("save")
    assert "wait: rest" in other.read_text() and "rest == 1" in test.read_text()


@pytest.mark.parametrize(
    ("before", "key", "typed", "after"),
    [
        (
            "include:\n  # A\n  - a  # 1\n",
            "include",
            "a, b",
            "include:\n  # A\n  - a  # 1\n  - b\n",
        ),
        (
            "include:\n- a # 1\n- b # 2\n- c # 3\n",
            "include",
            "[c, a]",
            "include:\n- c # 3\n- a # 1\n",
        ),
        ("include:\n- a # 1\n- b # 2\n", "include", "x, b", "include:\n- x # 1\n- b # 2\n"),
        ("include:\n- a # 1\n- b # 2\n", "include", "b", "include:\n- b # 2\n"),
        ("include: [\n  a,  # 1\n]\n", "include", "b, a", "include: [\n  b,\n  a,  # 1\n]\n"),
        (
            "description: >-  # 1\n  a b\n  c d\n",
            "description",
            "a x c d e",
            "description: >-  # 1\n  a x\n  c d e\n",
        ),
        (
            "description: | # 1\n  a b\n\n  c d\n",
            "description",
            "b  x: d",
            "description: | # 1\n  b\n\n  x: d\n",
        ),
        (
            "description: a b\n  c d # 1\n",
            "description",
            "a b x d",
            "description: a b\n  x d # 1\n",
        ),
        ("description: > # 1\n  a\n", "description", "'x'", "description: > # 1\n  x\n"),
    ],
)
def test_a_new_value_keeps_the_comments_and_the_lines_of_the_old(page, before, key, typed, after):
    page.type(f"{before}tree: claim\n")
    page("set_value", address=[key], text=typed)
    assert page.text == f"{after}tree: claim\n"


def test_a_define_is_declared_and_renamed_with_its_parameters(page):
    page.type("tree:\n  check: big(3)\n")
    page("declare", address=["define"], name="big(n)")
    page("set_value", address=["define", "big(n)"], text="n > 2")
    page("rename", address=["define", "big(n)"], name="large(n)")
    page("rename", address=["define", "large(n)"], name="large(x)")
    page("rename", address=["define", "large(x)"], name="large(x, y)")
    assert page.text == "define:\n  large(x, y): x > 2\ntree:\n  check: large(3)\n"


def test_a_state_and_an_item_take_their_uses_along(page):
    text = (
        "tree:\n  states:\n    - {name: A, for_each: {B: [1]}, wait: B, to: [{state: A, for: 2}]}\n"
    )
    page.type(text)
    page("set_value", address=["tree", "states", 0, "name"], text="at rest")
    page("rename", address=["tree", "states", 0, "for_each", "B"], name="pause")
    assert page.text == text.replace("A", "at rest").replace("B", "pause")


def test_an_extracted_branch_keeps_its_name(page):
    page("extract", address=FIRST, name="rest")
    use = Layout(page.text).at(FIRST).meaning()
    assert use == {"name": "first", "interrupts": "false", "subtree": "rest"}


def test_a_name_that_an_include_has_is_declared_as_a_copy(page):
    page.type("game: towers\ninclude: [common/imitation]\ntree: claim\n")
    shipped = Layout(LIBRARY.open("common/imitation").text).at(["subtrees"])
    for each in shipped.children:
        page("declare", address=["subtrees"], name=each.name)
    assert Layout(page.text).at(["subtrees"]).meaning() == shipped.meaning()


LIST = """\
tree:
  sequence:
    - wait: 0
    - wait: 1  # one
    - sequence: [wait: 2]
    - wait: 3
"""


def outline(node):
    [(key, value)] = ((key, each) for key, each in node.items() if key != "enabled")
    return list(map(outline, value)) if key != "wait" else "-" * ("enabled" in node) + value


@pytest.mark.parametrize(
    ("request_", "given", "after"),
    [
        ("delete", {}, ["0", ["2"]]),
        ("switch", {}, ["0", "-1", ["2"], "-3"]),
        ("duplicate", {}, ["0", "1", ["2"], "3", "1", "3"]),
        ("wrap", {"composite": "parallel"}, ["0", ["1", "3"], ["2"]]),
        ("move", {"to": ["tree", "sequence", 0], "where": "before"}, ["1", "3", "0", ["2"]]),
        ("move", {"to": ["tree", "sequence", 2], "where": "inside"}, ["0", ["2", "1", "3"]]),
    ],
)
def test_several_nodes_change_in_one_step(page, request_, given, after):
    page.type(LIST)
    page(request_, address=["tree", "sequence", 3], others=[["tree", "sequence", 1]], **given)
    assert outline(Layout(page.text).at(["tree"]).meaning()) == after
    assert ("# one" in page.text) == (request_ != "delete")
    page("undo")
    assert page.text == LIST


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("- wait: 7\n- sequence:\n    - wait: 8\n", ["7", ["8"]]),
        ("    - wait: 7\r\n    - wait: 8\r\n", ["7", "8"]),
        ("- wait: 7\n    - wait: 8", ["7", "8"]),
        ("- sequence:\n        - wait: 7\n    - wait: 8\n", [["7"], "8"]),
        ("- sequence:\n        - wait: 7\n        - wait: 8\n", [["7", "8"]]),
        ("- wait: 7\n      enabled: false\n", ["-7"]),
        ("wait: 7\n      enabled: false", ["-7"]),
        ("\n{wait: 7}\n\n", ["7"]),
    ],
)
def test_nodes_are_pasted_as_a_code_editor_copies_them(page, text, added):
    page.type("tree: {wait: 0}\n")
    page("paste", address=["tree"], where="inside", text=text)
    assert outline(Layout(page.text).at(["tree"]).meaning()) == ["0", *added]


@pytest.mark.parametrize("text", ["", "Dear Sir,", "- wait: [1", "game: towers\ntree: claim"])
def test_other_text_is_not_pasted(page, text):
    with pytest.raises(Refused, match="does not hold a node"):
        page("paste", address=FIRST, where="after", text=text)


def test_unsaved_work_outlasts_the_server_until_it_is_saved(page, tmp_path):
    page("set_value", file="part.yaml", address=["variables", "n"], text="7")
    again = Page(str(tmp_path / "pal.yaml"))
    assert again("state", version="")["files"][1]["text"] == "variables: {n: 7}\n"
    again("save")
    assert Path("part.yaml").read_text() == "variables: {n: 7}\n"
    assert not list(tmp_path.glob("home/drafts/*"))


@pytest.mark.parametrize("number", [1, 2])
def test_kept_work_of_each_format_opens_and_a_newer_one_is_left(page, write, tmp_path, number):
    file = write("pal.yaml", "tree: {wait: 1}\n")
    page.type("")
    [kept] = tmp_path.glob("home/drafts/*")
    sample = Path(__file__).with_name("samples").joinpath(f"kept_{number}.json").read_text()
    kept.write_text(sample.replace('"FILE"', json.dumps(str(file.resolve()))))
    assert Page().text == "tree: {wait: 2}\n"
    assert len(Page().offers) == len(json.loads(sample).get("offers", ()))
    kept.write_text('{"format": 3}')
    with pytest.raises(LearningError, match="can't read it"):
        Page()


def test_a_shipped_tree_is_saved_as_a_copy(page):
    page, shipped = Page("towers/idle"), LIBRARY.open("towers/idle").data
    page("switch", address=["tree"])
    for name, reason in (("pal.yaml", "exists"), ("../up.yaml", "no folder"), ("", "a name")):
        with pytest.raises(Refused, match=reason):
            page("save", copy=name)
    assert page("save", copy="mine.yaml")["name"] == "mine.yaml"
    assert b"enabled: false" in Path("mine.yaml").read_bytes()
    assert LIBRARY.open("towers/idle").data == shipped
    page("undo")
    assert page.text.encode() == shipped
    assert "enabled" not in Page("towers/idle").text


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\x00tree",
        b"- a\n- b",
        b"tree: [1, {]",
        b"tree: &a [*a]",
        b"a: 1\n---\nb: 2",
        b"[" * 500,
        b"game: nope\nsubtrees: [a]\nlearners: 3\nopinions: {a: [1]}",
        b"tree: {sequence: 3, ? [a] : b}",
    ],
    ids=range(9),
)
def test_any_file_opens_and_says_what_is_wrong(page, write, data):
    write("pal.yaml", data)
    page = Page()
    state = page("state", version="")
    assert state["problems"]
    for address in (
        [],
        *(each["address"] for each in state["pictures"][0]["nodes"] if each["type"]),
    ):
        assert "fields" in page("form", address=address)


def test_a_new_file_is_made_when_it_is_saved(page):
    page = Page("new.yaml")
    page("add", address=["tree"], where="inside", node="wait: 1")
    assert not Path("new.yaml").exists()
    page("save")
    assert Path("new.yaml").read_text() == "tree:\n  wait: 1\n"


def test_the_server_answers_only_its_own_page(page):
    with serving(Bulletin(print), 0, routes=routes(page.desk)) as address:
        own = urlsplit(address).netloc

        def status(body="{}", **headers):
            connection = http.client.HTTPConnection(own)
            connection.request("POST", "/edit/state", body, headers)
            with connection.getresponse() as response:
                return response.status

        assert own.startswith("127.0.0.1:")
        assert status(Origin=f"http://{own}") == 200
        assert status("[1", Origin=f"http://{own}") == 400
        assert status() == status(Origin="http://other.invalid") == status(Origin="null") == 403
        assert status(Origin="http://other.invalid", Host="other.invalid") == 400
