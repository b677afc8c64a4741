"""`without`, from the command line to the trace and back, and in test and study files."""

import shlex

import pytest

from pardner.studio.study.planning import plan_study
from pardner.studio.study.playing import play

TREE = """
game: towers
learners: {habits: {classifier: knn, retrain_every: 2}}
tree:
  selector:
    - sequence: [{ask_learned_classifier: habits, min_examples: 1}, {say: I know}]
    - do: mine
"""
LEVEL = """
game: towers
arrivals: {first: 5, every: 1}
map: |
  H.......,E
  T..P....,E
  ,.......,E
  Q.......,E
"""


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pal.yaml", TREE)
    write("yard.yaml", LEVEL)


def test_the_trace_knows_so_replay_and_why_do(pardner):
    run = ("run", "pal.yaml", "--level", "yard.yaml", "--seconds", 10, "--json")
    whole = pardner(*run).json
    lacking = pardner(*run, "--without", "Opinions, learning", "--trace", "t.trace").json
    assert (whole["without"], lacking["without"]) == ([], ["learning", "opinions"])
    assert whole["digest"] != lacking["digest"]
    assert pardner("replay", "t.trace", "--json").json["digest"] == lacking["digest"]
    assert "without learning, without opinions" in pardner("trace", "t.trace").out
    assert "this run is without learning" in pardner("why", "t.trace", "--tick", 50).out


def test_a_studys_entry_goes_without_and_its_command_does_too(pardner, write):
    text = """
        {levels: yard.yaml, seeds: 1, seconds: 10, without: opinions,
         trees: [pal.yaml, {tree: pal.yaml, without: [learning, opinions]}]}
    """
    study = plan_study(write("s.yaml", text))
    whole, lacking = study.jobs.values()
    assert (whole.without, lacking.without) == (("opinions",), ("learning", "opinions"))
    assert list(study.twins()) == [tuple(study.variants)] and whole.key != lacking.key
    result = play(lacking, is_local=True)
    assert result["decisions"] == 0 < play(whole, is_local=True)["decisions"]
    assert pardner(*shlex.split(lacking.command)[1:], "--json").json["digest"] == result["digest"]


def test_a_test_goes_without(pardner, write):
    text = """
        tests:
          - {name: whole, level: yard.yaml, seconds: 10, checks: [{never: {says: I know}}]}
          - {name: played, level: yard.yaml, seconds: 10, without: [learning],
             checks: [{never: {says: I know}}]}
          - name: scripted
            without: learning
            steps: [{player_does: heal, times: 9}, {never: {says: I know}, for: 3s}]
    """
    write("pal.test.yaml", text)
    results = pardner("test", "pal.test.yaml", "--json").json["tests"]
    assert [each["passed"] for each in results] == [False, True, True]


def test_a_wrong_word_is_refused_everywhere(pardner, write):
    write("s.yaml", "trees:\n  - {tree: pal.yaml, without: [lerning]}")
    write("pal.test.yaml", "tests:\n  - {name: a, without: lerning, checks: [{at_end: won}]}")
    for command in (["check", "s.yaml"], ["check", "pal.test.yaml"]):
        outcome = pardner(*command)
        assert ".yaml:2:" in outcome.out and "did you mean 'learning'?" in outcome.out
    outcome = pardner("run", "pal.yaml", "--without", "lerning")
    assert outcome.code == 2 and "did you mean 'learning'?" in outcome.err
