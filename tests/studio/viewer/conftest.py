import os
import shutil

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


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        reason = f"no browser found: none of {', '.join(BROWSERS)} is on PATH"
        (pytest.fail if os.environ.get("PARDNER_REQUIRE_BROWSER") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A laptop's window. The test fails if anything goes wrong in its console."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield page
    page.close()
    assert errors == []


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
