"""The editor in a browser, while its file, its server and its tabs come and go. The servers are
in this process and play no matches, so that each case is quick."""

import contextlib
import random
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml
from desk_page import WORDS
from playwright.sync_api import expect

from pardner.games.kit.match import Setup
from pardner.studio.editor import WEB
from pardner.studio.editor.desk import Desk
from pardner.studio.editor.routes import routes
from pardner.studio.editor.runs import DraftRuns
from pardner.studio.watch import Bulletin, serving

TREE = """\
variables: {n: 1, m: 2}
tree:
  selector:
    - if: n > 0
      wait: 1
    # Why two.
    - if: n > 5
      wait: 2
    - wait: 3
"""
ABOVE = TREE.replace("selector:\n", "selector:\n    - if: m > 0\n      wait: 9\n")
SETTLED = """async () => {
  for (let frames = 0; frames < 2; frames++) {
    await new Promise(requestAnimationFrame);
    frames = document.body.ariaBusy === "true" ? -1 : frames;
  }
}"""


class Server:
    def __init__(self, folder):
        self.folder, self.port, self._running = folder, 0, contextlib.ExitStack()
        self.start()

    def start(self):
        self.desk, bulletin = Desk("pal.yaml", WORDS), Bulletin(lambda _: None, WEB)
        DraftRuns(self.desk, Setup, bulletin, self.folder)
        served = serving(bulletin, self.port, routes=routes(self.desk))
        self.address = self._running.enter_context(served)
        self.port = urlsplit(self.address).port

    def stop(self):
        self._running.close()


class Tab:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.text, self.offers = page.locator(".sheet textarea"), page.locator(".offered aside")
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(server.address)
        page.wait_for_selector(".canvas .node")

    def settle(self):
        self.page.evaluate(SETTLED)

    def node(self, name):
        return self.page.locator(f".canvas .node:has(.name:text-is('{name}'))")

    def click(self, target, **options):
        self.page.bring_to_front()
        (self.page.locator(target) if isinstance(target, str) else target).first.click(**options)
        self.settle()

    def press(self, *keys):
        self.page.bring_to_front()
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def type(self, node, words, key="if"):
        self.click(self.node(node))
        self.click(f".node-form textarea[aria-label={key}]")
        self.page.keyboard.press("End")
        self.page.keyboard.insert_text(words)

    def drag(self, name, to):
        start = self.node(name).bounding_box()
        self.page.mouse.move(start["x"] + 20, start["y"] + 12)
        self.page.mouse.down()
        self.page.mouse.move(start["x"] + 20, start["y"] + 2)
        self.settle()
        self.page.mouse.move(start["x"] + 20, to())

    def holds(self, text):
        expect(self.text).to_have_value(text)

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.ariaLabel")


@pytest.fixture(scope="module")
def context(browser):
    size = {"width": 1366, "height": 768}
    return browser.new_context(viewport=size, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def edit(context, tmp_path, monkeypatch):
    """Opens a tab: on a new server, unless it is given one."""
    monkeypatch.chdir(tmp_path)
    tabs, errors = [], []

    def edit(text=None, server=None):
        if text is not None:
            on_disk(text)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        tabs.append(Tab(page, server or Server(tmp_path)))
        return tabs[-1]

    yield edit
    for each in tabs:
        each.page.close()
        each.server.stop()
    assert errors == []


def on_disk(text=None):
    if text is not None:
        Path("pal.yaml").write_text(text)
    return Path("pal.yaml").read_text()


def test_typing_stays_with_its_node_while_the_disk_changes(edit):
    tab = edit(TREE)
    tab.type("wait: 2", " and")
    tab.holds(on_disk(ABOVE))
    tab.page.keyboard.type(" m")
    tab.press("Escape" if tab.page.locator(".menu:visible").count() else "End", "Enter")
    tab.holds(ABOVE.replace("n > 5", "n > 5 and m"))

    tab.press("Control+s")
    tab.type("wait: 1", "0")
    tab.holds(gone := on_disk(on_disk().replace("    - if: n > 0\n      wait: 1\n", "")))
    tab.page.keyboard.type("7")
    tab.press("Enter")
    expect(tab.offers).to_contain_text("+    - if: n > 007")
    tab.holds(gone)


def test_a_node_from_an_open_palette_lands_where_it_was_meant_to(edit):
    tab = edit(TREE)
    tab.click(tab.node("wait: 2"))
    tab.press("a")
    tab.holds(on_disk(ABOVE))
    tab.page.keyboard.insert_text("claim")
    tab.press("Enter")
    tab.holds(ABOVE.replace("wait: 2\n", "wait: 2\n    - claim\n"))


def test_a_clash_is_chosen_and_nothing_is_lost_to_a_restart_or_an_undo(edit):
    tab = edit(TREE)
    tab.text.fill(TREE.replace("n > 5", "n > 6").replace("wait: 3", "wait: 4"))
    tab.click(".brand")
    theirs = on_disk(TREE.replace("n > 5", "n > 7"))
    tab.holds(merged := theirs.replace("wait: 3", "wait: 4"))
    tab.click("text=Keep theirs")
    tab.press("Control+z", "Control+z", "Control+s")
    assert on_disk() == theirs
    tab.press("Control+y", "Control+y")
    tab.server.stop()
    tab.server.start()
    tab.page.reload()
    tab.holds(merged)
    tab.click("text=Set aside (1)")
    tab.click("text=Put it back")
    tab.holds(merged.replace("n > 7", "n > 6"))
    expect(tab.offers).to_contain_text("+    - if: n > 7")


def test_typing_outlasts_the_server_a_reload_and_its_tab(edit):
    tab = edit(TREE)
    tab.type("wait: 2", "1")
    tab.server.stop()
    tab.press("Enter")
    tab.text.fill(TREE.replace("wait: 3", "wait: 4"))
    tab.click(".brand")
    on_disk(ABOVE)
    tab.server.start()
    tab.holds(text := ABOVE.replace("n > 5", "n > 51").replace("wait: 3", "wait: 4"))

    tab.press("Control+s")
    tab.type("wait: 2", "2")
    expect(tab.page.locator("button.save")).to_have_text("Save")
    tab.page.reload()
    tab.holds(text.replace("51", "512"))

    other = edit(server=tab.server)
    tab.type("wait: 2", "3")
    tab.page.close()
    other.holds(text.replace("51", "5123"))


def test_a_second_server_adds_to_the_work_of_the_first(edit):
    first, second = edit(TREE), edit()
    for tab, node in ((first, "wait: 1"), (second, "wait: 2")):
        tab.type(node, "1")
        tab.press("Enter")
    first.server.stop()
    first.server.start()
    first.page.reload()
    first.holds(TREE.replace("> 0", "> 01").replace("> 5", "> 51"))


def test_the_caret_keeps_its_place_between_two_changes_on_disk(edit):
    tab = edit(TREE)
    tab.text.focus()
    tab.text.evaluate("(area, at) => area.setSelectionRange(at, at)", TREE.index("> 5") + 3)
    tab.holds(theirs := on_disk(f"{ABOVE}    - claim\n"))
    tab.page.keyboard.type("5")
    tab.holds(theirs.replace("> 5", "> 55"))


def test_forms_keep_comments_and_meanings(edit, write):
    write("a.yaml", "variables: {limit: 1}\n")
    write("b.yaml", "format: 1\n")
    other = write("other.yaml", "include: [a.yaml]\ntree: {wait: limit}\n")
    head = "description: >  # one\n  a\n  b\ninclude:\n  - a.yaml  # two\n"
    tab = edit(f"{head}tree:\n  name: look\n  check: any(x > limit for x in [1, 2])\n")

    def enter(label, text):
        tab.page.locator(f".file-form textarea[aria-label='{label}']").fill(text)
        tab.click(".brand")

    tab.press("v")
    enter("description", "a b c")
    enter("include", "a.yaml, b.yaml")
    tab.page.locator(".reasons .file-chooser").select_option("a.yaml")
    enter("The name of limit", "x")
    expect(tab.page.locator(".notice")).to_contain_text("items of a loop")
    enter("The name of limit", "most")
    tab.click(tab.node("look"))
    tab.press("x", "Enter", "Control+s")
    assert on_disk().startswith(head.replace("  b\n", "  b c\n") + "  - b.yaml\n")
    assert yaml.safe_load(on_disk())["tree"] == {"name": "look", "subtree": "look"}
    assert "x > most" in on_disk() and "wait: most" in other.read_text()


def test_a_double_click_removes_one_thing(edit):
    tab = edit(TREE)
    tab.click(tab.node("wait: 1"))
    tab.page.locator(".toolbar button:has(.remove)").dblclick(delay=100)
    tab.settle()
    tab.holds(text := TREE.replace("    - if: n > 0\n      wait: 1\n", ""))
    tab.press("v")
    tab.page.locator(".named[data-name=n] > button").dblclick(delay=100)
    tab.settle()
    tab.holds(text.replace("n: 1, ", ""))


def test_a_drag_just_after_typing_moves_the_node(edit):
    tab = edit(TREE)
    tab.type("wait: 2", "1")
    tab.drag("wait: 3", lambda: tab.node("wait: 1").bounding_box()["y"] + 2)
    tab.page.mouse.up()
    moved = TREE.removesuffix("    - wait: 3\n").replace("or:\n", "or:\n    - wait: 3\n")
    tab.holds(moved.replace("> 5", "> 51"))


def test_a_drag_to_the_top_leaves_the_tree_in_view(edit):
    tab = edit(TREE)
    before = tab.node("wait: 1").bounding_box()["y"]
    tab.drag("wait: 3", lambda: tab.page.locator(".canvas .stage").bounding_box()["y"] + 5)
    tab.page.wait_for_timeout(500)
    assert tab.node("wait: 1").bounding_box()["y"] - before < 30


def test_the_keyboard_stays_after_a_rename_and_after_a_click_on_undo(edit):
    tab = edit(TREE)
    tab.press("v")
    tab.page.locator("textarea[aria-label='The name of m']").fill("most")
    tab.press("Enter")
    tab.holds(TREE.replace("m: 2", "most: 2"))
    assert tab.focus == "The name of most"
    tab.click(tab.node("wait: 3"))
    tab.click("button:has(.undo)")
    tab.press("Delete")
    tab.holds(TREE.removesuffix("    - wait: 3\n"))


def test_each_key_has_one_meaning_and_an_empty_file_lists_its_error(edit):
    page = edit("").page
    letters = [key for key in page.locator("dialog kbd").all_text_contents() if key.isalpha()]
    assert len(letters) == len(set(letters))
    expect(page.locator(".faults .error")).to_have_count(1)


def test_nodes_go_to_and_from_the_clipboard_as_yaml(edit, write):
    write("part.yaml", "subtrees:\n  rest:\n    tree:\n      wait: 8\n")
    tab = edit(f"include: [part.yaml]\n{TREE}")
    tab.click(tab.node("wait: 2"))
    tab.click(tab.node("wait: 3"), modifiers=["Control"])
    tab.press("Control+x")
    tab.holds(f"include: [part.yaml]\n{TREE[: TREE.index('    # Why')]}")
    copied = "# Why two.\n- if: n > 5\n  wait: 2\n- wait: 3\n"
    assert tab.page.evaluate("navigator.clipboard.readText()") == copied
    tab.page.locator(".toolbar select").select_option(label="rest")
    tab.click(tab.node("wait: 8"))
    tab.press("Control+v")
    tab.page.evaluate("navigator.clipboard.writeText('    - claim\\n')")
    tab.press("Control+v", "Control+s")
    rest = yaml.safe_load(Path("part.yaml").read_text())["subtrees"]["rest"]["tree"]
    assert rest == {"sequence": [{"wait": 8}, {"if": "n > 5", "wait": 2}, "claim", {"wait": 3}]}
    assert "# Why two." in Path("part.yaml").read_text()


def test_a_shipped_subtree_is_copied_into_the_users_file(edit):
    tab = edit("game: towers\ninclude: [common/imitation]\ntree: {wait: 1}\n")
    expect(tab.page.locator(".panel.world")).to_be_visible()  # which moves the other panels
    tab.page.locator(".toolbar select").select_option(index=1)
    tab.settle()
    shipped = tab.page.locator(".canvas .node .name").all_text_contents()
    tab.click(".shipped >> text=Copy into my file")
    tab.holds(re.compile("^game: towers\n.*\nsubtrees:\n"))
    assert tab.page.locator(".canvas .node .name").all_text_contents() == shipped
    expect(tab.page.locator(".toolbar button:has(.remove)")).to_be_enabled()


def test_a_file_with_no_tree_shows_that_of_its_include(edit):
    tab = edit("include: [towers/idle]\n")
    tab.click(".shipped >> text=Copy into my file")
    tab.holds(re.compile("^include: .*\ntree:"))


def test_nothing_typed_in_two_tabs_is_lost_or_misplaced(edit):
    """test_clashes.py has many more of these, with no browser."""
    dice, words = random.Random(1), []
    nodes = "".join(f"    - if: a\n      wait: {number}\n" for number in range(4))
    tabs = [edit(f"tree:\n  selector:\n{nodes}"), edit()]

    def add_on_disk(tab):
        on_disk(on_disk().replace("or:\n", f"or:\n    - if: a\n      wait: {len(words)}0\n"))

    def restart(tab):
        tab.server.stop()
        tab.press("Tab")
        tab.server.start()

    def reload(tab):
        tab.page.reload()

    def save(tab):
        tab.press("Control+s")

    for disturb in dice.sample([add_on_disk, restart, reload, save] * 3, 12):
        tab, number = dice.choice(tabs), dice.randrange(4)
        words.append(f"w{len(words)}_{number}")
        tab.type(f"wait: {number}", f" {words[-1]}")
        disturb(dice.choice(tabs))
    for tab in tabs:
        tab.click(".brand")
        tab.press("Control+s")
    for node in yaml.safe_load(on_disk())["tree"]["selector"]:
        assert set(re.findall(r"_(\d+)", node["if"])) <= {str(node["wait"])}
    offered = str(tabs[0].server.desk.state()["offers"])
    assert [word for word in words if word not in on_disk() + offered] == []
    assert on_disk().count("wait") == 7
