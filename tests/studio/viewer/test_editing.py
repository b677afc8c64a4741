"""The real `pardner edit`, in a browser."""

import re

import pytest
import yaml
from playwright.sync_api import expect

SETTLED = """async () => {
  for (let frames = 0; frames < 2; frames++) {
    await new Promise(requestAnimationFrame);
    frames = document.body.ariaBusy === "true" ? -1 : frames;
  }
}"""


class Mouse:
    """It types only names and values."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.evaluate(SETTLED)

    def click(self, selector):
        self.page.locator(f"{selector} >> visible=true").first.click()
        self.settle()

    def node(self, name):
        return f".canvas .node:has(.name:text-is('{name}'))"

    def open_file(self):
        self.click("[role=tab]:text-is('File')")

    def open_nodes(self):
        self.click("[role=tab]:text-is('Node')")

    def select_root(self):
        self.click(".canvas .node")

    def add(self, label):
        self.click(".toolbar button:has(.add)")
        self.click(f".palette [role=option]:has(code:text-is('{label}'))")

    def wrap(self, label):
        self.click(".toolbar button:has(.wrap)")
        self.click(f".palette [role=option]:has(code:text-is('{label}'))")

    def choose(self, key, word):
        self.click(f"textarea[aria-label='{key}']")
        self.click(f".menu [role=option]:has(code:text-is('{word}'))")

    def fill(self, key, text):
        self.click(f".form :is(textarea[aria-label='{key}'], .offer:text-is('{key}'))")
        self.page.keyboard.insert_text(text)
        self.click(".brand")

    def declare(self, section, name):
        self.click(f"textarea[aria-label='Add to {section}']")
        self.page.keyboard.insert_text(name)
        self.click(f".group[data-key={section}] > .adder > button")

    def move_to_top(self, name, above):
        start, goal = (
            self.page.locator(f"{self.node(each)} .body").bounding_box() for each in (name, above)
        )
        self.page.mouse.move(start["x"] + 20, start["y"] + 12)
        self.page.mouse.down()
        self.page.mouse.move(goal["x"] + 20, goal["y"] + 2, steps=2)
        self.page.mouse.up()
        self.settle()

    def save(self):
        self.click("button.save")


class Keyboard(Mouse):
    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def click(self, selector):
        raise AssertionError("there is no mouse")

    def reach(self, key, test):
        for _ in range(40):
            if self.page.evaluate(f"(focus => {test})(document.activeElement)"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never led to {test}")

    def tab_to(self, label):
        self.reach(
            "Tab",
            f"[focus.ariaLabel, focus.matches('.offer') && focus.innerText].includes('{label}')",
        )

    def open_file(self):
        self.press("v")

    def open_nodes(self):
        self.press("Escape", "Escape", "1")

    def select_root(self):
        self.press("ArrowLeft", "ArrowLeft")

    def add(self, label, key="a"):
        self.press(key)
        self.page.keyboard.insert_text(label)
        self.press("Enter")

    def wrap(self, label):
        self.add(label, "w")

    def choose(self, key, word):
        self.tab_to(key)
        self.page.keyboard.insert_text(word[:-1])
        expect(self.page.locator(".menu [role=option]")).to_have_count(1)
        self.press("ArrowDown", "Enter")

    def fill(self, key, text):
        self.press("Enter")
        self.tab_to(key)
        if self.page.locator(".offer:focus").count():
            self.press("Enter")
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def declare(self, section, name):
        self.tab_to(f"Add to {section}")
        self.page.keyboard.insert_text(name)
        self.press("Enter")

    def move_to_top(self, name, above):
        self.press(*["Shift+ArrowUp"] * 4)

    def save(self):
        self.press("Control+s")


@pytest.fixture
def edit(watch, page):
    def edit(*arguments):
        server = watch(*arguments, command="edit")
        page.goto(server.address)
        page.wait_for_selector(".canvas .node")
        return server

    return edit


@pytest.mark.parametrize("hands", [Mouse, Keyboard])
def test_a_companion_is_made_from_an_empty_file(edit, page, write, pardner, hands):
    file, hands = write("pal.yaml", ""), hands(page)
    edit(file, "--ticks", 3)
    hands.open_file()
    hands.choose("game", "towers")
    expect(page.locator(".panel.world")).to_be_visible()  # which moves the other panels
    hands.choose("include", "towers/opinions")
    hands.declare("learners", "habits")
    hands.open_nodes()
    hands.add("selector")
    hands.add("ask_learned_classifier: habits")
    hands.fill("if", "gold > reserve")
    hands.wrap("sequence")
    hands.fill("name", "leader")
    hands.add("perform")
    hands.select_root()
    for name, action, condition in [
        ("aggression", "build_tower", "leans(aggression, action) and can_afford.tower"),
        ("tactics", "repair_wall", "leans(tactics, together) and known(weakest.wall)"),
        ("accuracy", "mine", "opinion.accuracy > 0"),
        ("self-preservation", "heal", "opinion.self_preservation > 2 * me.health"),
    ]:
        hands.add(f"do: {action}")
        hands.fill("name", name)
        hands.fill("if", condition)
    hands.move_to_top("self-preservation", "leader")
    expect(page.locator(".faults .error")).to_contain_text("unknown name 'reserve'")
    hands.open_file()
    hands.declare("variables", "reserve")
    expect(page.locator(".news")).to_have_attribute("data-state", "done")
    hands.save()
    expect(page.locator("button.save")).to_have_text("Saved")

    branches = yaml.safe_load(file.read_bytes())["tree"]["selector"]
    names = ["self-preservation", "leader", "aggression", "tactics", "accuracy"]
    assert [each["name"] for each in branches] == names
    assert branches[1]["sequence"][0]["ask_learned_classifier"] == "habits"
    result = pardner("run", file, "--seconds", 35, "--json").json
    assert result["companions"][0]["actions"] and not result["faults"]
    page.goto("about:blank")


TREE = """
    variables: {count: 0}
    subtrees:
      pause: {params: {seconds: 1}, tree: {wait: seconds}}
    tree:
      sequence:
        - set: {count: count + 1}
        # Long enough.
        - {subtree: pause, with: {seconds: count * 2}, name: <b id=x>}
        - say: hello
"""


def test_typing_goes_on_while_the_panels_make_room_for_a_world(edit, page, write):
    file = write("pal.yaml", "tree: {wait: 1}\n")
    edit(file, "--ticks", 3)
    Keyboard(page).open_file()
    field = page.locator("textarea[aria-label='include']")
    field.focus()
    page.keyboard.insert_text("towers/opi")
    write("pal.yaml", "game: towers\ntree: {wait: 1}\n")
    expect(page.locator(".panel.world")).to_be_visible()
    page.keyboard.insert_text("nions")
    expect(field).to_have_value("towers/opinions")
    expect(field).to_have_attribute("data-is-changed", "")


def test_keys_that_follow_enter_at_once_reach_the_form(edit, page, write):
    edit(write("pal.yaml", TREE))
    Mouse(page).click(".canvas .node:has-text('say')")
    focused = page.evaluate(
        """() => {
          const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
          document.activeElement.dispatchEvent(enter);
          return document.activeElement.ariaLabel;
        }"""
    )
    assert focused == "name"
    page.goto("about:blank")


def test_the_tree_the_form_the_text_and_the_disk_follow_each_other(edit, page, write):
    file, keys = write("pal.yaml", TREE), Keyboard(page)
    original, server = file.read_text(), edit(file)
    text, news = page.locator(".sheet textarea"), page.locator(".news")
    expect(news).to_contain_text("Run 1")

    page.locator(".canvas .node", has_text="<b id=x>").click()
    keys.press("i")
    expect(page.locator(".now:visible")).to_have_text(re.compile(r"^2"))
    keys.press("Enter", "Tab")
    page.keyboard.insert_text("cou")
    expect(page.locator(".node-form .problem")).to_contain_text("unknown name 'cou'")
    keys.press("Tab")
    expect(page.locator(".now:visible")).to_have_text("1")
    keys.press("Escape", "Backspace", "Shift+ArrowDown")
    expect(text).to_have_value(re.compile(r"hello\n    # Long enough.\n    - \{subtree"))
    expect(page.locator(".difference")).to_contain_text("First difference")

    moved = text.input_value()
    text.fill(moved.replace("say: hello", "sya: hello"))
    expect(page.locator(".node[data-fault=error]")).to_contain_text("sya")
    keys.press("Control+z")
    expect(text).to_have_value(moved)

    server.stop()
    edit(file)
    expect(text).to_have_value(moved)
    file.write_text(original.replace("count: 0", "count: 5"))
    expect(text).to_have_value(moved.replace("count: 0", "count: 5"))
    keys.save()
    assert file.read_text() == moved.replace("count: 0", "count: 5")
    assert page.locator("#x").count() == 0
    page.goto("about:blank")


def test_a_nodes_line_in_why_leads_to_the_editors_yaml(edit, page, write):
    edit(write("pal.yaml", "tree: {sequence: [{name: rest, wait: 9}]}"), "--ticks", 3)
    mouse = Mouse(page)
    expect(page.locator(".news")).to_have_attribute("data-state", "done")
    mouse.click(mouse.node("rest"))
    for tab in ("Log", "Why"):
        mouse.click(f"[role=tab]:text-is('{tab}')")
    mouse.click(".card .when")
    expect(page.locator(".sheet textarea")).to_be_visible()
