"""The pages' main paths in the system's own Firefox, which Playwright can't drive."""

import json
import subprocess
import time

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

PATIENCE = 60
# Any free port, and no word to the outside.
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.startup.page": 0,
}
NOTE_ERRORS = """
    document.body.dataset.errors = "";
    addEventListener("error", (event) => (document.body.dataset.errors += event.message));
"""
COUNT_COLOURS = """
    const canvas = document.querySelector(".world canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
"""


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.navigate(address)
        self.expect("body[data-tick]")
        self.run(NOTE_ERRORS)

    def run(self, script):
        return self.driver.execute_script(script, sandbox=None)

    def until(self, condition, message=""):
        passing = (NoSuchElementException, StaleElementException)
        wait = Wait(self.driver, PATIENCE, ignored_exceptions=passing)
        return wait.until(lambda _: condition(), message=message)

    def expect(self, selector, text=""):
        def find():
            found = self.driver.find_element(By.CSS_SELECTOR, selector)
            return text in found.get_property("textContent") and found

        return self.until(find, f"no {selector} with {text!r}")

    def expect_tick(self, tick):
        self.expect(f'body[data-tick="{tick}"][data-errors=""]')

    def press(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()


@pytest.fixture(scope="module")
def firefox(find_browser, tmp_path_factory):
    path, profile = find_browser("firefox-esr", "firefox"), tmp_path_factory.mktemp("firefox")
    lines = (f'user_pref("{key}", {json.dumps(value)});' for key, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + 2 * PATIENCE
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "it did not start"
                time.sleep(0.1)
            driver = Marionette(port=int(port.read_text()))
            driver.start_session()
            driver.set_window_rect(width=1366, height=768)
            yield Tab(driver)
            driver.delete_session()
        finally:
            process.terminate()


def test_a_run_is_drawn_explained_searched_and_played(firefox, pardner, record, tmp_path):
    trace, file = record("turret", "--seconds", 20), tmp_path / "page.html"
    pardner("view", trace, "--out", file)
    firefox.open(f"{file.as_uri()}#tick=250")
    firefox.expect(".headline", pardner("why", trace, "--tick", 250, "--json").json[0]["headline"])
    firefox.until(lambda: firefox.run(COUNT_COLOURS) > 200, "the world has no art")
    firefox.expect(".opinion .causes")

    firefox.expect(".line.chain").click()
    firefox.expect(".card h2")
    firefox.press("[")
    firefox.expect(".line.change")
    firefox.run("history.back()")
    firefox.expect_tick(250)

    firefox.press("y")
    firefox.expect(".source:not([hidden]) .row.selected")
    firefox.press("l")
    firefox.expect(".filters input:focus").send_keys("ada joins")
    firefox.expect(".filters output", "1 found")
    firefox.press(Keys.ESCAPE + Keys.HOME + Keys.ARROW_RIGHT)
    firefox.expect_tick(1)
    firefox.press(" ")
    firefox.until(lambda: "#tick=1&" not in firefox.driver.get_url())
    firefox.expect(".main .pause")
    firefox.run("location.hash = 'tick=7&agent=Zed'")
    firefox.expect(".notice", "no companion is called 'Zed'")
    firefox.expect_tick(7)


def test_the_live_page_follows_a_save_and_a_restart(firefox, watch, write):
    tree = write("pal.yaml", "tree: {selector: [{name: first, wait: 99}]}")
    watcher = watch(tree)
    firefox.open(f"{watcher.address}#tick=25&node=tree/first")
    write("pal.yaml", "tree: {selector: [{name: second, wait: 99}]}")
    firefox.expect(".card h2", "second")
    watcher.stop()
    firefox.expect(".news", "not answering")
    write("pal.yaml", "tree: {selector: [{name: third, wait: 99}]}")
    watch(tree)
    firefox.expect(".card h2", "third")
    firefox.expect_tick(25)
    firefox.driver.navigate("about:blank")
