"""A state machine in the viewer."""

from playwright.sync_api import expect

TREE = """
tree:
  selector:
    - check: time < 0
    - states:
        - {name: calm, wait: 9, to: [{state: alert, if: time > 1}]}
        - {name: alert, wait: 9, to: [{state: calm, for: 5s}, {state: alert, if: time < 0}]}
"""


def test_transitions_are_drawn_and_the_timeline_has_the_state(record, view):
    page = view(record(TREE), "tick=20")
    expect(page.locator(".transition")).to_have_count(3)
    expect(page.locator(".transition.open title").first).to_contain_text("alert → calm")
    expect(page.locator(".names")).to_contain_text("Ada's state")
