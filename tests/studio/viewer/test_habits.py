from playwright.sync_api import expect

from pardner import Place


def test_a_rule_leads_to_its_demonstrations_and_goes_when_they_are_forgotten(view, farm):
    run = farm("tree: {wait: 60}")
    for number in range(60):
        is_wet = number * number % 7 < 2
        run.show("water" if is_wet else "sow", Place(number % 10, 2), raining=is_wet)
        run.tick()
    run.tick(10)
    run.party.forget(row.id for row in run.party.history if row.action == "water")
    run.tick(10)
    run.party.close()
    page = view(run.path, "tick=65")
    page.get_by_role("tab", name="Habits").click()
    expect(page.locator(".habits")).to_contain_text("From 60 demonstrations")
    rule = page.locator(".habit", has_text="raining")
    rule.click()
    ticks = [n for n in range(60) if (n * n % 7 < 2) == ("water" in rule.inner_text())]
    expect(page.locator(".taught .when")).to_have_count(len(ticks))
    page.locator(".taught .when").nth(2).click()
    expect(page.locator("body")).to_have_attribute("data-tick", str(ticks[2]))
    expect(rule).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("End")
    expect(page.locator(".habits")).to_contain_text("From 34 demonstrations")
    expect(page.locator(".habit")).to_have_text(["Sow34 of 34"])
