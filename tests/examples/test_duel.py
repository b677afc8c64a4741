from pathlib import Path

import pytest

from pardner.games import check_game

FOLDER = Path(__file__).parents[2] / "examples" / "duel"
RIVAL = FOLDER / "rival.yaml"


@pytest.fixture
def duel(pardner, importing):
    importing("duel", "duel")

    def duel(*arguments):
        outcome = pardner(*arguments, "--plugin", FOLDER / "duel.py")
        assert (outcome.code, "warning:" in outcome.err) == (0, False), outcome.err
        return outcome

    return duel


def test_the_rival_beats_a_player_with_habits_and_only_by_learning_them(duel, write):
    guesser = write("guess.yaml", "game: duel\ntree: {random: [do: thrust, do: parry, do: feint]}")

    def mean_score(tree, player):
        runs = [duel("run", tree, "--player", player, "--seed", n, "--json") for n in range(5)]
        return sum(run.json["score"] for run in runs) / len(runs)

    assert mean_score(RIVAL, "drilled") < -15
    assert abs(mean_score(RIVAL, "erratic")) < 8
    assert abs(mean_score(guesser, "drilled")) < 8


def test_it_keeps_the_contract(importing):
    # A round waits for the rival's move, so here the doubt is no fault.
    with pytest.warns(UserWarning, match="with its companions idle"):
        check_game(importing("duel", "duel").GAME)


def test_a_plug_in_game_works_with_every_command(duel, tmp_path):
    trace, picture = tmp_path / "duel.trace", tmp_path / "duel.png"
    run = duel("run", RIVAL, "--trace", trace, "--screenshot", picture, "--json").json
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert duel("check", RIVAL, "--strict", "--json").json == []
    assert "read the player" in duel("show", RIVAL).out
    assert "duel" in [game["name"] for game in duel("list", "--json").json["games"]]
    assert "feint" in duel("schema", "duel").out
    assert "erratic" in duel("list", "duel").out
    assert "The player starts thrust" in duel("trace", trace).out
    assert "Ada" in duel("why", trace, "--tick", run["ticks"] - 2).out
    assert duel("replay", trace, "--json").json["same"]
    assert duel("play", RIVAL, "--player", "drilled", "--ticks", 3, "--json").json["ticks"] == 3
    duel("view", trace, "--out", tmp_path / "duel.html")
    assert (tmp_path / "duel.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_and_with_tests_studies_and_tuning(duel, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("rival.yaml", RIVAL.read_bytes())
    tests = """
        tests:
          - name: counters a habit
            steps:
              - {player_does: thrust, times: 6}
              - {expect: {does: parry, runs: read the player}, within: 3s}
          - name: wins
            seconds: 60
            checks:
              - at_end: metrics.rival > metrics.player
    """
    assert "2 passed" in duel("test", write("rival.test.yaml", tests)).out
    study = write("study.yaml", "trees: [rival.yaml]\nplayers: [drilled, erratic]\nseeds: 2")
    assert "4 of 4 matches finished" in duel("study", study.name, "--jobs", 1).out
    search = "search: {sure: [0, 1]}\nseeds: 2\nfresh_seeds: 2\ntrials: 10\nseconds: 3"
    tuning = write("tune.yaml", f"tree: rival.yaml\n{search}")
    assert "sure" in duel("tune", tuning.name, "--jobs", 1).out
