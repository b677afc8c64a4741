import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def find_browser():
    def find_browser(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            reason = f"no browser found: none of {', '.join(names)} is on PATH"
            (pytest.fail if os.environ.get("PARDNER_REQUIRE_BROWSER") else pytest.skip)(reason)
        return path

    return find_browser


@pytest.fixture(scope="module")
def browser(find_browser):
    path = find_browser(*BROWSERS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A laptop's window. The test fails if anything goes wrong in its console."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield page
    page.close()
    # The browser logs each request to a server that a test has stopped.
    assert [each for each in errors if "net::ERR_" not in each] == []


@pytest.fixture
def view(page, pardner, tmp_path):
    """Opens a trace's page from a file, and waits for its first frame."""

    def view(trace, address=""):
        file = tmp_path / "page.html"
        outcome = pardner("view", trace, "--out", file)
        assert outcome.code == 0, outcome.err
        page.goto(f"{file.as_uri()}#{address}")
        page.wait_for_selector("body[data-tick]")
        return page

    return view


@pytest.fixture
def record(pardner, write, tmp_path):
    """Runs a shipped tree, or one given as text, and gives its trace."""

    def record(tree, *flags):
        trace = tmp_path / "run.trace"
        tree = write("tree.yaml", tree) if ":" in tree else tree
        outcome = pardner("run", tree, "--trace", trace, *flags)
        assert outcome.code == 0, outcome.err
        return trace

    return record


class Watcher:
    """The real `pardner watch` or `pardner edit`, in a process of its own."""

    def __init__(self, *arguments, command="watch"):
        command = [sys.executable, "-m", "pardner", command, "--no-browser", "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen([*command, *map(str, arguments)], text=True, **pipes)
        self.address = re.search(r"http://\S+", self.process.stderr.readline())[0]

    def next_news(self):
        return json.loads(self.process.stdout.readline())

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            assert "Traceback" not in self.process.communicate(timeout=30)[1]


@pytest.fixture
def watch():
    started = []

    def watch(*arguments, **options):
        started.append(Watcher(*arguments, **options))
        return started[-1]

    yield watch
    for each in started:
        each.stop()
