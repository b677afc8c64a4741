"""What the viewer answers to a click, and what it keeps when its run is replaced."""

import pytest
from playwright.sync_api import expect

from pardner import Place
from pardner.engine.trace import Trace
from pardner.studio.viewer import export
from pardner.studio.watch import Bulletin, News, serving

QUERY = """
    game: turret
    variables: {spot: {type: place}}
    tree:
      sequence:
        - {name: east, find: spot, among: "around(me, 30)", score: it.x + it.y / 100}
        - {name: south, find: spot, among: "around(me, 2)", score: it.y + it.x / 100}
        - wait: 99
"""
SPRITES = """async () => {
    const { Painter } = await import("viewer/world-painter.js");
    const { store } = await import("viewer/main.js");
    const { plate } = Painter.prototype, found = {};
    Painter.prototype.plate = function (name, x, y, ink) {
        found[name] = [x, y + this.size * 0.7];
        plate.call(this, name, x, y, ink);
    };
    await new Promise((resolve) => store.set({}, resolve));
    return found;
}"""


@pytest.fixture
def queried(view, record):
    flags = ("--seconds", 2, "--companions", 2, "--without", "learning")
    return view(record(QUERY, *flags), "tick=5")


def test_a_tile_where_a_companion_stands_is_answered_even_with_the_world_enlarged(queried):
    queried.locator(".world").get_by_label("Fill the window").click()
    queried.evaluate(SPRITES)
    x, y = queried.evaluate(SPRITES)["Bo"]
    queried.locator(".world canvas").click(position={"x": x, "y": y})
    expect(queried.locator(".world")).to_contain_text("It scored")
    expect(queried.locator(".top [aria-pressed=true]")).to_have_text("Ada")
    queried.keyboard.press("Escape")
    expect(queried.locator(".enlarged")).to_have_count(0)
    expect(queried.locator(".verdict")).to_contain_text("It scored")


def test_a_row_gives_its_own_querys_verdict_and_a_link_says_whom_it_serves(queried):
    queried.locator(".lines .line.choice").last.click()
    queried.mouse.move(0, 0)
    expect(queried.locator(".verdict")).to_contain_text("in 'south'")
    queried.context.grant_permissions(["clipboard-read", "clipboard-write"])
    queried.get_by_text("Copy link").click()
    expect(queried.locator(".notice")).to_contain_text("only on this computer")


def test_a_long_clock_keeps_clear_of_its_neighbour(view, record):
    page = view(record("tree: {wait: 999}", "--seconds", 620), "tick=6150")
    clock, label = (
        page.locator(f".transport {each}").bounding_box() for each in (".time span", "label")
    )
    assert label["x"] - clock["x"] - clock["width"] >= 8


@pytest.fixture
def live(page, farm):
    """Shows each run that it is given, as `watch` does after a save."""
    bulletin = Bulletin(lambda _: None)

    def live(text):
        run = farm(text)
        for number in range(60):
            is_wet = number * number % 7 < 2
            run.show("water" if is_wet else "sow", Place(number % 10, 2), raining=is_wet)
            run.tick()
        run.party.close()
        with Trace(run.path) as trace:
            bulletin.post(News(status=text[-20:]), export(trace, {}))
        if page.url == "about:blank":
            page.goto(f"{address}#tick=59")
        expect(page.locator(".news")).to_contain_text(text[-20:])

    with serving(bulletin, 0) as address:
        yield live
        page.goto("about:blank")


def test_an_open_rule_follows_the_playhead_and_outlasts_a_save(live, page):
    live("tree: {wait: 60}")
    page.get_by_role("tab", name="Habits").click()
    page.locator(".habit", has_text="raining").click()
    page.keyboard.press("Escape")
    page.locator(".habit", has_text="raining").click()
    page.get_by_label("Tick", exact=True).fill("0")
    page.keyboard.press("Enter")
    expect(page.locator(".habits")).not_to_contain_text("From 60")
    page.keyboard.press("End")
    live("tree: {wait: 61}")
    expect(page.locator(".habit[aria-expanded=true]")).to_contain_text("raining")


def test_the_line_in_view_and_the_way_back_outlast_a_save(live, page):
    def tree(name, above):
        comments = [f"# line {number}\n" for number in range(-above, 150)]
        return f"{''.join(comments)}tree: {{sequence: [say: hi, {{name: {name}, wait: 99}}]}}"

    live(tree("nap", 0))
    page.locator('.node[data-path$="/nap"]').click()
    page.get_by_text("Last change").click()
    page.keyboard.press("Escape")
    page.keyboard.press("y")
    line = page.locator(".source .row", has_text="# line 70")
    line.evaluate("(row) => (row.closest('.view').scrollTop = row.offsetTop - 100)")
    before = line.bounding_box()["y"]
    live(tree("doze", 30))
    expect(page.locator(".source")).to_contain_text("doze")
    assert line.bounding_box()["y"] == pytest.approx(before, abs=2)
    page.go_back()
    expect(page.locator(".card h2")).to_have_text("doze")
