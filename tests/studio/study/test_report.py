"""What a report says of results that are made up, so that each case is exact."""

import re

import pytest

from pardner.studio.study.planning import plan_study
from pardner.studio.study.report import write_files
from pardner.studio.study.results import Results
from pardner.studio.study.summary import summary, summary_json

PAIR = "trees: [towers/idle, towers/random]\nseeds: 3\n"
USUAL = {"outcome": "lost", "score": 100, "seconds": 120, "metrics": {}, "companions": 3}
USUAL |= {"player_actions": {}, "companion_actions": {}, "warnings": []}


@pytest.fixture
def results(write):
    def results(text, result):
        """`result` is given the variant's number and the cell."""
        study = plan_study(write("s.yaml", text))
        numbered = ((study.variants.index(cell.variant), cell) for cell in study.jobs)
        return Results(study, {cell: USUAL | result(at, cell) for at, cell in numbered})

    return results


@pytest.fixture
def page(tmp_path):
    def page(results):
        write_files(results, tmp_path)
        return (tmp_path / "report.html").read_text(encoding="utf-8").partition("<body>")[2]

    return page


def test_a_tie_at_the_time_limit_is_no_verdict(results, page):
    found = results(PAIR, lambda at, cell: {"outcome": "stopped"})
    for text in (page(found), "\n".join(summary(found))):
        assert "Every match was stopped at the time limit of 120 s" in text
        assert "No verdict on towers/random and towers/idle" in text and "+0 ± 0" not in text


def test_a_true_tie_is_called_one(results):
    (verdict,) = summary_json(results(PAIR, lambda at, cell: {}))["verdict"]
    assert "the same score on every seed" in verdict


def test_it_says_when_no_companion_joined(results):
    found = results(PAIR, lambda at, cell: {"companions": 0})
    assert "No companion joined in any match" in summary_json(found)["verdict"][0]
    found = results(PAIR, lambda at, cell: {"companions": cell.seed})
    assert "No companion joined in 2 of the 6" in summary_json(found)["verdict"][0]


def test_a_gain_that_could_be_chance_is_said_to_be_before_any_figure(results, page):
    text = page(results(PAIR, lambda at, cell: {"score": 100 + at * (0, 300, -100)[cell.seed]}))
    assert text.index("No clear difference between") < text.index("<table")
    assert re.search(r'class="unclear"[^>]*>\+66.7%', text) and 'class="gain"' not in text


@pytest.mark.parametrize(
    ("keys", "word", "colour"),
    [
        ("measure: leaks", "worse", "loss"),
        ("measure: kills", "better", "gain"),
        ("measure: leaks\ngoal: highest", "better", "gain"),
        ("measure: walls", "higher", "clear"),
    ],
)
def test_better_and_worse_follow_the_measure(results, page, keys, word, colour):
    def result(at, cell):
        return {"metrics": dict.fromkeys(("leaks", "kills", "walls"), 5 + at * (10 + cell.seed))}

    text = page(results(PAIR + keys, result))
    assert f"towers/random is {word} than towers/idle" in text
    assert set(re.findall(r'class="(gain|loss|clear)"', text)) == {colour}


def test_a_games_metric_wins_over_a_measure_that_was_added_later(results, tmp_path):
    found = results(PAIR + "measure: repairs", lambda *_: {"repairs": 1, "metrics": {"repairs": 7}})
    assert found.mean(found.study.variants[0]).mean == 7


def test_what_learning_adds_is_given_for_each_player(results, page):
    text = """
        players: [waller, gunner]
        seeds: 2
        trees: [towers/idle, towers/mimic, {tree: towers/mimic, without: learning}]
    """

    def result(at, cell):
        fit = (None, 0.75 if cell.arena.player == "waller" else 0.5, 0.25)[at]
        return {"score": (10, 50, 40)[at] + cell.seed, "building_overlap": fit}

    found = results(text, result)
    (gain,) = summary_json(found)["gains"]
    assert (gain["with"], gain["without"]) == ("towers/mimic", "towers/mimic without learning")
    assert gain["help"]["mean"] == 10
    fits = {name: each["fit"]["mean"] for name, each in gain["by_player"].items()}
    assert fits == {"waller": 0.5, "gunner": 0.25}
    assert all(each in page(found) for each in ("Help against fit", "Beside gunner", "+0.250"))


def test_each_variant_is_set_against_the_best_of_its_tree(results):
    text = "{trees: [towers/idle, {tree: towers/mimic, vary: {habits.classifier: [auto, knn]}}]}"
    found = summary_json(results(text, lambda at, cell: {"score": (500, 98, 100)[at]}))
    shares = [each["behind_best"] and each["behind_best"]["share"] for each in found["variants"]]
    assert shares == [None, pytest.approx(-0.02), None]
