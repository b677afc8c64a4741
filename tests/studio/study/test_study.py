import json
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pardner.studio.study.planning import plan_study

SIMPLE = "{trees: thrower.yaml, levels: pub.yaml, seeds: 3}"


def counts(outcome):
    return tuple(outcome.json[key] for key in ("played", "reused", "failed"))


def test_a_study_plays_every_combination_and_pairs_them_by_seed(pub):
    pub.write("hall.yaml", "bonus: 500")
    outcome = pub.study(
        """
        levels: [pub.yaml, hall.yaml]
        seeds: 3
        trees: thrower.yaml
        vary: {aim: [10, 25]}
        """,
        "--json",
        "--jobs",
        2,
    )
    assert (outcome.code, counts(outcome)) == (0, (12, 0, 0))
    first, second = outcome.json["variants"]
    assert first["estimate"]["margin"] > 100
    # Luck is the same for both, so it cancels.
    assert second["difference"]["mean"] == pytest.approx(15)
    assert second["difference"]["margin"] == pytest.approx(0, abs=1e-3)
    assert [row["miss"] for row in pub.rows()] == ["20"] * 6 + ["5"] * 6


def test_the_sample_of_format_1_sets_variables_and_opinions(pub):
    assert pub.study(Path("study_1.yaml").read_text()).code == 0
    misses = {row["variant"]: float(row["miss"]) for row in pub.rows()}
    assert misses == {
        "thrower.yaml (shaky)": 17,
        "thrower.yaml (nerve 2)": 19,
        "aimed (aim 20, shaky)": 8,
        "aimed (aim 20, nerve 2)": 10,
        "aimed (aim 30, shaky)": 2,
        "aimed (aim 30, nerve 2)": 0,
    }
    assert {row["seed"] for row in pub.rows()} == {"5", "6"}


def test_each_command_gives_its_rows_digest_and_learner_settings_take_effect(pub, pardner):
    pub.write(
        "my studies/s.yaml",
        """
        trees: towers/mimic
        levels: single-wall
        seeds: [4]
        seconds: 260
        set: {combos.ngram: [2, 3], habits.Retrain every: never}
        vary: {habits.classifier: [knn, bayes]}
        """,
    )
    assert pardner("study", "my studies/s.yaml", "--jobs", 1).code == 0
    rows = pub.rows()
    assert len({row["digest"] for row in rows}) == 2
    for row in rows:
        again = pardner(*shlex.split(row["command"])[1:], "--json").json
        assert (again["digest"], again["score"]) == (row["digest"], float(row["score"]))
        assert row["trainings"] == "1"
        assert float(row["training_ms"]) > 0 and float(row["decision_us"]) > 0
        assert 0 < float(row["place_overlap"]) <= 1


def test_a_result_is_not_reused_once_its_tree_has_changed(pub):
    assert counts(pub.study(SIMPLE, "--json")) == (3, 0, 0)
    pub.write("habits.yaml", "variables: {aim: 29, drift: 0}")
    assert counts(pub.study(None, "--json")) == (3, 0, 0)
    assert {row["miss"] for row in pub.rows()} == {"1"}
    assert counts(pub.study(None, "--json", "--again")) == (3, 0, 0)


def test_every_file_and_option_of_a_match_is_in_its_key(pub):
    def key(more=""):
        path = pub.write("s.yaml", f"trees: thrower.yaml\nlevels: pub.yaml\n{more}")
        return next(iter(plan_study(path, [Path("darts.py")]).jobs.values())).key

    pub.write("pub.yaml", "companions: [{name: Ada}, {name: Bo, tree: other.yaml}]")
    shutil.copy("thrower.yaml", "other.yaml")
    options = ("", "seeds: [1]", "seconds: 1", "companions: 3", "set: {aim: 1}")
    keys = [key(option) for option in options]
    assert key("description: new words") == keys[0]
    for name in ("thrower.yaml", "habits.yaml", "pub.yaml", "other.yaml", "darts_board.py"):
        Path(name).write_text(Path(name).read_text() + "\n# changed\n")
        keys.append(key())
    assert len(set(keys)) == len(keys)


def test_a_study_resumes_from_another_folder(pub, pardner, monkeypatch):
    pub.study(SIMPLE)
    monkeypatch.chdir("s-results")
    outcome = pardner("study", "../s.yaml", "--plugin", "../darts.py", "--out", ".", "--json")
    assert counts(outcome) == (0, 3, 0)
    assert pub.rows("results.csv")[0]["command"].startswith(
        "pardner run ../thrower.yaml --level .."
    )


def test_stored_results_old_damaged_and_newer(pub):
    pub.study(SIMPLE, "--seeds", 1)
    (stored,) = Path("s-results/matches").iterdir()
    assert (
        json.loads(stored.read_text()).keys()
        == json.loads(Path("result_2.json").read_text()).keys()
    )
    for sample, repairs in (("result_1.json", ""), ("result_2.json", "4")):
        shutil.copy(sample, stored)
        assert counts(pub.study(None, "--seeds", 1, "--json")) == (0, 1, 0)
        assert [(row["score"], row["repairs"]) for row in pub.rows()] == [("123.5", repairs)]
    stored.write_text('{"format": 3}')
    outcome = pub.study(None, "--seeds", 1)
    assert outcome.code == 1 and "needs a newer Pardner" in outcome.err
    assert stored.read_text() == '{"format": 3}'
    stored.write_text('{"format": 1, "score": ')
    assert counts(pub.study(None, "--seeds", 1, "--json")) == (1, 0, 0)


def test_a_match_that_raises_and_a_worker_that_dies_are_reported_and_the_rest_go_on(pub):
    pub.write("pub.yaml", "{raises_on: 1, dies_on: 2}")
    outcome = pub.study("{trees: thrower.yaml, levels: pub.yaml, seeds: 5}", "--json")
    assert (outcome.code, counts(outcome)) == (1, (3, 0, 2))
    raised, died = outcome.json["failures"]
    assert "darts.py:" in raised["error"] and "the board fell down" in raised["error"]
    assert "worker died" in died["error"] and "--seed 2" in died["command"]
    assert [bool(row["error"]) for row in pub.rows()] == [False, True, True, False, False]
    assert "the board fell down" in outcome.err and "Traceback" not in outcome.err
    assert "the board fell down" in Path("s-results/report.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="there, terminate() is not a signal")
def test_an_interrupted_study_keeps_what_has_finished_and_resumes(pub):
    pub.write("pub.yaml", f"{{stalls_on: 2, stalls_while: {pub.write('stall', '')}}}")
    pub.write("s.yaml", SIMPLE)
    command = [sys.executable, "-m", "pardner", "study", "s.yaml", "--plugin", "darts.py"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--jobs", "1"], **pipes) as study:
        while len(list(Path().glob("s-results/matches/*.json"))) < 2 and study.poll() is None:
            time.sleep(0.05)
        time.sleep(0.3)
        study.terminate()
        out, err = study.communicate(timeout=60)
    assert (study.returncode, out) == (130, "") and "Traceback" not in err
    assert len(pub.rows()) == 2
    Path("stall").unlink()
    assert counts(pub.study(None, "--json")) == (1, 2, 0)


def test_names_stay_text_in_the_spreadsheet_and_the_report(pub):
    outcome = pub.study(
        r"""
        description: <script>alert(1)</script>
        trees:
          - {tree: thrower.yaml, name: "=cmd|<b>$x^$ \e[31m 鳥", set: {drift: -2}}
        seeds: 1
        """
    )
    assert outcome.code == 0 and "\x1b" not in outcome.out
    (row,) = pub.rows()
    assert row["variant"].startswith("'=cmd") and row["drift"] == "-2"
    page = Path("s-results/report.html").read_text(encoding="utf-8")
    assert "<script" not in page and "<b>" not in page and "&lt;script&gt;" in page
    assert page.count(' src="') == page.count(' src="data:image/svg+xml') == 1


def test_a_trees_faults_are_counted_in_the_report(pub):
    pub.write("thrower.yaml", "{game: darts, tree: {check: 1 / wind > 0}}")
    outcome = pub.study(SIMPLE)
    assert outcome.code == 0 and "(in 3 of the matches)" in outcome.err
    page = Path("s-results/report.html").read_text(encoding="utf-8")
    assert '<th scope="row">3</th><td>thrower.yaml:1:' in page


def test_results_that_are_not_a_studys_are_left_alone(pub):
    pub.write("results.csv", "name,phone")
    assert pub.study(SIMPLE, "--out", ".").code == 2
    assert Path("results.csv").read_text() == "name,phone"


def test_an_unknown_measure_loses_no_match(pub):
    outcome = pub.study("trees: thrower.yaml\nseeds: 1\nmeasure: mis")
    assert outcome.code == 1 and "s.yaml:3:10" in outcome.err and "'miss'" in outcome.err
    assert counts(pub.study("{trees: thrower.yaml, seeds: 1, measure: miss}", "--json"))[1] == 1
