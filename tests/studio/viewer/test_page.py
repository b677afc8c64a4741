import json
import math
import re

import pytest
from playwright.sync_api import expect

from pardner import Place, Scene, Sprite
from pardner.engine.trace import Trace
from pardner.studio.why import Story

SENTRY = """
    variables: {laps: 0}
    tree:
      selector:
        - name: alarm
          sequence:
            - name: glimpse
              check: time == 43.7
            - wait: 2
        - name: patrol
          sequence:
            - wait: 5
            - set: {laps: laps + 1}
        - name: spare
          wait: 1
"""
EXPLAIN = """async (questions) => {
    const { store } = await import("viewer/main.js");
    const { explain } = await import("viewer/explain.js");
    const named = (name) => store.run.agents.find((agent) => agent.name === name);
    const answer = ([tick, agent, node]) => explain(store.run, named(agent), tick, node);
    return JSON.stringify(questions.map(answer));
}"""


def node(page, name):
    return page.locator(f'.node[data-path$="/{name}"]')


def expect_tick(page, tick):
    expect(page.locator("body")).to_have_attribute("data-tick", str(tick))


def without_blanks(line):
    return {key: value for key, value in line.items() if value not in (None, "")}


def assert_same_explanations(page, trace, every):
    with Trace(trace) as opened:
        story = Story(opened)
    questions = []
    for name, biography in story.agents.items():
        questions.append((0, name, None))
        for number, (ticks, pattern) in enumerate(biography.spans()):
            if number % every == 0:
                nodes = range(number // every % every, len(pattern.outline.nodes), every)
                questions += [(ticks[-1], name, each) for each in (None, *nodes)]
    answers = json.loads(page.evaluate(EXPLAIN, questions))
    for (tick, name, index), answer in zip(questions, answers, strict=True):
        lines = [line._asdict() for line in story.agents[name].lines(tick, index)]
        expected = json.loads(json.dumps(list(map(without_blanks, lines))))
        assert list(map(without_blanks, answer)) == expected, (tick, name, index)
    return len(questions)


def test_scrubbing_and_keys_move_through_the_run(view, record):
    page = view(record(SENTRY, "--seconds", 100))
    track = page.locator(".track").bounding_box()
    page.mouse.move(track["x"] + 10, track["y"] + 5)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * 0.4455, track["y"] + 5, steps=5)
    page.mouse.up()
    expect_tick(page, 445)
    expect(node(page, "alarm")).to_have_attribute("data-status", "running")
    expect(node(page, "glimpse")).to_have_attribute("data-status", "done")
    expect(page.locator(".why")).to_contain_text("time = 43.7")
    page.keyboard.press("p")
    expect_tick(page, 437)
    expect(node(page, "patrol")).to_have_attribute("data-status", "interrupted")
    expect(node(page, "spare")).to_have_attribute("data-status", "not reached")
    page.keyboard.press("Shift+ArrowRight")
    expect(page).to_have_url(re.compile("#tick=447&"))
    page.reload()
    expect_tick(page, 447)
    page.get_by_role("tab", name="Variables").click()
    expect(page.locator(".variable code")).to_have_text("8")
    page.keyboard.press("Space")
    expect(page.locator("body")).not_to_have_attribute("data-tick", "447")


def test_a_condition_that_held_for_one_tick_is_two_clicks_away(view, record):
    page = view(record(SENTRY, "--seconds", 600))
    node(page, "glimpse").click()
    page.get_by_role("button", name="Next change").click()
    expect_tick(page, 437)
    expect(page.locator(".headline")).to_have_text("'glimpse' succeeded.")
    expect(page.locator('.chip[data-status="success"]')).to_have_text("1 tick")


def test_a_condition_is_found_even_if_its_node_fails_anyway(view, record):
    page = view(record("tree: {selector: [{name: x, stub: failure, if: time == 4.2}, {wait: 1}]}"))
    node(page, "x").click()
    page.get_by_role("button", name="Next change").click()
    expect_tick(page, 42)


def test_a_node_says_why_it_did_not_run_as_the_terminal_does(view, record, pardner):
    trace = record(SENTRY)
    page = view(trace, "tick=12")
    node(page, "spare").click()
    [told] = pardner("why", trace, "--tick", 12, "--node", "spare", "--json").json
    words = [line.get("title", "") + line.get("text", "") for line in told["lines"]]
    assert "'patrol' comes before 'spare', and is running." in words
    expect(page.locator(".why .words")).to_have_text(words)
    page.get_by_role("tab", name="YAML").click()
    expect(page.locator(".row", has_text="name: spare")).to_contain_text("never reached")
    expect(page.locator(".row", has_text="wait: 5")).to_have_attribute("data-status", "running")
    expect(page.locator(".row", has_text="name: glimpse").locator(".coverage")).to_have_text("100")


@pytest.mark.parametrize(("game", "seconds"), [("towers", 150), ("turret", 30), ("caves", 40)])
def test_each_demo_game_is_drawn_and_explained(view, record, game, seconds):
    trace = record(game, "--seconds", seconds)
    page = view(trace, "tick=250")
    expect(page.locator(".world canvas")).to_have_attribute("data-tick", "250")
    colours = page.locator(".world canvas").evaluate("""(canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
    }""")
    assert colours > 200
    expect(page.locator(".opinion").first).to_be_visible()
    assert assert_same_explanations(page, trace, every=5) > 30


def test_a_demonstration_links_to_its_moment_and_back(view, farm):
    run = farm("""
        learners: {combos: {ngram: 2}}
        tree:
          sequence: [{ngram_shortcut: combos, after: player}, perform]
    """)
    for action in ["sow", "water", "sow", "water", "sow"]:
        run.tick(10)
        run.show(action, Place(2, 2))
    run.tick(2)
    run.party.close()
    page = view(run.path, "tick=50")
    expect(page.locator(".line.chosen")).to_have_text("water2 of 2")
    page.locator(".line.demonstration").first.click()
    expect_tick(page, 40)
    page.go_back()
    expect_tick(page, 50)


def test_the_page_follows_reloads_and_companions_who_come_and_go(view, farm, tree):
    run = farm("""
        tree:
          utility:
            - {score: time, parallel: [{do: rest}, {do: shout}]}
            - {score: 1, name: old, random: [{wait: 0.2}, {check: 1 / (gold - 100) > 0}], retry: 2}
        background: [{say: hi, cooldown: 1}]
    """)
    run.tick(20)
    run.join("Bo")
    run.party.reload(tree("tree: {selector: [{name: new, do: sow}]}", farm.game))
    run.tick(10)
    run.party.leave("Ada")
    run.tick(10)
    run.party.close()
    page = view(run.path, "tick=3")
    expect(node(page, "old")).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator(".headline")).to_have_text("Ada is not in the party.")
    page.keyboard.press("ArrowDown")
    expect(node(page, "new")).to_be_visible()
    assert assert_same_explanations(page, run.path, every=1) > 50


def test_a_large_tree_opens_folded_and_can_be_searched(view, record):
    def step(name):
        return {"name": name, "sequence": [{"check": f"time > {n + 99}"} for n in range(4)]}

    groups = [[step(f"step {a}-{b}") for b in range(10)] for a in range(10)]
    branches = [{"name": f"group {a}", "selector": steps} for a, steps in enumerate(groups)]
    page = view(record(json.dumps({"tree": {"selector": [*branches, {"wait": 1}]}})))
    assert page.locator(".node").count() < 30
    expect(page.locator(".world")).to_have_count(0)
    page.keyboard.press("/")
    expect(page.get_by_label("Find a node")).to_be_focused()
    page.keyboard.type("step 8-7")
    expect(node(page, "step 8-7")).to_be_in_viewport(ratio=1)
    assert node(page, "step 8-7").locator(".name").bounding_box()["height"] >= 11
    page.get_by_role("button", name="Unfold everything").click()
    expect(page.locator(".node")).to_have_count(512)
    node(page, "step 8-7").dblclick()
    expect(page.locator(".node")).to_have_count(508)


def test_users_text_stays_text_and_nothing_is_fetched(view, farm, page):
    name = "</script><b id=x>[red]$data<!--"
    run = farm(
        f"""
        variables: {{word: '{name}'}}
        tree:
          selector:
            - name: '{name}'
              note: '{name}'
              sequence: [{{say: '{name}'}}, {{do: name, with: {{word: word}}}}]
        """,
        companions=0,
    )
    run.join(name)
    run.tick(2)
    run.party.close()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.partition(":")[0]))
    view(run.path)
    expect(page.locator(".headline")).to_contain_text(f"{name} is doing name with word = {name}")
    page.locator(".node").nth(1).click()
    expect(page.locator(".card h2")).to_have_text(name)
    for tab, part in [("YAML", ".source"), ("Variables", ".variables"), ("Log", ".log")]:
        page.get_by_role("tab", name=tab).click()
        expect(page.locator(part)).to_contain_text(name)
    expect(page.locator("#x")).to_have_count(0)
    assert set(fetched) <= {"file", "data"}


def test_a_run_that_nobody_joined_still_opens(view, record):
    page = view(record("towers", "--companions", 0, "--ticks", 5))
    expect(page.locator(".why")).to_contain_text("No companion joined")
    for key in ("n", "]", "ArrowDown", "y", "End"):
        page.keyboard.press(key)
    expect_tick(page, 4)


def test_a_scene_with_numbers_that_json_lacks_is_still_drawn(farm, view):
    game = farm("tree: {wait: 1}")
    for x in (1, math.nan, math.inf):
        game.tick()
        game.party.show(Scene(sprites=[Sprite("a", "pal", x, 1)], stats={"gold": x}))
    game.party.close()
    view(game.path, "tick=2").wait_for_selector(".world canvas[data-tick='2']")
