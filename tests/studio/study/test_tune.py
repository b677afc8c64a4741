from pathlib import Path

import pytest

START = "tree: thrower.yaml\nlevels: pub.yaml\n"


def test_a_search_finds_the_best_and_reports_its_gain_on_fresh_seeds(pub):
    found = pub.tune(Path("tuning_1.yaml").read_text(), "--json").json
    miss = abs(found["best"]["aim"] + found["best"]["drift"] - 30)
    assert miss <= 1 and found["best"]["aim"] % 5 == 0
    assert found["gain"]["mean"] == pytest.approx(miss - 20) and found["better"]
    assert {row["seed"] for row in pub.rows()} == {"7", "8", "9"}
    assert len(pub.rows("s-results/trials.csv")) == 1 + found["trials"] == 41
    again = pub.tune(None, "--json").json
    assert (again["played"], again["best"]) == (0, found["best"])


def test_a_gain_that_holds_only_on_the_searched_seeds_is_not_recommended(pub):
    pub.write("pub.yaml", "lucky_until: 1")
    outcome = pub.tune(START + "search: {aim: {from: 0, to: 100, step: 50}}\nseeds: 2")
    assert "aim: 100" in outcome.out
    assert "On 20 fresh seeds, these values change score by -50" in outcome.out
    assert "keep the tree as it is" in outcome.out


def test_a_setting_that_must_be_whole_is_searched_in_whole_steps(pub):
    pub.write("habits.yaml", "{variables: {aim: 10, drift: 0}, learners: {combos: {ngram: 2}}}")
    text = START + "search: {combos.min_count: [1, 4]}\nseeds: 1\nfresh_seeds: 2"
    assert "could be chance" in pub.tune(text).out
    tried = sorted(row["combos.min_count"] for row in pub.rows("s-results/trials.csv"))
    assert tried == ["", "1", "2", "3", "4"]


def test_a_search_stops_if_the_tree_cannot_be_played(pub):
    pub.write("pub.yaml", "raises_on: 0")
    outcome = pub.tune(START + "search: {aim: [0, 100]}\nseeds: 2")
    assert outcome.code == 1 and "the board fell down" in outcome.err


@pytest.mark.parametrize(
    ("text", "spot", "words"),
    [
        (START + "search: {aym: [0, 9]}", "3:10", "did you mean 'aim'"),
        (START + "search: {aim: [9, 0]}", "3:15", "'to' must be above"),
        (START + "search: {aim: 9}", "3:15", "expected a range"),
        (START + "search: {aim: {from: 0, to: 1, step: 2}}", "3:15", "fit in the range"),
        (START + "search: {aim: {from: 0, to: 1, step: 1e-30}}", "3:15", "steps"),
        (START + "search: {opinion.nerve: [0, 3]}", "3:10", "give 0 to 2"),
        (START + "search: {aim: [0, 9]}\nfresh seeds: [3]", "4:14", "not fresh"),
        (START + "search: {aim: [0, 9]}\ntrials: 2", "4:9", "10"),
        ("trees: thrower.yaml", "1:1", "pardner study"),
    ],
)
def test_a_mistake_is_located(pub, text, spot, words):
    outcome = pub.tune(text)
    assert outcome.code == 1
    assert outcome.err.startswith(f"s.yaml:{spot}") and words in outcome.err
