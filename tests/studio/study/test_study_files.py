from dataclasses import replace
from pathlib import Path

import pytest

from pardner.studio.study.planning import plan_study
from pardner.studio.study.playing import play
from pardner.studio.study.tuning import Tuning

STUDIES = Path(__file__).parents[3] / "studies"
MIMIC = "trees: towers/mimic\n"


@pytest.mark.parametrize(
    ("text", "spot", "words"),
    [
        ("", "1:1", "'trees' is missing"),
        ("- a", "1:1", "must be a mapping"),
        ("trees: []", "1:8", "this list is empty"),
        ("trees: towers/mimc", "1:8", "did you mean 'towers/mimic'"),
        ("trees: lost.yaml", "1:8", "can't use the tree"),
        ("trees: towers/opinions", "1:8", "has no 'tree'"),
        ("trees: [towers/idle, thrower.yaml]", "1:22", "is for darts"),
        ("trees: [{tree: towers}, {tree: towers}]", "1:32", "two variants"),
        ("trees: [{tree: towers, vray: {}}]", "1:24", "did you mean 'vary'"),
        ("trees: [{tree: towers/idle, set: {reserve: 1}}]", "1:35", "has no variable"),
        (MIMIC + "format: 2\nnovelty: 1", "2:9", "newer Pardner"),
        (MIMIC + "level: quick", "2:1", "did you mean 'levels'"),
        (MIMIC + "levels: [quick, clasic]", "2:17", "did you mean 'classic'"),
        (MIMIC + "levels: [quick, quick]", "2:17", "twice"),
        (MIMIC + "levels: [quick, Quick]", "2:17", "twice"),
        (MIMIC + "levels: lost.yaml", "2:9", "can't use the level"),
        (MIMIC + "players: walker", "2:10", "did you mean 'waller'"),
        (MIMIC + "seeds: 0", "2:8", "0 seeds"),
        (MIMIC + "seeds: 1-10", "2:8", "{from: 100, to: 109}"),
        (MIMIC + "seeds: {from: 9, to: 1}", "2:8", "0 seeds"),
        (MIMIC + "seeds: 99999999999", "2:8", "100,000"),
        (MIMIC + "seeds: 60000\nlevels: [quick, classic]", "1:1", "120,000 matches"),
        (MIMIC + "seconds: -1", "2:10", "above 0"),
        (MIMIC + "vary: {habits.clasifier: [knn]}", "2:8", "did you mean 'habits.classifier'"),
        (MIMIC + "vary: {habits.classifier: [knn, forrest]}", "2:33", "did you mean 'forest'"),
        (MIMIC + "vary: {habits.drop_features: [0, 30]}", "2:34", "write 30%"),
        (MIMIC + "set: {combos.ngram: 1}", "2:21", "from 2 to"),
        (MIMIC + "set: {habits.trees: }", "2:", "expected a value"),
        ("trees: towers\nset: {opinion.leader: 3}", "2:23", "give 0 to 2"),
        ("trees: thrower.yaml\nset: {aim: far}", "2:12", "number"),
        ("tree: towers\nsearch: {}", "2:1", "pardner tune"),
    ],
)
def test_a_mistake_is_located_before_any_match(pub, text, spot, words):
    outcome = pub.study(text)
    assert outcome.code == 1
    assert outcome.err.startswith(f"s.yaml:{spot}") and words in outcome.err
    assert not Path("s-results").exists()


def test_a_file_as_people_type_it_is_the_same_study(write):
    clean = "trees: [towers/idle, towers/mimic]\nlevels: [quick, single-wall]\nseeds: 2"
    typed = "Trees: towers/idle, Towers/Mimic\r\nLEVELS: Quick, single wall\r\nSeeds: [0, 1]\r\n"
    studies = [plan_study(write("s.yaml", text)) for text in (clean, typed.encode("utf-16"))]
    keys = [[job.key for job in study.jobs.values()] for study in studies]
    assert keys[0] == keys[1] and len(set(keys[0])) == 8


def test_the_files_own_settings_skip_the_trees_that_lack_them(write):
    text = "trees: [towers/idle, towers/mimic]\nvary: {habits.trees: [5, 20]}"
    labels = [variant.label for variant in plan_study(write("s.yaml", text)).variants]
    assert labels == ["towers/idle", "towers/mimic (trees 5)", "towers/mimic (trees 20)"]


def test_the_shipped_files_are_sound():
    study = plan_study(STUDIES / "classifiers.yaml")
    assert sum(cell.variant.family == "mimic" for cell in study.jobs) == 350
    assert len({job.key for job in study.jobs.values()}) == 420
    assert len(plan_study(STUDIES / "classifiers-small.yaml").jobs) < 100
    tuning = Tuning(STUDIES / "tune-reserve.yaml")
    assert not {*tuning.seeds, *tuning.fresh_seeds} & set(study.seeds)


def test_the_manuals_examples_are_sound(write):
    page = (STUDIES.parent / "docs" / "studies.md").read_text(encoding="utf-8")
    study, tuning = (part.split("```")[0] for part in page.split("```yaml\n")[1:])
    assert len(plan_study(write("s.yaml", study)).jobs) == 5 * 2 * 10
    assert Tuning(write("t.yaml", tuning)).fresh_seeds == tuple(range(5, 25))


def test_a_worker_with_other_code_refuses_the_match(write):
    (job,) = plan_study(write("s.yaml", "{trees: towers/idle, seeds: 1, seconds: 1}")).jobs.values()
    other = replace(job, code=replace(job.code, installed="another version"))
    assert play(job, is_local=False)["seconds"] == 1
    assert "not the one" in play(other, is_local=False)["error"]
    assert other.key != job.key
