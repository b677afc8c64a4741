"""Links, the browser's history, the keyboard, and windows of different sizes."""

import re

import pytest
from playwright.sync_api import expect

from pardner import Place

LONG = " and ".join(f"time + {number} < 0" for number in range(100, 112))
# How far each node reaches past the tree pane's sides, at the worst of many ticks.
CLIPPED = """async () => {
    const { store } = await import("viewer/main.js");
    const stage = document.querySelector(".trees .stage").getBoundingClientRect();
    let most = 0;
    for (let tick = 0; tick < store.run.ticks; tick += 30) {
        await new Promise((drawn) => store.set({ tick }, drawn));
        for (const node of document.querySelectorAll(".node")) {
            const { left, right } = node.getBoundingClientRect();
            most = Math.max(most, stage.left - left, right - stage.right);
        }
    }
    return most;
}"""
COUNTERPARTS = """async (trees) => {
    const { counterparts } = await import("viewer/counterparts.js");
    const { linkTree } = await import("viewer/data.js");
    trees.forEach(linkTree);
    return Object.fromEntries(counterparts(...trees));
}"""


def expect_tick(page, tick):
    expect(page.locator("body")).to_have_attribute("data-tick", str(tick))


@pytest.fixture
def lesson(view, farm):
    """Two companions who act, on tick 50, on demonstrations from ticks 20 and 40."""
    refusals = "{check: time < 0}, " * 30
    run = farm(
        f"""
        learners: {{combos: {{ngram: 2}}}}
        tree:
          selector: [{refusals}{{sequence: [{{ngram_shortcut: combos, after: player}}, perform]}}]
        """,
        companions=2,
    )
    for action in ["sow", "water", "sow", "water", "sow"]:
        run.tick(10)
        run.show(action, Place(2, 2))
    run.tick(2000)
    run.party.close()
    return view(run.path, "tick=50")


def test_back_returns_to_the_tick_and_the_scroll_even_during_playback(lesson):
    page, why = lesson, lesson.locator(".why")
    why.evaluate("(pane) => (pane.scrollTop = 60)")
    page.locator(".line.demonstration").first.click()
    expect_tick(page, 40)
    page.keyboard.press("Space")
    expect(page.locator(".main .pause")).to_be_visible()
    page.go_back()
    expect(page.locator(".main .play")).to_be_visible()
    expect_tick(page, 50)
    expect(why).to_have_js_property("scrollTop", 60)


def test_the_address_keeps_up_with_playback_and_a_pasted_link_wins(lesson):
    page = lesson
    page.get_by_label("Speed").select_option("4")
    page.keyboard.press("Space")
    expect(page).to_have_url(re.compile(r"#tick=\d{3}&"))
    expect(page.locator(".main .pause")).to_be_visible()
    page.goto(f"{page.url.partition('#')[0]}#tick=7&agent=Bo")
    expect(page.locator(".main .play")).to_be_visible()
    expect_tick(page, 7)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator(".notice")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith("page.html#tick=7&agent=Bo")


def test_a_wrong_link_says_what_is_wrong(view, record):
    page = view(record("tree: {wait: 1}", "--ticks", 50))
    for address, complaint in [
        ("tick=5000", "there is no tick 5,000, as the last is 49"),
        ("tick=1x", "'1x' is not a tick"),
        ("agent=Zed", "no companion is called 'Zed'"),
        ("node=tree/gone", "has no node 'tree/gone'"),
        ("tab=log", "there is no tab 'log'"),
        ("tik=3", "'tik' is none of"),
    ]:
        page.evaluate("(address) => (location.hash = address)", address)
        expect(page.locator(".notice")).to_contain_text(complaint)
    page.evaluate("location.hash = 'tick=0&node=tree'")
    expect(page.locator(".notice")).to_be_empty()


def test_the_keyboard_moves_in_the_pane_that_has_it(lesson):
    page = lesson
    for key in ("Tab", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".why .line:focus")).to_have_count(1)
    expect(page.locator(".top [aria-pressed=true]")).to_have_text("Ada")
    for key in ("d", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect_tick(page, 20)
    page.keyboard.press("y")
    expect(page.locator(".source")).to_be_visible()
    for key in ("1", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".source")).not_to_have_js_property("scrollLeft", 0)
    for key in ("Escape", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect_tick(page, 21)
    expect(page.locator(".top [aria-pressed=true]")).to_have_text("Bo")


def test_long_conditions_are_whole_and_escape_puts_out_the_matches(view, record, pardner):
    trace = record(
        f"tree: {{selector: [{{check: {LONG}}}, {{if: {LONG}, sequence: [{{wait: 1}}]}}]}}"
    )
    page = view(trace)
    for position in (1, 2):
        assert LONG in " ".join(
            page.locator(".node").nth(position).locator("text").all_text_contents()
        )
    assert f"check: {LONG}" in pardner("why", trace).out
    page.keyboard.press("/")
    expect(page.get_by_label("Find a node")).to_be_focused()
    page.keyboard.type("111")
    expect(page.locator(".node.match")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator(".node.match")).to_have_count(0)
    expect(page.locator(".card h2")).to_have_text(f"check: {LONG}")


def test_turrets_tree_fits_a_laptop_and_the_page_a_narrow_window(view, record):
    page = view(record("turret", "--seconds", 35))
    assert page.evaluate(CLIPPED) == 0
    for width in (800, 400):
        page.set_viewport_size({"width": width, "height": 700})
        expect(page.locator("html")).to_have_js_property("scrollWidth", width)
        for part in (".trees", ".reasons", ".world", ".state", ".track"):
            box = page.locator(part).bounding_box()
            assert box["width"] > 250 and box["x"] + box["width"] <= width


def test_a_node_is_known_again_after_an_edit(view, record, tree):
    page = view(record("tree: {wait: 1}"))
    rest, work = (
        "{sequence: [{wait: 1}, {say: z}]}",
        "{name: work, sequence: [{wait: 1}, {say: a}]}",
    )
    old = tree(f"tree: {{selector: [{rest}, {work}]}}").outline()
    for branches, was, now in [
        ([rest, work.replace("work", "toil")], "work/wait: 1", "toil/wait: 1"),
        ([rest, work.replace("1", "2")], "work/wait: 1", "work/wait: 2"),
        ([rest, work.replace("wait: 1", "say: b")], "work/wait: 1", "work/say: b"),
        ([rest, work.replace("work", "toil").replace("1", "2")], "work", "toil"),
        ([work, rest], "sequence/wait: 1", "sequence/wait: 1"),
        (["{sequence: [{wait: 1}]}", rest, work], "sequence/wait: 1", "sequence#2/wait: 1"),
        ([rest.replace("{say: z}", work)], "work/say: a", "sequence/work/say: a"),
        (
            [rest, work.replace("{wait: 1}", "{random: [{wait: 1}]}")],
            "work/wait: 1",
            "work/random/wait: 1",
        ),
        ([rest, work.replace("{wait: 1}, ", "")], "work/wait: 1", None),
    ]:
        new = tree(f"tree: {{selector: [{', '.join(branches)}]}}").outline()
        paths = page.evaluate(COUNTERPARTS, [{"nodes": old}, {"nodes": new}])
        assert paths.get(f"tree/{was}") == (now and f"tree/{now}"), branches
