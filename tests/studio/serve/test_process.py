import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import cffi
import pytest

from pardner.engine.trace import Trace
from pardner.learners import Profiles
from pardner.studio.bundle.freezing import LEFT_OUT, freezing_command, stage
from pardner.studio.bundle.notices import notices

TICK = {"kind": "tick", "join": [{"name": "Ada"}], "saw": [{"action": "rest"}]}

WITHOUT_THE_REST = f"""
import runpy, sys

class Lacking:
    def find_spec(name, *_):
        if name in {LEFT_OUT}:
            raise ModuleNotFoundError(name, name=name)

sys.meta_path.insert(0, Lacking)
sys.argv[1:] = ["serve"]
runpy.run_path("server.py")
"""


@contextlib.contextmanager
def running(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, *map(str, arguments)], **pipes, **options) as server:
        try:
            yield server
        finally:
            server.kill()


def exchange(sink, source, message):
    sink.write(json.dumps(message).encode() + b"\n")
    sink.flush()
    return json.loads(source.readline())


@pytest.mark.parametrize("death", ["closes", "signal"])
def test_if_the_game_dies_all_is_saved_and_the_server_exits(client, tmp_path, death):
    if death == "signal" and sys.platform == "win32":
        pytest.skip("Windows gives a process no chance to answer")
    hello = client.greeting("tree: {do: rest}", trace=str(tmp_path / "run.trace"), profile="me")
    with running("-m", "pardner", "serve") as server:
        for message in (hello, TICK):
            assert "errors" not in exchange(server.stdin, server.stdout, message)
        server.stdin.write(b'{"kind": "ti')
        server.stdin.flush()
        server.stdin.close() if death == "closes" else server.send_signal(signal.SIGTERM)
        assert (server.wait(30), server.stderr.read()) == (0, b"")
    with Trace(tmp_path / "run.trace") as trace:
        assert trace.ticks == 1
    assert len(Profiles().load("me").history("field")) == 1


SIGNAL_ON_ANOTHER_THREAD = """
import runpy, signal, sys, threading, time

def stop():
    while signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
        time.sleep(0.05)
    time.sleep(0.5)
    signal.pthread_kill(threading.get_ident(), signal.SIGTERM)

threading.Thread(target=stop, daemon=True).start()
sys.argv[1:] = ["serve"]
runpy.run_module("pardner", run_name="__main__")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't signal a thread")
def test_a_signal_that_does_not_break_into_the_read_still_ends_the_server():
    with running("-c", SIGNAL_ON_ANOTHER_THREAD) as server:
        assert (server.wait(30), server.stderr.read()) == (0, b"")


def test_on_a_port_it_serves_only_the_caller_that_has_its_token(client, write):
    tree = write("given.yaml", "game: field\ntree: {do: rest}")
    hello = {"kind": "hello", "protocol": 1, "bounds": [[0, 0], [9, 9]]}
    strangers = [hello, hello | {"token": "0" * 32}, hello | {"token": ["é"]}, {"kind": "bye"}, 3]
    with running("-m", "pardner", "serve", tree, "--plugin", client.game, "--port", 0) as server:
        listening = json.loads(server.stdout.readline())
        address = ("127.0.0.1", listening["port"])
        for line in ("POST / HTTP/1.1\r", *map(json.dumps, strangers)):
            with socket.create_connection(address) as stranger, stranger.makefile("rb") as lines:
                stranger.sendall(line.encode() + b"\n")
                assert json.loads(lines.read())["errors"][0]["field"] == "token"
        with (
            socket.create_connection(address) as _silent,
            socket.create_connection(address) as game,
            game.makefile("rwb") as lines,
        ):
            exchange(lines, lines, hello | {"token": listening["token"]})
            assert exchange(lines, lines, TICK)["start"][0]["action"] == "rest"
        assert (server.wait(30), server.stderr.read()) == (0, b"")


@pytest.mark.parametrize("then", ["bye", "hello", "nothing"])
def test_it_exits_1_if_the_profile_could_not_be_saved(client, tmp_path, then):
    hello, home = client.greeting("tree: {do: rest}"), tmp_path / "lost"
    last = {"bye": [{"kind": "bye"}], "hello": [hello, TICK], "nothing": []}[then]
    with running("-m", "pardner", "serve", env=os.environ | {"PARDNER_HOME": str(home)}) as server:
        exchange(server.stdin, server.stdout, hello | {"profile": "me"})
        shutil.rmtree(home, ignore_errors=True)
        home.write_text("a file, where the folder was")
        replies = [exchange(server.stdin, server.stdout, each) for each in (TICK, *last)]
        server.stdin.close()
        assert server.wait(30) == 1
        assert b"Traceback" not in (said := server.stderr.read()) and b"lost" in said
    assert then == "nothing" or "lost" in json.dumps(replies)


@pytest.mark.parametrize("wrong", [{"trace": "no/such/folder.trace"}, {"profile": "../x"}])
def test_a_refused_hello_leaves_the_party_running(client, tmp_path, wrong):
    own = {"trace": str(tmp_path / "run.trace"), "profile": "me"}
    client.hello("tree: {do: rest}", **own)
    client.send(TICK)
    assert [
        each["field"] for each in client.hello("tree: {do: rest}", **own | wrong)["errors"]
    ] == [*wrong]
    assert client.tick()["tick"] == 2
    client.send({"kind": "bye"})
    with Trace(own["trace"]) as trace:
        assert trace.ticks == 2
    assert len(Profiles().load("me").history("field")) == 1


def test_what_a_bundle_holds_is_enough_to_learn_and_trace(client, tmp_path):
    stage(source := tmp_path / "staged")
    assert not (source / "pardner" / "games").exists()
    tree = (
        "learners: {h: {classifier: auto}}\ntree: {sequence: [ask_learned_classifier: h, perform]}"
    )
    hello = client.greeting(tree, trace="run.trace", profile="me", reload=True)
    with running("-c", WITHOUT_THE_REST, cwd=source) as server:
        lines = [hello, TICK | {"saw": TICK["saw"] * 12}, *[{"kind": "tick"}] * 30]
        replies = [exchange(server.stdin, server.stdout, each) for each in lines]
        assert exchange(server.stdin, server.stdout, {"kind": "bye"}) == {"kind": "closed"}
    assert [each for each in replies if each.keys() & {"errors", "problems"}] == []
    assert [job["action"] for each in replies for job in each.get("start", ())] == ["rest"]


def test_a_bundle_is_given_every_file_that_is_not_code_in_its_own_place(tmp_path):
    stage(source := tmp_path / "source")
    flags = (each.partition("=") for each in freezing_command(tmp_path))
    pairs = (value.rsplit(os.pathsep, 1) for flag, _, value in flags if flag == "--add-data")
    given = {source / folder / Path(file).name for file, folder in pairs}
    assert given == {each for each in source.rglob("*.*") if each.suffix != ".py"}
    assert {"flat.json", "solid.json", "companion.yaml"} <= {each.name for each in given}


def test_notices_cover_each_file_by_what_installed_it_and_name_the_rest(write):
    stray = write("libstray.so", "from nowhere")
    text, unknown = notices(Path(each) for each in (cffi.__file__, json.__file__, stray))
    assert unknown == [stray.resolve()]
    assert all(each in text for each in ("==== cffi ", "PYTHON SOFTWARE FOUNDATION LICENSE"))
    assert "==== numpy" not in text


def test_a_bundle_replaces_nothing_but_a_bundle(pardner, write):
    kept = write("mine/notes.txt", "precious")
    outcome = pardner("bundle", kept.parent)
    assert (outcome.code, kept.read_text()) == (1, "precious")
    assert "would be lost" in outcome.err


def test_the_published_schema_is_the_servers(pardner):
    published = Path(__file__).parents[3] / "docs" / "reference" / "protocol.schema.json"
    assert json.loads(published.read_text("utf-8")) == pardner("serve", "--schema").json
