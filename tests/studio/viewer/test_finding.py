"""Finding things in a run: what moved an opinion, an action, a line that never ran, a change."""

import re

from playwright.sync_api import expect

from pardner import Place

GLIMPSE = """
    tree:
      selector:
        - {name: alarm, if: time == 4.2, wait: 2}
        - {name: patrol, wait: 100}
"""


def expect_tick(page, tick):
    expect(page.locator("body")).to_have_attribute("data-tick", str(tick))


def test_every_change_of_an_opinion_in_a_tick_is_shown_and_logged(view, farm):
    run = farm("""
        opinions: {aim: {poles: [wild, true_shot]}}
        tree: {wait: 1}
    """)
    for _ in range(2):
        run.tick(10)
        run.party.teach("aim", "true_shot", 0.25)
        run.party.teach("aim", "wild", 0.25)
    run.tick(10)
    run.party.close()
    page = view(run.path)
    expect(page.locator(".causes")).to_have_text("as it started")
    for tick in (10, 20):
        page.get_by_label("Next change of aim").click()
        expect_tick(page, tick)
        expect(page.locator(".cause")).to_have_text(
            ["+0.250 taught: true_shot", "−0.250 taught: wild"]
        )
        expect(page.locator(".before")).to_have_text("was 1.000")
    page.get_by_label("Previous change of aim").click()
    expect_tick(page, 10)
    page.get_by_role("tab", name="Log").click()
    page.get_by_label("Kind of entry").select_option("Opinions")
    expect(page.locator(".entry")).to_have_count(4)
    expect(page.locator(".entry").nth(1)).to_contain_text(
        "aim goes from 1.25 to 1.00: taught: wild"
    )


def test_one_action_among_hundreds_is_found_in_the_log_and_on_the_timeline(view, farm):
    run = farm("""
        tree:
          selector:
            - {do: shout, if: time == 80}
            - {wait: 1}
    """)
    for _ in range(200):
        run.tick(5)
        run.show("sow", Place(2, 2))
    run.party.close()
    page = view(run.path)
    track = page.locator(".track").bounding_box()
    lane = page.locator(".names button").bounding_box()
    page.mouse.move(track["x"] + track["width"] * 0.8, lane["y"] + lane["height"] - 3)
    expect(page.locator(".tip")).to_contain_text("Ada starts shout")
    page.keyboard.press("l")
    expect(page.get_by_label("Search the Log")).to_be_focused()
    shown = page.locator(".entry").count()
    page.locator(".more").click()
    expect(page.locator(".entry")).to_have_count(shown + 80)
    page.get_by_label("Search the Log").fill("SHOUT ada")
    expect(page.locator(".filters output")).to_have_text("1 found")
    page.keyboard.press("Enter")
    expect_tick(page, 800)
    page.keyboard.press("Escape")
    expect(page.locator(".filters output")).to_be_empty()
    expect(page.locator(".entry.latest").last).to_be_in_viewport()


def test_the_lines_that_nobody_reached_are_marked_and_listed(view, farm):
    run = farm("""
        subtrees:
          spare:
            tree: {wait: 7}
          nap:
            tree: {wait: 8}
        tree:
          selector:
            - {if: time < 0, sequence: [{subtree: nap}]}
            - if: time < 1
              sequence:
                - wait: 5
            - selector: [{subtree: nap}, {wait: 9}]
              interrupts: false
    """)
    run.tick(20)
    run.join("Bo")
    run.tick(5)
    run.party.close()
    page = view(run.path, "tick=22&agent=Bo&tab=yaml")
    expect(page.locator(".trees .summary")).to_contain_text("Bo's ticks")
    for text, margin in [("wait: 5", "not by Bo"), ("spare", "never used"), ("wait: 8", "5")]:
        expect(page.locator(".row", has_text=text).locator(".coverage")).to_have_text(margin)
    expect(page.locator(".partly")).to_have_text(
        [re.compile("subtree: nap$"), re.compile("wait: 9$")]
    )
    page.get_by_text("3 lines that nobody reached").click()
    listed = page.locator(".unreached button")
    expect(listed).to_contain_text(["the unused subtree spare", "subtree: nap", "wait: 9"])
    listed.last.click()
    expect(page.locator(".card h2")).to_have_text("wait: 9")


def test_next_change_gives_its_reason_says_when_there_is_none_and_is_undone_by_back(view, record):
    page = view(record(GLIMPSE.replace("if:", "while: time < 5, if:")), "tick=3&node=tree/patrol")
    page.get_by_role("button", name="Next change").click()
    expect_tick(page, 42)
    expect(page.locator(".change")).to_have_text(
        "It was running for 42 ticks, and now is interrupted."
    )
    expect(page.locator(".reason")).to_have_text("'if: time == 4.2' turned true, with time = 4.2.")
    page.go_back()
    expect_tick(page, 3)
    page.keyboard.press("End")
    page.keyboard.press("]")
    expect(page.locator(".notice")).to_contain_text("There is no change of 'patrol' after")


def test_a_demonstration_from_before_the_companion_joined_says_what_the_player_did(view, farm):
    run = farm("tree: {wait: 1}", companions=0)
    run.tick(5)
    run.show("sow", Place(2, 2))
    run.tick(5)
    run.join("Ada")
    run.tick(5)
    run.party.close()
    page = view(run.path, "tick=5")
    words = ["The player starts sow at (2, 2).", "Ada has not joined yet.", "Ada joins on tick 10."]
    expect(page.locator(".why .words")).to_have_text(words)
    page.locator(".why .when").click()
    expect_tick(page, 10)
