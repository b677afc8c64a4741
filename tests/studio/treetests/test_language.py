import textwrap
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pardner.engine.trace import Trace

TREE = """
game: towers
variables: {limit: 0.5}
opinions:
  danger: {poles: [harmless, deadly], per: event.enemy, observe: [{event: hurt, change: 0.1}]}
tree:
  selector:
    - name: recover
      if: me.health < limit
      do: heal
    - name: chase
      if: known(nearest_enemy) and opinion.danger[nearest_enemy.kind] <= 1
      do: move
      at: nearest_enemy
    - name: gamble
      if: gold > 0 and random(0, 1) < 10 / (gold - 1)
      say: Lucky me
    - {name: earn, do: mine}
"""


@pytest.fixture(autouse=True)
def folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pal.yaml", TREE)


@pytest.fixture
def one_test(pardner, write):
    """Runs a test whose keys after `name` begin on line 3."""

    def one_test(text, *flags):
        keys = textwrap.indent(textwrap.dedent(text).strip(), "    ")
        write("pal.test.yaml", f"tests:\n  - name: it\n{keys}\n")
        return pardner("test", "pal.yaml", "--json", *flags)

    return one_test


def test_the_sample_of_format_1_passes(pardner):
    tested = pardner("test", Path(__file__).parent / "samples")
    assert tested.code == 0 and "2 passed, 0 failed" in tested.out, tested.out + tested.err


@pytest.mark.parametrize(
    ("step", "failing_tick"),
    [
        ("{expect: {does: mine}}", None),
        ("{expect: {does: heal}}", 0),
        ("{expect: {does: heal}, within: 2s}", 19),
        ("{expect: {does: mine, at: [1, 2]}}", None),
        ("{expect: {does: mine, at: [2, 1]}}", 0),
        ("{expect: {runs: earn, check: gold == 1}}", 0),
        ("{expect: {runs: recover}}", 0),
        ("{expect: {check: time >= 0.5}, within: 5 ticks}", None),
        ("{expect: {check: time >= 0.5}, within: 4 ticks}", 3),
        ("{expect: {says: lucky}}", 0),
        ("{expect: {asks: mine}}", 0),
        ("{never: {does: [heal, move]}, for: 3s}", None),
        ("{never: {does: [heal, mine]}, for: 3s}", 0),
        ("{never: {companion: Zed, does: heal}, for: 1s}", 9),
        ("{always: {does: mine}, for: 1s}", None),
        ("{always: {does: mine}, for: 1.1s}", 10),
        ("{answer: yes}, {expect: {does: mine}}", 0),
    ],
)
def test_what_a_step_passes_and_fails_on(one_test, step, failing_tick):
    [result] = one_test(f"facts: {{me.place: [1, 2]}}\nsteps: [{step}]").json["tests"]
    assert [each["tick"] for each in result["failures"]] == [failing_tick] * (
        failing_tick is not None
    )


def test_an_entity_is_absent_until_set_and_is_followed_until_it_goes(one_test):
    tested = one_test("""
        jobs_take: 1 tick
        steps:
          - expect: {check: not known(nearest_enemy) and not me.down and len(main_way) == 0}
          - facts: {nearest_enemy: {kind: archer, place: [3, 3]}}
          - expect: {does: move, at: [3, 3]}
          - facts: {nearest_enemy.place: [4, 4]}
          - {expect: {does: move, at: [4, 4]}, within: 2 ticks}
          - opinions: {"danger[archer]": deadly}
          - wait: 2 ticks
          - {never: {does: move}, for: 1s}
          - facts: {nearest_enemy: none}
          - expect: {check: "not known(nearest_enemy) and opinion.danger[golem] == 1"}
    """)
    assert tested.code == 0, tested.err


def test_a_failure_gives_its_line_and_seed_and_leaves_that_seed_s_trace(one_test, pardner):
    tested = one_test("""
        seeds: 12
        facts: {gold: 21}
        steps:
          - wait: 1 tick
          - expect: {says: lucky}
    """)
    [failure] = tested.json["tests"][0]["failures"]
    assert (tested.code, tested.json["failed"], failure["line"]) == (1, 1, 7)
    assert 0 < len(failure["failed_seeds"]) < 12 and failure["seed"] == failure["failed_seeds"][0]
    assert "but at the end Ada was in 'earn', doing mine" in failure["message"]
    with Trace(failure["trace"]) as trace:
        assert (trace.about("seed"), trace.ticks) == (failure["seed"], failure["tick"] + 1)
    assert "mine" in pardner("why", failure["trace"], "--tick", failure["tick"]).out


def test_a_fault_in_the_tree_fails_a_test_that_would_pass(one_test):
    tested = one_test("facts: {gold: 1}\nsteps: [{expect: {does: mine}}]")
    assert "pal.yaml:15: division by zero" in tested.json["tests"][0]["failures"][0]["message"]


def test_a_played_check_needs_its_share_of_seeds(one_test, pardner):
    seeds = range(5)
    ends = [
        pardner("run", "towers/idle", "--seconds", 20.1, "--seed", seed, "--json").json["metrics"]
        for seed in seeds
    ]
    gold = [metrics["gold"] for metrics in ends]
    share = sum(each > min(gold) for each in gold) / len(seeds)
    assert share > 0
    check = f"at_end: metrics.gold > {min(gold)}"
    tested = one_test(f"""
        seconds: 20.1
        seeds: 5
        checks:
          - {{{check}, in_seeds: {share}}}
          - {{{check}, in_seeds: {share + 0.01}}}
    """)
    [failure] = tested.json["tests"][0]["failures"]
    assert failure["line"] == 7
    assert failure["failed_seeds"] == [seed for seed in seeds if gold[seed] == min(gold)]
    assert pardner("replay", failure["trace"], "--json").json["same"]


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("never: {does: heal}", "no companion was running this tree"),
        ("at_end: score == 0", "no companion was running this tree"),
        ("at_end: metrics.kils > 0", "did you mean 'kills'?"),
        ("at_end: score > 300", "with score = 0"),
    ],
)
def test_a_played_check_cannot_pass_by_default(one_test, check, cause):
    [result] = one_test(f"seconds: 1\nchecks:\n  - {check}").json["tests"]
    assert cause in result["failures"][0]["message"]


def test_another_trees_actions_do_not_count(one_test, write):
    write("walker.yaml", "game: towers\ntree: {do: move, at: [4, 1]}")
    level = "game: towers\narrivals: {first: 0, every: 0}\nmap: |\n  H....E\n  TP...E\n  Q....E\n"
    write("two.yaml", level + "companions: [{name: Gus, tree: walker.yaml}, {name: Ada}]")
    test = "level: two.yaml\nseconds: 9\nchecks: [{at_end: actions.move > 0}]"
    [result] = one_test(test).json["tests"]
    assert "actions.move = 0" in result["failures"][0]["message"]


def test_a_game_with_its_own_loop_can_be_scripted_but_not_played(pardner, write):
    plugin = """
        from dataclasses import dataclass
        from pardner import Action, Game, Place

        @dataclass
        class Foe:
            place: Place
            size: float

        @dataclass
        class Facts:
            foes: list[Foe]

        GAME = Game("own", Facts, [Action("hit", place=True)])
    """
    write("own.yaml", "game: own\ntree:\n  do: hit\n  at: foes[1]\n  if: foes[1].size > 2")
    facts = "{facts: {foes: [{size: 1}, {size: 3, place: [7, 8]}]}}"
    steps = f"[{facts}, {{expect: {{does: hit, at: [7, 8]}}}}]"
    write("own.test.yaml", f"tests: [{{name: a, steps: {steps}}}]")
    assert pardner("test", "own.yaml", "--plugin", write("own.py", plugin)).code == 0
    copying = "[{propose: hit}, {pick_location: places}, perform]"
    write(
        "own.yaml",
        f"game: own\nlearners: {{places: {{locate_by: []}}}}\ntree: {{sequence: {copying}}}",
    )
    steps = "[{player_does: hit, at: [-4, 200, -5]}, {expect: {does: hit, at: [-4, 200, -5]}}]"
    write("own.test.yaml", f"tests: [{{name: a, steps: {steps}}}]")
    assert pardner("test", "own.yaml", "--plugin", "own.py").code == 0
    write("own.test.yaml", "tests: [{name: a, checks: [{at_end: score > 1}]}]")
    assert "only its own program" in pardner("test", "own.yaml", "--plugin", "own.py").err


def test_coverage_counts_a_node_that_was_only_tried_as_not_run(one_test, pardner):
    [file] = one_test("steps: [{expect: {does: mine}}]").json["coverage"]
    assert (file["file"], file["ran"], file["total"]) == ("pal.yaml", 2, 5)
    assert file["nodes"][1] == {"line": 7, "name": "recover", "reached": True, "ran": False}
    assert "2 of 5  40%  not run: lines 7-14" in pardner("test").out


def test_junit_has_passes_failures_and_broken_files_whatever_their_names(pardner, write):
    write("broken.test.yaml", "tree: pal.yaml\ntests: 3")
    write(
        "pal.test.yaml",
        """
        tests:
          - {name: "</a> & \\e[31m", steps: [{expect: {does: heal}}]}
          - {name: fine, steps: [{expect: {does: mine}}]}
        """,
    )
    tested = pardner("test", ".", "--junit", "out.xml")
    root = ElementTree.parse("out.xml").getroot()
    assert tested.code == 1 and "\x1b" not in tested.out
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    cases = {case.get("name"): [each.tag for each in case] for case in root.iter("testcase")}
    assert cases == {"</a> & \\x1b[31m": ["failure"], "fine": [], "the file can be read": ["error"]}
    assert pardner("test", "pal.yaml", "--only", "FINE").code == 0


def test_finding_no_tests_is_not_a_pass(pardner, write):
    write(".hidden/pal.test.yaml", "tests: 3")
    write("env/pyvenv.cfg", "")
    write("env/lib/pal.test.yaml", "tests: 3")
    assert [pardner("test", path).code for path in (".", "pal.yaml", "no.test.yaml")] == [2, 2, 1]
    assert pardner("test", "towers/idle", "--only", "nothing is called this").code == 2


def test_keys_may_be_typed_loosely(pardner, write):
    text = "Tests:\r\n- Name: a\r\n  Jobs Take: 2 Ticks\r\n"
    text += "  STEPS:\r\n  - Never: {Does: heal}\r\n    For: 1S"
    assert pardner("test", write("pal.test.yaml", text.encode("utf-8-sig"))).code == 0


EXPECTS = "steps: [{expect: {does: mine}}]"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("steps:\n- expect: {runs: recovr}", 4, "did you mean 'recover'?"),
        ("steps:\n- expect: {does: mien}", 4, "did you mean 'mine'?"),
        ("steps:\n- expect: mine", 4, "{does: mine}"),
        ("steps:\n- expect: {runs: {do: heal}}", 4, "put it in quotes"),
        ("steps:\n- expect: {check: gold}", 4, "true or false"),
        ("steps:\n- expect: {at: [1, 1]}", 4, "place of an action"),
        ("steps:\n- expect:\n    check: random(0, 1) > 0", 5, "can't be random"),
        ("steps:\n- never: {does: mine}", 4, "needs a length of time"),
        ("steps:\n- expect: {does: mine}\n  for: 2", 5, "use 'within'"),
        ("steps:\n- expect: {does: mine}\n  wait: 2", 5, "put '- ' before 'wait'"),
        ("steps:\n- expect: {does: mine}\n  within: 1e9", 5, "3600 seconds"),
        ("steps:\n- event: hurt\n  with: {foe: a}", 5, "unknown field 'foe'"),
        ("steps:\n- wait: 1", 2, "could not fail"),
        (f"facts: {{me.helth: 1}}\n{EXPECTS}", 3, "did you mean 'me.health'?"),
        (f"facts: {{nearest_enemy.kind: elf}}\n{EXPECTS}", 3, "not a choice"),
        (f"variables: {{limit: far}}\n{EXPECTS}", 3, "number"),
        (f"opinions: {{danger: 3}}\n{EXPECTS}", 3, "give 0 to 2"),
        (f"seeds: 999999999999\n{EXPECTS}", 3, "1 to 1000 seeds"),
        (f"level: quik\n{EXPECTS}", 3, "did you mean 'quick'?"),
        (f"history: gone.csv\n{EXPECTS}", 3, "gone.csv"),
        (f"player: typical\n{EXPECTS}", 3, "for a test with 'checks'"),
        ("player: typicl\nchecks: [{at_end: score > 1}]", 3, "did you mean 'typical'?"),
        ("checks: [{at_end: outcome != stoped}]", 3, "did you mean 'stopped'?"),
        ("seconds: 9\nchecks: [{never: {does: heal}, for: 60}]", 4, "the test's own 'seconds'"),
        ("checks: [{never: {does: move, at: [300, 3]}}]", 3, "not on the level"),
        ("checks: [{never: {does: move, at: [3, 3, 0]}}]", 3, "not on the level"),
        ("checks: [{never: {check: known(level.gate)}}]", 3, "the level has no 'gate'"),
        ("checks: [{at_end: gold > 1}]", 3, "use score, seconds"),
        ("checks:\n- at_end: score > 1\n  in_seeds: 0", 5, "could not fail"),
        ("seeds: 2", 2, "either 'steps' or 'checks'"),
    ],
)
def test_a_mistake_is_located_by_test_and_by_check(one_test, pardner, text, line, cause):
    tested = one_test(text)
    [error] = tested.json["errors"]
    assert (tested.code, error["file"], error["line"]) == (1, "pal.test.yaml", line)
    assert cause in f"{error['message']} {error['hint']}"
    [checked] = pardner("check", "pal.test.yaml", "--json").json
    assert (checked["line"], checked["message"]) == (line, error["message"])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pal.test.yaml", "format: 2\nfuture: 1", "newer Pardner"),
        ("pal.test.yaml", "format: 2.0\nfuture: 1", "newer Pardner"),
        ("pal.test.yaml", "format: 0\ntests: []", "hint: write 'format: 1'"),
        ("pal.test.yaml", "", "has no tests"),
        ("pal.test.yaml", "tests: []", "has no tests"),
        ("other.test.yaml", "tests: []", "can't test 'other.yaml'"),
        ("checks.yaml", "tests: []", "which tree it tests"),
        ("pal.test.yaml", f"tests: [&a {{name: a, {EXPECTS}}}, *a]", "two tests are called 'a'"),
    ],
)
def test_a_file_that_cannot_be_run_says_why(pardner, write, name, text, cause):
    tested = pardner("test", write(name, text))
    assert tested.code == 1 and cause in tested.err


@pytest.mark.parametrize("number", ["1", "1.0", "01", ""])
def test_the_format_may_be_written_as_in_a_tree(pardner, write, number):
    file = write("pal.test.yaml", f"format: {number}\ntests: [{{name: a, {EXPECTS}}}]")
    checked = pardner("check", file)
    assert checked.code == 0, checked.out
