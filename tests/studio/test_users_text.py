"""Characters that a terminal would obey, or XML can't hold, are shown by every command."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

ODD = "\ufffe\uffff\u202e\u2066\u2028\x1b"
WRITTEN = f"a{ODD}z".encode("unicode_escape").decode()
TREE = f"""
description: "{WRITTEN}"
variables: {{word: "{WRITTEN}"}}
tree: {{name: "{WRITTEN}", say: "{WRITTEN}"}}
"""


@pytest.fixture(autouse=True)
def files(write, pardner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pal.yaml", TREE)
    write("other.yaml", "tree: {wait: 1}")
    write("bad.yaml", f'tree: {{do: "{WRITTEN}"}}')
    write("log.csv", f"action,gold{ODD}\n" + f"a{ODD}z,1\n" * 12)
    write(
        "pal.test.yaml",
        f'tests: [{{name: "{WRITTEN}", steps: [{{never: {{says: "{WRITTEN}"}}, for: 1s}}]}}]',
    )
    pardner(
        "run",
        "pal.yaml",
        "--ticks",
        2,
        "--trace",
        "t.trace",
        "--history",
        "log.csv",
        "--profile",
        "p",
    )


@pytest.mark.parametrize(
    "command",
    [
        "show pal.yaml",
        "show pal.yaml --format dot",
        "check bad.yaml",
        "run pal.yaml --ticks 2 --history log.csv",
        "trace t.trace",
        "why t.trace --tick 0",
        "replay t.trace --tree other.yaml",
        "test pal.yaml",
        "profile show p",
    ],
)
def test_no_command_prints_them_raw(pardner, command):
    outcome = pardner(*command.split())
    printed = outcome.out + outcome.err
    assert "u202e" in printed and not set(ODD) & set(printed)


def test_svg_and_junit_are_well_formed(pardner):
    pardner("test", "pal.yaml", "--junit", "out.xml")
    for text in (pardner("show", "pal.yaml", "--format", "svg").out, Path("out.xml").read_bytes()):
        assert r"a\ufffe\uffff\u202e" in "".join(ElementTree.fromstring(text).itertext())
