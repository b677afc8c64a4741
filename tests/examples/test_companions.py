from pathlib import Path

FOLDER = Path(__file__).parents[2] / "examples" / "companions"


def test_the_example_companions_are_clean_and_pass_their_tests(pardner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert pardner("check", "--strict", "--json", *FOLDER.glob("*.yaml")).json == []
    outcome = pardner("test", FOLDER, "--json")
    assert (outcome.code, outcome.json["passed"]) == (0, 21)


def test_each_pattern_is_at_most_twelve_lines_and_passes_its_tests(pardner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = FOLDER.with_name("patterns")
    trees = [path for path in folder.glob("*.yaml") if ".test" not in path.name]
    assert [len(path.read_text().splitlines()) <= 12 for path in trees] == [True] * 6
    assert pardner("check", "--strict", "--json", folder).json == []
    outcome = pardner("test", folder, "--json")
    assert (outcome.code, outcome.json["passed"]) == (0, 8), outcome.out


def test_the_short_companions_each_fit_in_twenty_lines():
    for name in ("bodyguard.yaml", "bolder.yaml", "moods.yaml", "fortify.yaml"):
        lines = (FOLDER / name).read_text().splitlines()
        assert len(lines) <= 20 and max(map(len, lines)) <= 100


def test_the_cook_fits_in_thirty_lines_and_passes_its_tests(
    pardner, importing, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    importing("overcooked")
    folder = FOLDER.with_name("overcooked")
    plugin = ("--plugin", folder / "kitchen.py")
    assert len((folder / "cook.yaml").read_text().splitlines()) <= 30
    assert pardner("check", "--strict", "--json", folder, *plugin).json == []
    outcome = pardner("test", folder, "--json", *plugin)
    assert (outcome.code, outcome.json["passed"]) == (0, 2), outcome.out
