import pytest

from pardner.engine.reading import Declaration, LoadError, Source, read_declared


class Balance(Declaration):
    gold: int
    tower_cost: float = 5


def read(text):
    return read_declared(Balance, Source("balance.yaml", text.encode()))


def test_a_whole_file_is_read_as_its_declaration():
    assert read("Gold: 3\ntower-cost: 2.5") == Balance(gold=3, tower_cost=2.5)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("gold: lots\ntower_cots: 2", [(1, "wrong-type"), (2, "unknown-key")]),
        ("gold: 1\ngold: 2", [(2, "repeated-key")]),
        ("", [(1, "missing-key")]),
    ],
)
def test_every_problem_in_a_declared_file_is_raised_with_its_line(text, expected):
    with pytest.raises(LoadError) as raised:
        read(text)
    assert [(each.line, each.code) for each in raised.value.problems] == expected
