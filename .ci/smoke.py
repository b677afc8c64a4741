"""Uses Pardner as a newcomer would, from `python run.py` on, with the Python that runs this file.

It is for the systems on which the whole suite is not run. Run it in a copy of the project.
"""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PARDNER = (PYTHON, "-m", "pardner")
PATIENCE_SECONDS = 300
# Python runs a `sitecustomize` as it starts, so this can press keys in an unaltered program.
HANDS = """
import sys, threading, time

def await_title(ending):
    while not getattr(sys.modules.get("pygame"), "__version__", None):
        time.sleep(0.1)
    import pygame
    while not "".join(pygame.display.get_caption()[:1]).endswith(ending):
        time.sleep(0.1)
    time.sleep(2)
    print("window:", pygame.display.get_caption()[0], flush=True)
    return pygame

def play():
    pygame = await_title("Pardner")
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
    await_title(" - Pardner").event.post(pygame.event.Event(pygame.QUIT))

threading.Thread(target=play, daemon=True).start()
"""
NOTES = """
import json, sys
from pardner.engine.trace import Trace
print(json.dumps(list(Trace(sys.argv[1]).notes())))
"""
TREE = """
game: park
learners: {habits: {classifier: auto}}
tree: {sequence: [ask_learned_classifier: habits, perform]}
"""


@contextlib.contextmanager
def running(*command: Any, **settings: str) -> Iterator[tuple[subprocess.Popen[bytes], Any, Any]]:
    pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(list(map(str, command)), env=os.environ | settings, **pipes) as process:
        try:
            yield process, process.stdin, process.stdout
        finally:
            process.kill()


def output(*command: Any, **settings: str) -> str:
    with running(*command, **settings) as (process, *_):
        out, err = (each.decode(errors="replace") for each in process.communicate())
    assert process.returncode == 0 and not re.search("Traceback|training process", err), out + err
    return out


def send(sink: IO[bytes], data: bytes) -> None:
    sink.write(data)
    sink.flush()


def the_menu_opens_and_starts_a_match() -> None:
    Path("hands").mkdir()
    Path("hands/sitecustomize.py").write_text(HANDS)
    out = output(sys.executable, ROOT / "run.py", PYTHONPATH=str(Path("hands").resolve()))
    assert re.findall(r"window: ([\w -]+)", out) == ["Pardner", "Lord of Towers - Pardner"], out


def a_save_goes_on_exactly_and_learns_in_a_window() -> None:
    def run(*flags: Any) -> str:
        return json.loads(output(*PARDNER, "run", "towers", "--json", *flags))["digest"]

    # The first companion joins, and its learners are trained, at 20 s.
    run("--seconds", 19, "--save", "a.save")
    assert run("--load", "a.save", "--seconds", 30) == run("--seconds", 30)
    window = ("--player", "typical", "--trace", "played.trace", "--profile", "me")
    output(*PARDNER, "play", "--load", "a.save", "--seconds", 23, *window)
    notes = json.loads(output(PYTHON, "-c", NOTES, "played.trace").splitlines()[-1])
    trainings = [each for each in notes if each["kind"] == "training"]
    assert trainings and all(each["examples"] and not each["error"] for each in trainings), notes


def serve_learns() -> None:
    Path("park.game.yaml").write_text("game: park\nfacts: {me: {place: place}}\nactions: {sow: }")
    Path("pal.yaml").write_text(TREE)
    hello = {"kind": "hello", "protocol": 1, "bounds": [[0, 0], [9, 9]], "profile": "me"}
    lesson = {"kind": "tick", "join": [{"name": "Ada"}], "saw": [{"action": "sow"}] * 12}
    replies = []
    with running(*PARDNER, "serve", "pal.yaml", "--trace", "a.trace") as (server, sink, source):
        for message in (hello, lesson, *[{"kind": "tick"}] * 30, {"kind": "bye"}):
            send(sink, json.dumps(message).encode() + b"\n")
            replies.append(json.loads(source.readline()))
        assert server.wait() == 0
    assert not any(each.keys() & {"errors", "problems"} for each in replies), replies
    assert [job["action"] for each in replies for job in each.get("start", ())] == ["sow"]


def lsp_finds_a_mistake() -> None:
    text = "game: towers\nlearners: {h: {classifier: auto}}\ntree: {do: mien}"
    file = {"uri": Path("new.yaml").resolve().as_uri(), "languageId": "yaml", "version": 1}
    with running(*PARDNER, "lsp") as (_, sink, source):
        for message in (
            {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
            {"method": "textDocument/didOpen", "params": {"textDocument": file | {"text": text}}},
        ):
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            send(sink, b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            head = b"".join(iter(source.readline, b"\r\n"))
            reply = source.read(int(re.findall(rb"Length: (\d+)", head)[0]))
    assert b"mien" in reply, reply


def edit_runs_a_match_and_serves_its_page() -> None:
    command = ("edit", "towers", "--seconds", 5, "--port", 0, "--no-browser", "--json")
    with running(*PARDNER, *command, PYTHONUNBUFFERED="1") as (editor, _, source):
        assert editor.stderr
        [address] = re.findall(r"http://\S+", editor.stderr.readline().decode())
        news = next(each for each in map(json.loads, source) if each["state"] != "running")
        assert news["state"] == "done", news
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
            assert b"</html>" in page.read()


def a_study_plays_on_workers() -> None:
    Path("study.yaml").write_text("trees: [towers/mimic, towers/script]\nseeds: 2\nseconds: 10s")
    output(*PARDNER, "study", "study.yaml", "--out", "studied")
    assert list(Path("studied").glob("*.html"))


def give_up(name: str) -> None:
    print(f"FAILED: {name} did not end in {PATIENCE_SECONDS} s", flush=True)
    os._exit(1)


if __name__ == "__main__":
    os.chdir(tempfile.mkdtemp(dir=ROOT))
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    os.environ["PARDNER_HOME"] = str(Path("home").resolve())
    print(f"Python {sys.version.split()[0]} on {sys.platform}", flush=True)
    for check in (
        the_menu_opens_and_starts_a_match,
        a_save_goes_on_exactly_and_learns_in_a_window,
        serve_learns,
        lsp_finds_a_mistake,
        edit_runs_a_match_and_serves_its_page,
        a_study_plays_on_workers,
    ):
        name, began = check.__name__.replace("_", " "), time.monotonic()
        watchdog = threading.Timer(PATIENCE_SECONDS, give_up, [name])
        watchdog.daemon = True
        watchdog.start()
        check()
        watchdog.cancel()
        print(f"ok: {name} ({time.monotonic() - began:.0f} s)", flush=True)
