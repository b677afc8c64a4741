"""The shipped companions stay short enough for a designer to read."""

import pytest
import yaml

from pardner import load

PROSE = ("note", "description", "say", "ask")


def values(written):
    if isinstance(written, dict):
        written = [value for key, value in written.items() if key not in PROSE]
    if isinstance(written, list):
        return [each for item in written for each in values(item)]
    return [written]


@pytest.mark.parametrize("game", ["towers", "caves", "turret"])
def test_a_companion_is_short_and_has_no_long_expression(game):
    tree = load(game)
    files = {name: each.text for name, each in tree.sources.items() if not name.endswith("/habits")}
    assert files[tree.name].count("\n") <= 120
    assert sum(text.count("\n") for text in files.values()) <= 300
    written = values([yaml.load(text, yaml.BaseLoader) for text in files.values()])
    assert [each for each in written if len(each) > 100] == []
