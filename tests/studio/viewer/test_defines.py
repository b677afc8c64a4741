from playwright.sync_api import expect

TREE = """
    define:
      low(x): x < 0.4
      early: low(time) or time > 9
    tree:
      selector:
        - {name: rush, if: early, wait: 0.1}
        - {wait: 0.1}
"""


def test_a_click_opens_a_define_and_it_stays_open_as_time_moves(record, view):
    page = view(record(TREE), "tick=20")
    defines = page.locator(".why .line.define")
    expect(page.locator(".why")).to_contain_text("early = false")
    expect(defines).to_have_count(0)
    page.get_by_title("What early means").click()
    expect(defines).to_contain_text(["early: low(time) or time > 9, with time = "])
    page.get_by_title("What low means").click()
    page.keyboard.press("ArrowRight")
    page.wait_for_selector("body[data-tick='21']")
    expect(defines).to_contain_text(["early:", "low(x): x < 0.4, with x = "])
    page.get_by_title("What early means").click()
    expect(defines).to_have_count(0)
