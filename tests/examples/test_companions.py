from pathlib import Path

FOLDER = Path(__file__).parents[2] / "examples" / "companions"


def test_the_example_companions_are_clean_and_pass_their_tests(pardner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert pardner("check", "--strict", "--json", *FOLDER.glob("*.yaml")).json == []
    outcome = pardner("test", FOLDER, "--json")
    assert (outcome.code, outcome.json["passed"]) == (0, 12)
