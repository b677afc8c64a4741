import csv
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pardner import Action, Game
from pardner.learners import History, LearningError, read_csv, write_csv

CLEAN = (
    "episode,time,x,y,action,own_gold,foe,hurt\n"
    "a,0.5,1,2,wall,1250.5,bat,true\n"
    "a,1.25,,,heal,,none,false\n"
)


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


AS_PEOPLE_SAVE_IT = {
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "thousands": CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "excel's unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "header case": CLEAN.replace("action,own_gold", " ACTION , Own Gold"),
    "wrapped heading": CLEAN.replace("own_gold", '"own\ngold"'),
    "empty rows": CLEAN.replace("\n", "\n\n,,,,,,,\n"),
    "title": 'My "best log; action, mostly\n"Tuesday\n\n' + CLEAN,
    "title that is a heading": "Action,,,,,,,\n" + CLEAN,
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "reordered": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "padded": CLEAN.replace(",", " , "),
    "quoted": each_line(lambda line: ",".join(f'"{cell}"' for cell in line.split(","))),
    "spare columns": each_line(lambda line: f",{line},,"),
    "spreadsheet words": CLEAN.replace("true", "TRUE").replace(",,none", ",#N/A,none"),
    "yes and no": CLEAN.replace("true", "Yes").replace("false", "no"),
    "a formula's error": CLEAN.replace(",,none", ",#DIV/0!,none"),
    "a dash for no number": CLEAN.replace(",,none", ",-,none"),
    "totals": CLEAN + "Total,1.75,,,,1250.5,,\n,,,,Average:,1250.5,,\n",
    "subtotals": CLEAN.replace("true\n", "true\n,,,,Subtotal,1250.5,,\n"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "header twice": CLEAN + CLEAN.splitlines()[0],
}


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "log.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        return list(read_csv(tmp_path / "log.csv"))

    return read


def test_format_1_is_read_and_written(samples, tmp_path):
    history = read_csv(samples / "history_1.csv")
    wall, repair, heal = history
    assert wall.state == {"gold": 80, "enemy": "zombie", "hurt": False, "time": 12}
    assert (wall.action, wall.time, wall.place, wall.origin) == ("build_wall", 0.5, (4, 7), (3, 7))
    assert (repair.state["enemy"], repair.previous) == ("=boss", ("build_wall",))
    assert (heal.episode, heal.place, heal.previous) == ("2", None, ())
    write_csv(history, tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text() == (samples / "history_1.csv").read_text()


def test_a_negative_number_may_be_written_as_in_accounts(read):
    assert [row.state["gold"] for row in read("action,gold\na,(3)\na,2.5-\n")] == [-3, -2.5]


def test_a_log_may_have_no_column_but_its_actions(read):
    assert [row.action for row in read("action\nwall\nheal\n")] == ["wall", "heal"]


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_log_as_people_save_it_reads_as_a_clean_one(read, form):
    clean = read(CLEAN)
    assert clean[0].state == {"own_gold": 1250.5, "foe": "bat", "hurt": True}
    assert read(AS_PEOPLE_SAVE_IT[form]) == clean


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("move,gold\nwall,1\n", None, "no `action` column"),
        ("action\nwall\ncafé\n".encode("cp1252"), 3, "not UTF-8"),
        (CLEAN.encode("utf-16-le"), None, "not UTF-8"),
        ("action,gold,Gold\n", 1, "columns 2 and 3"),
        ("title\naction,gold\nwall,1,5\n", 3, "3 cells"),
        ("action,gold\n\n,1\n", 3, "no action"),
        ('action,foe\nwall,"bat\nwall,rat\n', 2, "not CSV"),
        ("action,x,y\nwall,1,\n", 2, "x but no y"),
        ("action,time\nwall,noon\n", 2, "time must be a number"),
        ("action;gold\nwall;1.5\nwall;2,5\n", 3, "decimal comma"),
        ("action;gold\nwall;1.250\n", 2, "thousands mark"),
        ("# Pardner history, format 2\naction\n", None, "format 2"),
        pytest.param("action\n" + "a\n" * 200_000, None, "200,000 lines", id="long"),
    ],
)
def test_a_fault_is_named_and_placed(read, text, line, cause):
    with pytest.raises(LearningError, match=cause) as caught:
        read(text)
    assert (caught.value.file.endswith("log.csv"), caught.value.line) == (True, line)


class Facts:
    hurt: bool
    gold: float
    room: str
    foe: Literal["big_bat", "na"]


@pytest.fixture
def typed(tmp_path):
    def read(*rows):
        (tmp_path / "log.csv").write_text("\n".join(["action,hurt,gold,room,foe", *rows]))
        game = Game("g", Facts, [Action("build_wall"), Action("sum")])
        return [
            (row.action, *row.state.values()) for row in read_csv(tmp_path / "log.csv", game=game)
        ]

    return read


def test_a_game_has_each_cell_read_as_the_type_of_its_fact(typed):
    assert typed("Build Wall,Y,5,007,Big Bat", "build_wall,0,6,yes,NA", "sum,no,7,true,na") == [
        ("build_wall", True, 5, "007", "big_bat"),
        ("build_wall", False, 6, "yes", "na"),
        ("sum", False, 7, "true", "na"),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("sum,maybe,1,,", "hurt must be true or false"), ("sum,no,lots,,", "gold must be a number")],
)
def test_a_cell_that_is_not_of_its_facts_type_is_named(typed, row, cause):
    with pytest.raises(LearningError, match=cause) as caught:
        typed("sum,yes,1,,", row)
    assert caught.value.line == 3


def test_a_huge_or_absent_file_is_refused(tmp_path):
    with pytest.raises(LearningError, match="cannot read"):
        read_csv(tmp_path / "log.csv")
    with (tmp_path / "log.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(LearningError, match="50 MB"):
        read_csv(tmp_path / "log.csv")


texts = st.text("=+-@'\" \t\r\n,;.1e%aAé", max_size=5) | st.sampled_from(
    ["=SUM(A1)", "true", "NA", "action", "Time", "x", "1,5", "007", "yes", "Total", "#REF!", "?"]
)
values = texts | st.booleans() | st.none() | st.floats(-1e17, 1e17)
states = st.dictionaries(texts.filter(bool), values, max_size=3)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(states, texts.filter(bool), texts), max_size=3))
def test_any_history_is_safe_in_a_spreadsheet_and_reads_back(tmp_path_factory, rows):
    history, path = History(), tmp_path_factory.getbasetemp() / "round_trip.csv"
    for state, action, episode in rows:
        history.record(state, action, episode=episode)
    write_csv(history, path)
    assert list(read_csv(path)) == list(history)
    with path.open(newline="", encoding="utf-8") as file:
        for cell in (cell for row in csv.reader(file) for cell in row):
            if cell.startswith(("=", "+", "-", "@", "\t", "\r")):
                assert float(cell) < 0
