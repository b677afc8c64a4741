import http.client
import os
import re
import socket
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pardner.studio.watch import Bulletin, serving
from pardner.studio.watch.news import score_news
from pardner.studio.watch.saves import Saves

TREE = """
    game: towers
    include: [part.yaml]
    tree: {subtree: work}
"""


def test_the_page_follows_saves(watch, write, page):
    def save(node):
        write("part.yaml", f"subtrees: {{work: {{tree: {node}}}}}")

    address = watch(write("pal.yaml", TREE), "--seconds", 30, "--without", "learning").address
    page.goto(f"{address}#tick=250")
    news = page.locator(".news")
    expect(news).to_contain_text("part.yaml")
    save("{do: move, at: 'place(20, 6)'}")
    expect(page.locator(".headline")).to_contain_text("move at (20, 6)")

    save("{do: mien, name: <b id=x>}")
    expect(news).to_contain_text("did you mean 'mine'")
    expect(news).to_contain_text("<b id=x>")
    expect(page.locator(".headline")).to_contain_text("move at (20, 6)")

    save("{wait: 99}")
    expect(page.locator(".headline")).to_contain_text("is running 'wait: 99'")
    expect(page.locator("body")).to_have_attribute("data-tick", "250")
    expect(news).to_contain_text("Score")
    expect(page.locator(".top")).to_contain_text("without learning")
    difference = page.locator(".difference")
    expect(difference).to_contain_text("(before: starts move")
    difference.click()
    tick = re.search(r"tick (\d+)", difference.text_content())[1]
    expect(page.locator("body")).to_have_attribute("data-tick", tick)
    page.goto("about:blank")


def test_the_first_difference_can_be_seen_while_the_match_goes_on(watch, write, page, tmp_path):
    plugin = """
        import os, time
        from py_trees.behaviour import Behaviour
        from py_trees.common import Status
        from pardner import Plugin

        class Stall(Behaviour):
            "Holds the match up for as long as a file is there."

            def update(self):
                while os.path.exists(__file__ + ".hold"):
                    time.sleep(0.05)
                return Status.RUNNING

        PLUGIN = Plugin(leaves=[Stall])
    """
    tree = "tree: {sequence: [wait: 1, say: WORD, wait: 5, stall]}"
    file = write("pal.yaml", tree.replace("WORD", "one"))
    page.goto(watch(file, "--seconds", 9, "--plugin", write("stall.py", plugin)).address)
    expect(page.locator(".news")).to_contain_text("Run 1")
    hold = write("stall.py.hold", "")
    write("pal.yaml", tree.replace("WORD", "two"))
    page.locator(".difference", has_text="says 'two'").click()
    expect(page.locator(".why")).to_contain_text("say: two")
    expect(page.locator(".news")).to_have_attribute("data-state", "running")
    hold.unlink()
    expect(page.locator(".news")).to_contain_text("Run 2")
    expect(page.locator(".transport")).to_contain_text("of 90")
    expect(page.locator("body")).to_have_attribute("data-tick", "10")
    page.goto("about:blank")


def test_a_save_by_renaming_is_seen_and_equal_runs_are_called_equal(watch, write):
    tree = write("pal.yaml", "tree: {say: hi}")
    next_news = watch(tree).next_news
    assert next_news()["run"] == 1
    write("pal.tmp", "tree: {say: hi}  # the same").replace(tree)
    news = next_news()
    assert (news["run"], news["difference"]["tick"]) == (2, None)


def test_runs_that_nobody_joined_are_not_called_equal(watch, write):
    tree = write("pal.yaml", "{game: towers, tree: {do: mine}}")
    watcher = watch(tree, "--seconds", 2)
    assert watcher.next_news()["status"].endswith("No companion joined.")
    write("pal.yaml", "{game: towers, tree: {wait: 1}}")
    assert watcher.next_news()["difference"]["text"] == "No decisions to compare."


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_save_that_is_undone_during_a_run_leads_to_another(write, is_noticed):
    file, saves = write("pal.yaml", "A"), Saves()
    os.utime(file, (0, 0))
    saves.follow([file])
    write("pal.yaml", "B")
    assert not is_noticed or saves.have_happened
    write("pal.yaml", "A")
    waiting = threading.Thread(target=saves.wait, daemon=True)
    waiting.start()
    waiting.join(10)
    assert not waiting.is_alive() and not saves.have_happened


def test_the_page_outlasts_a_failed_request_and_a_restart(watch, write, page):
    tree = write("pal.yaml", "tree: {name: first, wait: 99}")
    watcher, news = watch(tree), page.locator(".news")
    page.goto(f"{watcher.address}#tick=25")
    expect(page.locator(".headline")).to_contain_text("first")
    page.route("**/news", lambda route: route.abort())
    expect(news).to_contain_text("not answering")
    page.unroute("**/news")
    expect(news).to_contain_text("Run 1")

    watcher.stop()
    expect(news).to_contain_text("not answering")
    write("pal.yaml", "tree: {name: second, wait: 99}")
    assert watch(tree).address == watcher.address
    expect(page.locator(".headline")).to_contain_text("second")
    expect(news).to_contain_text("Run 1")
    expect(page.locator("body")).to_have_attribute("data-tick", "25")


def test_a_save_leaves_the_page_as_it_was(watch, write, page):
    def save(name, seconds):
        steps = f"[{{wait: 50}}, {{name: {name}, wait: {seconds}}}]"
        branch = f"{{name: {name}s, sequence: [{{check: time < 0}}, {{wait: 3}}]}}"
        return write("pal.yaml", f"tree: {{selector: [{branch}, {{sequence: {steps}}}]}}")

    def looks():
        return {
            "tab": page.locator(".state [aria-selected=true]").text_content(),
            "search": page.get_by_label("Search the Log").input_value(),
            "zoom": page.locator(".diagram > g").get_attribute("transform"),
            "folds": page.locator(".handle.folded").count(),
            "speed": page.get_by_label("Speed").input_value(),
            "divider": page.locator(".divider").bounding_box()["x"],
            "playhead": page.locator(".playhead").bounding_box()["x"],
        }

    page.goto(f"{watch(save('nap', 1), '--seconds', 900).address}#tick=200")
    page.locator('.node[data-path$="/nap"]').click()
    page.locator('.node[data-path$="/naps"] .handle').click()
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.keyboard.press("+")
    page.get_by_role("tab", name="Log").click()
    page.get_by_label("Search the Log").fill("joins")
    page.get_by_label("Speed").select_option("0.25")
    page.locator(".divider").drag_to(page.locator(".trees .key"))
    expect(page.locator(".names")).to_contain_text("Found")
    before = looks()
    save("doze", 1)
    expect(page.locator(".card h2")).to_have_text("doze")
    assert looks() == before and before["folds"] == 1

    page.get_by_label("Play or pause").click()
    expect(page.locator("body")).not_to_have_attribute("data-tick", "200")
    save("doze", 2)
    expect(page.locator(".card code")).to_have_text("wait: 2")
    tick = page.locator("body").get_attribute("data-tick")
    assert int(tick) > 200
    expect(page.locator("body")).not_to_have_attribute("data-tick", tick)

    write("pal.yaml", "tree: {say: hi}")
    expect(page.locator(".notice")).to_have_text("'doze' is no longer in the tree.")


@pytest.mark.parametrize(
    ("was", "now", "trend", "text"),
    [
        (10, 12.5, "up", "Score 10 → 12.5 (+2.5)."),
        (10, 7, "down", "Score 10 → 7 (-3)."),
        (7, 7, "level", "Score 7, as before."),
        (None, 7, "level", "Score 7."),
    ],
)
def test_the_score_is_set_beside_the_last(was, now, trend, text):
    assert score_news(was, now) == {"was": was, "now": now, "trend": trend, "text": text}


def test_the_server_gives_only_the_page_and_its_news_to_its_own_host():
    with serving(Bulletin(print), 0) as address:
        own = urlsplit(address)

        def status(path, host=own.netloc, method="GET"):
            connection = http.client.HTTPConnection(own.hostname, own.port)
            connection.request(method, path, headers={"Host": host})
            with connection.getresponse() as response:
                connection.close()
                return response.status

        assert own.hostname == "127.0.0.1"
        assert status("/") == status("/news") == status("/run") == 200
        assert status("/", f"localhost:{own.port}") == 200
        assert status("/", "other.invalid") == status("/run", "localhost.invalid") == 400
        assert status("/pal.yaml") == status("/../pyproject.toml") == 404
        assert status("/", method="POST") == 403


def test_what_no_save_can_mend_ends_the_command(pardner, tmp_path):
    assert pardner("watch", tmp_path / "missing.yaml").code == 1
    assert "no level called" in pardner("watch", "towers", "--level", "nowhere").err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = pardner("watch", "towers/idle", "--port", taken.getsockname()[1])
    assert outcome.code == 2 and "can't be used" in outcome.err
