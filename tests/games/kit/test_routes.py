import pytest

MAPS = {
    "towers": "H....E\n  T.P#.E\n  Q....E",
    "caves": "P....S\n  ...#.H\n  ......",
    "turret": "pfffff\n  fcfwft\n  ffffff",
}


@pytest.mark.parametrize(
    ("game", "point", "obstacle"),
    [
        ("towers", "[3, 1]", "rock"),
        ("towers", "[2.6, 1.4]", "rock"),
        ("towers", "[5.9, 2.9]", None),
        ("caves", "[3, 1]", "rock"),
        ("caves", "[5, 1]", "a house"),
        ("caves", "[2, 1]", None),
        ("turret", "[3, 1]", "a wall"),
        ("turret", "[5, 1]", "the turret"),
        ("turret", "[1, 1]", None),
    ],
)
def test_a_route_point_where_nobody_can_stand_is_warned_of(pardner, write, game, point, obstacle):
    text = f"game: {game}\nroutes:\n  beat:\n    - [1, 0]\n    - {point}\nmap: |\n  {MAPS[game]}\n"
    level = write("level.yaml", text.encode())
    found = pardner("check", level, "--json").json
    expected = [(5, "warning", f"this route point is in {obstacle}")] if obstacle else []
    assert [(each["line"], each["severity"], each["message"]) for each in found] == expected
    run = pardner("run", f"{game}/idle", "--level", level, "--ticks", 1)
    assert ("this route point" in run.err) == bool(obstacle)


def test_a_generated_cave_has_no_rock_to_warn_of(pardner, write):
    level = write("level.yaml", "game: caves\ngold: 1\nroutes: {beat: [[0, 0]]}")
    assert pardner("check", level, "--json").json == []
