import json
from pathlib import Path

import pytest

from pardner.learners import Profiles, read_csv
from pardner.studio.cli import main

SAMPLE = Path(__file__).parents[1] / "learners" / "samples" / "profile_1.json"


@pytest.fixture
def profile(tmp_path, monkeypatch, capsys):
    """Runs `pardner profile` in a home that holds one profile, Mum."""
    monkeypatch.setenv("PARDNER_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def profile(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(["profile", *arguments])
        assert ended.value.code == status
        out, err = capsys.readouterr()
        return err if status else out

    profile("import", str(SAMPLE), "Mum")
    return profile


def test_list_names_games_and_damage(profile):
    (Profiles().folder / "Torn.json").write_text("{")
    assert profile().startswith(
        "Mum: towers\nTorn: the profile is damaged: it is not JSON (Expecting"
    )
    listed = json.loads(profile("list", "--json"))
    assert listed[0] == {"name": "Mum", "games": ["towers"], "error": None}


def test_each_command_prints_json_if_asked(profile):
    for arguments in (
        ["export", "Mum", "m.json"],
        ["import", "m.json", "Mum", "--force"],
        ["lift", "Mum", "delete_tower"],
        ["delete", "Mum"],
    ):
        assert json.loads(profile(*arguments, "--json"))["name"] == "Mum"


def test_an_opinion_set_from_outside_is_what_the_profile_keeps(profile, pardner):
    pardner("run", "towers", "--ticks", 1, "--profile", "Mum", "--opinion", "leader=LEAD")
    assert "opinion leader: 2.00 (set at the start)" in profile("show", "Mum")


def test_show(profile):
    assert profile("show", "mum").splitlines()[1:] == [
        "towers",
        "  demonstrations: build_wall 1, heal 1",
        "  opinion leader: 1.00 (taught)",
        "  opinion danger[archer]: 1.60 (hurt)",
        "  never: delete_tower",
    ]


def test_a_profile_survives_export_delete_and_import(profile):
    before = profile("show", "Mum", "--json")
    profile("export", "Mum", "Mum.json")
    profile("delete", "Mum")
    assert "no profiles yet" in profile("list")
    profile("import", "Mum.json")
    assert profile("show", "Mum", "--json") == before


def test_nothing_is_replaced_without_force(profile):
    Path("log.csv").write_text("mine")
    assert "already exists" in profile("export", "Mum", "log.csv", status=1)
    assert Path("log.csv").read_text() == "mine"
    profile("export", "Mum", "log.csv", "--force")
    assert read_csv("log.csv").counts() == {"build_wall": 1, "heal": 1}
    assert "already a profile" in profile("import", str(SAMPLE), "Mum", status=1)
    profile("import", str(SAMPLE), "Mum", "--force")


def test_a_ban_can_be_lifted(profile):
    assert "the bans are: delete_tower" in profile("lift", "Mum", "wall", status=1)
    profile("lift", "Mum", "delete_tower")
    assert Profiles().load("Mum").bans("towers") == ()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("show", "Dad"), "the profiles are: Mum"),
        (("delete", "../Mum"), "cannot be the name"),
        (("import", "absent.json"), "absent.json: error: cannot read"),
        (("export", "Mum", "a.csv", "--game", "caves"), "has not played 'caves'"),
        (("export", "Mum", "no/folder.json"), "cannot write"),
    ],
)
def test_a_mistake_gets_its_cause(profile, arguments, cause):
    assert cause in profile(*arguments, status=1)
