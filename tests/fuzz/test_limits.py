"""Small files that would expand into huge ones, or make a reader's work grow out of proportion."""

import os
import sqlite3
import tracemalloc

import pytest

from pardner import LoadError, load

pytestmark = pytest.mark.usefixtures("capped")

MOST_BYTES = 50_000_000
LONG = "x" * 400_000
BUSY = f"'max({', '.join(['time'] * 150)})'"


def copied(leaf):
    """4,096 uses of the leaf, which is well within the limit on nodes."""
    uses = [f"{{subtree: s{level}}}" for level in range(13)]
    levels = (
        f" s{at + 1}: {{tree: {{sequence: [{use}, {use}]}}}}\n" for at, use in enumerate(uses[:-1])
    )
    return f"tree: {uses[-1]}\nsubtrees:\n s0: {{tree: {leaf}}}\n{''.join(levels)}"


def handed_down(first, argument):
    """An argument that goes through 50 subtrees, each of which makes `argument` of it."""
    use = "{{subtree: s{}, with: {{n: {}}}}}".format
    levels = (f" s{at + 1}: {{params: {{n: }}, tree: {use(at, argument)}}}\n" for at in range(50))
    innermost = " s0: {params: {n: }, tree: {say: 'a {n}'}}\n"
    return f"tree: {use(50, first)}\nsubtrees:\n{innermost}{''.join(levels)}"


TREES = {
    "names": (f"description: &a {LONG}\nbackground:\n" + "- {wait: 1, name: *a}\n" * 999, "2 MB"),
    "label": (f"description: &a {LONG}\ntree: {{wait: [{'*a, ' * 999}]}}", "2 MB"),
    "note": (copied(f"{{wait: 1, note: {LONG}}}"), "2 MB"),
    "statuses": (copied(f"{{stub: [{'running, ' * 999}]}}"), "2 MB"),
    "expressions": (copied(f"{{wait: {BUSY}}}"), "2 MB"),
    "argument": (handed_down(f"[{'1, ' * 999}]", "n"), "1,000 characters"),
    "doubled mistake": (handed_down("oops", "n + n"), "unknown name 'oops'"),
    "mistake in a pair": (handed_down("oops", "[n, n]"), "can't hold a list"),
    "deep arguments": (handed_down("1", f"{'abs(' * 45}n{')' * 45}"), "too deeply"),
    "word": (f"tree: {{do: {LONG}}}", "unknown action"),
    "digits": (f"tree: {{wait: {'1' * 999}x}}", "can't read"),
}


@pytest.mark.parametrize("case", TREES)
def test_it_is_refused_briefly_and_in_little_memory(write, case):
    text, words = TREES[case]
    path = write("tree.yaml", text)
    tracemalloc.start()
    try:
        with pytest.raises(LoadError) as refusal:
            load(path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert words in refusal.value.problems[0].message
    assert len(str(refusal.value)) < 2000
    assert peak < MOST_BYTES


def test_many_unknown_names_among_many_known_ones(problems):
    known = "".join(f"  known_{number}: 1\n" for number in range(3000))
    unknown = "".join(f"    knwn_{number}: 1\n" for number in range(3000))
    found = problems(f"variables:\n{known}tree:\n  set:\n{unknown}")
    assert found[77].hint == "did you mean 'known_77'?"
    assert found[-1].code == "too-many"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_an_include_does_not_wait_on_a_pipe(problems, tmp_path):
    os.mkfifo(tmp_path / "pipe.yaml")
    assert "not a plain file" in problems("include: pipe.yaml")[0].message


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE chunks SET last_tick = 1e15",
        "UPDATE chunks SET first_tick = 1e15, last_tick = 1e15",
        """
        DROP TABLE chunks;
        CREATE VIEW chunks AS WITH RECURSIVE endless(first_tick, last_tick)
        AS (SELECT 0, 0 UNION ALL SELECT 0, 0 FROM endless) SELECT * FROM endless
        """,
    ],
)
def test_a_trace_that_would_never_end(pardner, write, tmp_path, damage):
    trace = tmp_path / "my.trace"
    pardner("run", write("tree.yaml", "tree: {wait: 1}"), "--ticks", 3, "--trace", trace)
    database = sqlite3.connect(trace)
    database.executescript(damage)
    database.close()
    outcome = pardner("trace", trace, "--json")
    assert outcome.code == 1
    assert "damaged" in outcome.err
