"""Runs benchmarks, and writes their tables into docs/results.md. With no NAME, lists the tables."""

import argparse
import importlib
import os
import platform
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from tables import TABLES, Options

FOLDER = Path(__file__).resolve().parent
PAGE = FOLDER.parent / "docs" / "results.md"
# Keeps pygame's greeting out of the tables that are printed.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def declared_in(files: Iterable[str]) -> list[str]:
    for file in files:
        if (FOLDER / f"{file}.py").exists():
            importlib.import_module(file)
    return list(TABLES)


def machine() -> str:
    about = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    processor = model[1] if model else platform.processor() or platform.machine()
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores, {system}"


def markdown(rows: Iterable[Sequence[object]], command: str, hardware: str) -> str:
    cells = [[str(cell).replace("|", "\\|") for cell in row] for row in rows]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    lines.insert(1, "|" + "---|" * len(cells[0]))
    return "\n".join([*lines, "", f"`python benchmarks/results.py {command}` on {hardware}."])


def around(name: str, page: Path) -> tuple[str, str]:
    """The page up to the table's opening marker, and from its closing one."""
    before, opening, rest = page.read_text(encoding="utf-8").partition(f"<!-- table {name} -->\n")
    inside, closing, after = rest.partition("<!-- end -->")
    if not closing or "<!-- table " in inside:
        sys.exit(f"{page} needs a line '<!-- table {name} -->', and then '<!-- end -->'")
    return before + opening, closing + after


def chosen(names: Sequence[str]) -> list[str]:
    known, found = declared_in(name.partition(".")[0] for name in names), []
    for name in names:
        matching = [each for each in known if name in (each, each.partition(".")[0])]
        found += matching or sys.exit(f"no table is called '{name}'; give no name to list them")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="FILE.TABLE, or FILE for all its")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    parser.add_argument("--page", type=Path, help="write to this copy of the page")
    trial = parser.add_argument_group("trials", "These write nothing, unless --page is given.")
    trial.add_argument("--seeds", type=int, help="how many seeds")
    trial.add_argument("--first-seed", type=int)
    trial.add_argument("--tiny", action="store_true", help="only enough to show that it runs")
    given = parser.parse_args()
    if not given.names:
        print(*declared_in(sorted(path.stem for path in FOLDER.glob("*.py"))), sep="\n")
        return
    options = Options(given.seeds, given.first_seed, given.jobs, given.tiny)
    counts = {"--seeds": given.seeds, "--first-seed": given.first_seed}
    flags = [f"{flag} {count}" for flag, count in counts.items() if count is not None]
    flags += ["--tiny"] * given.tiny
    page, names = given.page or (None if flags else PAGE), chosen(given.names)
    # A missing marker is reported before minutes of work, not after.
    for name in names if page else ():
        around(name, page)
    for name in names:
        text = markdown(TABLES[name](options), " ".join([name, *flags]), machine())
        print(text, end="\n\n", flush=True)
        if page:
            before, after = around(name, page)
            page.write_text(f"{before}{text}\n{after}", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
