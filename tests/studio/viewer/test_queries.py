import json

from playwright.sync_api import expect

from pardner import Place
from pardner.engine.trace import Trace
from pardner.studio.why import Story

TREE = """
    variables: {spot: {type: place}, prey: {type: place}}
    orders: {hold: {}}
    learners: {spots: {placer: auto}}
    tree:
      sequence:
        - name: damp ground
          find: spot
          among: around(well, 6)
          where: can(sow, it) and it.y > 4
          score: 7 * tile(it).damp - abs(it.y - gold) / 3 + it.x * it.y / 50
        - {name: old idea, enabled: false, wait: 9}
        - {find: prey, among: "line(me, well)", score: (it.x + 1) * (gold - it.y)}
        - {find: prey, among: "ring(well, 2, 3)", where: it.x > 7}
        - {find: prey, among: foes, score: it.health}
        - {do: sow, at: spot}
    background:
      - sequence:
          - propose: sow
          - {pick_location: spots, near: [4, 3], within: 4, where: it.y > 1 and it.likeness > 0.2}
          - wait: 1
"""
VERDICTS = """async (places) => {
    const { store } = await import("viewer/main.js");
    const { verdict } = await import("viewer/queries.js");
    const { queries } = store.agent;
    return JSON.stringify(queries.map((query) => places.map((at) => verdict(queries, query, at))));
}"""


def recorded(farm):
    run = farm(TREE)
    run.hand.blocked.add(Place(8, 8))
    run.hand.facts.foes = [farm.Foe(Place(x, 0.5), health=x / 9) for x in range(5)]
    run.party.order("hold")
    for x in range(6):
        run.show("sow", Place(x, 3))
    for gold in (6, 9, 5):
        run.hand.facts.gold = gold
        run.tick(18)
    run.party.close()
    return run.path


def test_the_page_and_the_terminal_give_every_place_the_same_verdict(view, farm):
    path = recorded(farm)
    places = [(x, y) for x in range(10) for y in (0.5, *range(10))]
    answers = json.loads(view(path).evaluate(VERDICTS, places))
    with Trace(path) as trace:
        queries = Story(trace).agents["Ada"].slots.queries
    assert any(query.mapped is not query for query in queries)
    fields = ("kind", "title", "text", "depth", "tick")
    for query, answer in zip(queries, answers, strict=True):
        for place, lines in zip(places, answer, strict=True):
            assert lines == [{k: getattr(line, k) for k in fields} for line in query.verdict(place)]


def test_a_click_on_a_tile_says_why_it_lost_and_a_link_keeps_it(view, farm):
    page = view(recorded(farm), "tick=1")
    expect(page.locator(".heat-key")).to_contain_text("removed")
    box = page.locator(".world canvas").bounding_box()
    tile = min(box["width"] / 10, box["height"] / 10.8)
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(middle[0] + 3.5 * tile, middle[1] + 3.5 * tile)
    expect(page.locator(".verdict")).to_contain_text("'can(sow, it)' removed it.")
    page.wait_for_url("**at=8%2C8*")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("(8, 8) in 'damp ground'")
    page.keyboard.press("Escape")
    expect(page.locator(".verdict")).to_be_hidden()


def test_a_node_that_is_off_is_grey_and_not_counted_as_missed(view, farm):
    page = view(recorded(farm), "tick=1")
    expect(page.locator(".line.order")).to_contain_text("hold")
    off = page.locator('.node[data-status="off"]')
    off.click()
    expect(page.locator(".line.headline")).to_have_text("'old idea' is switched off.")
    page.keyboard.press("y")
    expect(page.locator(".unreached")).to_have_text("Every line was reached")
    expect(page.locator(".row.off")).to_contain_text("switched off")
