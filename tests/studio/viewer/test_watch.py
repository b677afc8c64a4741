import http.client
import json
import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pardner.studio.watch import Bulletin, serving
from pardner.studio.watch.news import score_news

TREE = """
    game: towers
    include: [part.yaml]
    tree: {subtree: work}
"""


@pytest.fixture
def watch():
    """Starts the real command. Gives its address, and a function that waits for its next news."""
    started = []

    def watch(*arguments):
        command = [sys.executable, "-m", "pardner", "watch", "--no-browser", "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([*command, *map(str, arguments)], text=True, **pipes)
        started.append(process)
        address = re.search(r"http://\S+", process.stderr.readline())[0]
        return address, lambda: json.loads(process.stdout.readline())

    yield watch
    for process in started:
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=30)[1]


def test_the_page_follows_saves(watch, write, page):
    def save(node):
        write("part.yaml", f"subtrees: {{work: {{tree: {node}}}}}")

    address, _ = watch(write("pal.yaml", TREE), "--seconds", 30)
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
    difference = page.locator(".difference")
    expect(difference).to_contain_text("(before: starts move")
    difference.click()
    tick = re.search(r"tick (\d+)", difference.text_content())[1]
    expect(page.locator("body")).to_have_attribute("data-tick", tick)
    page.goto("about:blank")


def test_a_save_by_renaming_is_seen_and_equal_runs_are_called_equal(watch, write):
    tree = write("pal.yaml", "tree: {say: hi}")
    _, next_news = watch(tree)
    assert next_news()["run"] == 1
    write("pal.tmp", "tree: {say: hi}  # the same").replace(tree)
    news = next_news()
    assert (news["run"], news["difference"]["tick"]) == (2, None)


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
        assert status("/") == status("/news") == status("/", f"localhost:{own.port}") == 200
        assert status("/", "other.invalid") == status("/news", "localhost.invalid") == 400
        assert status("/pal.yaml") == status("/../pyproject.toml") == 404
        assert status("/", method="POST") == 405


def test_what_no_save_can_mend_ends_the_command(pardner, tmp_path):
    assert pardner("watch", tmp_path / "missing.yaml").code == 1
    assert "no level called" in pardner("watch", "towers", "--level", "nowhere").err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = pardner("watch", "towers/idle", "--port", taken.getsockname()[1])
    assert outcome.code == 2 and "can't be used" in outcome.err
