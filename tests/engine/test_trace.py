import json
import shutil
import sqlite3
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pardner import Effect, Marker, Scene, Sprite
from pardner.engine.trace import Trace, TraceError
from pardner.engine.trace.columns import pack, unpack

SAMPLES = Path(__file__).parent / "samples"


def test_every_tick_can_be_read_from_any_tick(farm):
    game = farm("tree: {wait: 2.5}")
    statuses = game.tick(130)
    game.join("Bo")
    statuses += game.tick(100)
    game.party.leave("Bo")
    statuses += game.tick(20)
    assert "".join(nodes[0]["status"][0] for nodes in game.steps()) == statuses
    with Trace(game.path) as trace:
        assert trace.ticks == 250
        assert [step.tick for step in trace.steps() if step.agent == "Bo"] == list(range(130, 230))
        assert list(trace.steps(199, 201)) == [s for s in trace.steps() if 199 <= s.tick <= 201]


def test_a_guard_records_what_it_saw_even_for_a_single_tick(farm):
    game = farm("tree: {wait: 0, if: 'gold > 100 and distance(me, well) < 20'}")
    for gold in (100, 100, 101, 7, 7):
        game.hand.facts.gold = gold
        game.tick()
    notes = game.notes("guard")
    assert [(note["tick"], note["result"], note["values"]["gold"]) for note in notes] == [
        (0, False, 100),
        (2, True, 101),
        (3, False, 7),
    ]
    assert notes[1]["values"]["distance(me, well)"] == pytest.approx(12.73, abs=0.01)
    assert game.reason("wait") == "'if: gold > 100 and distance(me, well) < 20' is false"


def test_the_values_of_a_steady_guard_stay_recent(farm):
    game = farm("tree: {sequence: [{check: true}, {check: gold < 0}]}")
    for gold in range(50):
        game.hand.facts.gold = gold
        game.tick()
    seen = [(n["tick"], n["values"]["gold"]) for n in game.notes("guard") if n["node"] == 2]
    assert seen == [(tick, tick) for tick in (0, 2, 12, 22, 32, 42)]


def test_a_steady_guards_defines_are_opened_every_five_seconds_or_when_it_changes(farm):
    game = farm("define: {rich: gold > 69}\ntree: {check: rich}")
    for gold in range(80):
        game.hand.facts.gold = gold
        game.tick()
    seen = [(n["tick"], n["defines"][0][2]["gold"]) for n in game.notes("guard")]
    assert seen == [(tick, tick) for tick in (0, 51, 70)]


def test_recording_draws_no_random_numbers(farm, tree):
    from pardner import Party

    text = "variables: {x: 0}\ntree: {set: {x: random()}, if: 'abs(random(-1, 1)) < 0.5'}"
    traced, plain = farm(text), Party(tree(text, farm.game), (1, 1))
    companion = plain.join("Ada", farm.Hand())
    for _ in range(50):
        traced.tick()
        plain.tick()
    assert companion.variables == traced.ada.variables


def test_scenes_come_back_as_they_were(farm):
    game, scenes = farm("tree: {wait: 1}"), []
    for tick in range(230):
        beat = tick // 7
        sprites = [Sprite("a", "pal", beat / 4, 1, 0.5), *[Sprite(beat, "rat", 2, 2)] * (beat % 2)]
        scenes.append(
            Scene(
                ("..", ".#" if beat % 3 else "#."),
                {".": "grass", "#": "rock"},
                sprites,
                [Marker("goal", beat % 2, 0)],
                [Effect("shot", 0, 0, 1, 1)] * (tick % 50 == 0),
                {"gold": beat},
            )
        )
        game.tick()
        game.party.show(scenes[-1])
    game.party.close()
    with Trace(game.path) as trace:
        assert [trace.scene(tick) for tick in range(230)] == scenes


def test_a_killed_run_leaves_a_readable_trace(write, tmp_path):
    path, tree = tmp_path / "killed.trace", write("t.yaml", "tree: {wait: 0.2}")
    command = [sys.executable, "-P", "-m", "pardner", "run", tree, "--ticks", "999999999"]
    with subprocess.Popen([*command, "--trace", path]) as run:
        while run.poll() is None and (not path.exists() or path.stat().st_size < 100_000):
            pass
        run.kill()
    with Trace(path) as trace:
        assert trace.ticks > 100
        assert [step.tick for step in trace.steps()] == list(range(trace.ticks))
        assert trace.about("result") is None
        assert trace.sources("tree 0") == {str(tree): b"tree: {wait: 0.2}"}


def read_all(path):
    with Trace(path) as trace:
        return [list(trace.steps()), list(trace.notes()), trace.inputs(), trace.scene(0)]


def test_format_1_still_opens(tmp_path):
    path = shutil.copy(SAMPLES / "format-1.trace", tmp_path)
    steps, notes, inputs, scene = read_all(path)
    assert (steps[0].tick, steps[-1].tick, steps[0].agent) == (200, 399, "Ada")
    assert {"demonstration", "guard", "intent", "training"} <= {note["kind"] for note in notes}
    assert inputs and "player" in [sprite.kind for sprite in scene.sprites]


def test_foreign_newer_and_cut_off_files_get_a_clear_message(write, tmp_path):
    whole = (SAMPLES / "format-1.trace").read_bytes()
    newer = write("newer.trace", whole)
    for path, statement in [(newer, "PRAGMA user_version = 3"), ("db", "CREATE TABLE t (x)")]:
        database = sqlite3.connect(tmp_path / path)
        database.execute(statement)
        database.close()
    for path, words in [
        (newer, "needs a newer Pardner"),
        (tmp_path / "db", "not a Pardner trace"),
        (write("empty", b""), "not a Pardner trace"),
        (write("cut", whole[: len(whole) // 2]), "damaged or cut off"),
        (tmp_path / "missing", "can't read"),
    ]:
        with pytest.raises(TraceError, match=words):
            read_all(path)


LEAVES = st.none() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=2)
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3).map(tuple), max_leaves=6)
STEADY = st.builds(
    lambda start, step, digits: [round(start + n * step, digits) for n in range(30)],
    st.floats(-99, 99),
    st.floats(-1, 1),
    st.sampled_from([None, 2, 20]),
)


def through_json(entries):
    return list(unpack(json.loads(json.dumps(pack(entries)))))


@given(st.lists(STEADY | st.lists(VALUES, min_size=1), min_size=1, max_size=3), st.randoms())
def test_columns_give_back_exactly_what_they_were_given(columns, chance):
    entries = [(("a", n % 2), (each, "b")) for n, column in enumerate(columns) for each in column]
    entries += [entries[-1]] * chance.randrange(20)
    assert through_json(entries) == entries


@pytest.mark.parametrize("digits", [4, 20])
def test_a_steady_walk_takes_under_a_byte_a_number(digits):
    walk = [(("at",), (round(9 + n / 47, digits), round(5 - n / 131, digits))) for n in range(200)]
    assert through_json(walk) == walk
    assert len(zlib.compress(json.dumps(pack(walk)).encode())) < 2 * len(walk)
