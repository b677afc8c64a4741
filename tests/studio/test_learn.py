import json
import random
import re

import pytest

from pardner.learners import CLASSIFIERS
from pardner.studio.cli import main
from pardner.studio.learn import report

QUICK = ("--classifier", "tree", "--classifier", "bigram")


def log_text(episodes=2, rows=30):
    """A bot that builds towers on the right when rich, and walls on the left when not."""
    chance, lines = random.Random(0), ["episode,x,y,action,gold,luck"]
    for episode in range(episodes):
        for _ in range(rows):
            is_rich = chance.random() < 0.5
            what = "9,1,tower" if is_rich else "1,1,wall"
            lines.append(f"{episode},{what},{is_rich * 90 + 0.5},{chance.random():.2f}")
    return "\n".join(lines) + "\n"


@pytest.fixture
def learn(tmp_path, capsys):
    def learn(text, *flags, status=0):
        (tmp_path / "log.csv").write_text(text, encoding="utf-8", newline="")
        with pytest.raises(SystemExit) as ended:
            main(["learn", str(tmp_path / "log.csv"), *map(str, flags)])
        assert ended.value.code == status
        return capsys.readouterr()

    return learn


def test_json_scores_every_learner(learn):
    result = json.loads(learn(log_text(), "--json").out)
    assert (result["episodes"], result["actions"]) == (2, 60)
    assert list(result["scores"]) == [*CLASSIFIERS, "bigram", "commonest"]
    assert result["scores"]["auto"]["top3"] == 1
    assert result["scores"]["auto"]["top1"] > 0.9
    assert result["scores"]["commonest"]["top1"] < 0.7
    assert result["features"][0]["name"] == "gold"
    assert result["location_error"]["locator"] == 0


def test_the_table_is_best_first_and_the_plot_is_drawn(learn, tmp_path):
    lines = learn(log_text(), *QUICK, "--plot", tmp_path / "curves.png").out.splitlines()
    assert lines[0] == "2 episodes, 60 actions"
    assert re.fullmatch(r"tree +(9\d|100)\.\d% +100\.0% +0\.\d{3}", lines[3])
    assert lines[4].startswith("bigram (baseline)")
    assert lines[-3].split() == ["nearest", "demonstrations", "0.00"]
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_the_next_place_is_scored_beside_baselines(learn):
    """A row, with one piece built twice, in a box that a short episode stretches."""
    rows = [f"a,{x},3,wall" for x in (*range(11), 10)] + ["b,0,0,wall", "b,14,6,wall"]
    text = "\n".join(["episode,x,y,action", *rows])
    once = json.loads(learn(text, *QUICK, "--places-once", "--json").out)["next_place"]
    assert once["placer"] == once["same_step"] == {"top1": 1, "top3": 1}
    assert once["last_place"] == {"top1": pytest.approx(1 / 3), "top3": 1}
    out = learn(text, *QUICK).out
    assert re.search(r"^placer +88\.9%", out, re.MULTILINE)
    assert re.search(r"^nearest its last place \(baseline\) +11\.1%", out, re.MULTILINE)


def test_each_episode_counts_equally_and_short_ones_are_noted(learn):
    text = "episode,action\n" + "a,mine\n" * 50 + "b,mine\n" * 10 + "b,wall\nc,mine\n"
    out, err = learn(text, "--classifier", "commonest", "--json")
    assert json.loads(out)["scores"] == {
        "commonest": {"top1": 0.5, "top3": 0.5, "calibration_error": pytest.approx(1 / 41)}
    }
    assert json.loads(out)["location_error"] is None
    assert json.loads(out)["next_place"] is None
    assert "1 of the 3 episodes" in err


def test_a_log_from_a_spreadsheet_scores_as_a_clean_one(learn):
    rows = [line.replace(".", "\0").split(",")[::-1] for line in log_text().splitlines()]
    rows[0] = [f" {name.title()} " for name in rows[0]]
    body = "\r\n;;\r\n".join(";".join(row).replace("\0", ",") for row in rows)
    assert learn(f"\ufeffTuesday's game\r\n{body}", "--json") == learn(log_text(), "--json")


def test_workers_change_no_score(learn, monkeypatch):
    monkeypatch.setattr(report, "PARALLEL_FROM", 0)
    flags = ("--classifier", "knn", "--classifier", "bigram", "--json", "--jobs")
    assert learn(log_text(3), *flags, 2) == learn(log_text(3), *flags, 1)


def test_a_plug_in_is_scored(learn, tmp_path):
    (tmp_path / "extra.py").write_text(
        "from sklearn.svm import SVC\nfrom pardner.behaviours import Plugin\n"
        "PLUGIN = Plugin(classifiers={'svm': SVC})\n"
    )
    out, _ = learn(log_text(), "--plugin", tmp_path / "extra.py", "--classifier", "svm", "--json")
    assert json.loads(out)["scores"]["svm"]["top1"] > 0.9


def test_slips_are_pointed_out_and_names_stay_text(learn):
    text = log_text().replace("wall", "Wall", 1).replace("90.5", "lots", 1)
    out, err = learn(text.replace("luck", "[bold]\x1b[2j"), *QUICK)
    assert "'Wall' and 'wall' look alike" in err
    assert "only some of gold is text, such as 'lots'" in err
    assert "[bold]" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("text", "flags", "status", "cause"),
    [
        ("move\nwall\n", (), 1, "log.csv: error: there is no `action` column"),
        ("action\nwall\n", (), 1, "log.csv: error: no episode is long enough"),
        (log_text(), ("--locate-by", "mana"), 1, "no feature called 'mana'"),
        (log_text(), ("--classifier", "forrest"), 2, "did you mean forest"),
        (log_text(), ("--plot", "log.csv"), 2, "must end in"),
        (log_text(), ("--plot", "no/such/folder.png"), 2, "no folder"),
    ],
    ids=range(6),
)
def test_a_mistake_gets_its_cause(learn, text, flags, status, cause):
    out, err = learn(text, *flags, status=status)
    assert out == ""
    assert cause in err


def test_a_log_out_of_order_gets_a_warning(pardner, write):
    rows = "".join(f"{time},wall\n" for time in range(40, 0, -1))
    outcome = pardner("learn", write("log.csv", f"time,action\n{rows}"), "--classifier", "bigram")
    assert "time runs backwards" in outcome.err
