from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...engine.reading import LoadError, Source
from ...games.kit.setup import SetupError
from ..output import counted, problem_json, remark, say, say_json
from ..plugins import load_vocabulary
from . import options

if TYPE_CHECKING:
    from ..treetests.running import Result


def test(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Test files, folders of them, or trees. With none, this folder.",
        ),
    ] = None,
    only: Annotated[
        str, typer.Option(metavar="TEXT", help="Only tests with this in their names.")
    ] = "",
    junit: Annotated[Path | None, typer.Option(metavar="F.xml", help="Write JUnit XML.")] = None,
    traces: Annotated[
        Path, typer.Option(metavar="DIR", help="Where a failure leaves its trace.")
    ] = Path("test-traces"),
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Run the tests written in NAME.test.yaml files."""
    from ..treetests import reports
    from ..treetests.coverage import Coverage
    from ..treetests.loading import read_tests
    from ..treetests.running import run_test

    options.require_writable(junit, "--junit", ".xml")
    words, coverage = load_vocabulary(plugins), Coverage()
    results: list[Result] = []
    broken: dict[str, LoadError] = {}
    # With --json the report is still worth having, as progress.
    tell = remark if as_json else say
    for file in _files(paths or ["."]):
        try:
            tests = read_tests(Source.read(file), words)
            chosen = [each for each in tests if only.casefold() in each.case.name.casefold()]
            if chosen:
                tell(file)
            for each in chosen:
                results.append(run_test(each, coverage, traces))
                for line in reports.result_lines(results[-1]):
                    tell(line)
        except LoadError as error:
            broken[file] = error
            remark(str(error))
    if not results and not broken:
        raise SetupError(f"no test has '{only}' in its name")
    if junit is not None:
        reports.write_junit(junit, results, broken)
    failed = sum(bool(result.failures) for result in results)
    if as_json:
        counts = {"passed": len(results) - failed, "failed": failed}
        say_json({**counts, **_details(results, broken), "coverage": coverage.to_json()})
    else:
        unread = f", {counted(len(broken), 'file')} with errors" if broken else ""
        say("", *reports.coverage_lines(coverage))
        say(f"{len(results) - failed} passed, {failed} failed{unread}")
    if failed or broken:
        raise typer.Exit(1)


def _files(paths: list[str]) -> list[str]:
    from ..treetests.loading import find_files

    files = []
    for path in paths:
        if not (found := find_files(path)):
            hint = "the tests of NAME.yaml go beside it, in NAME.test.yaml"
            raise SetupError(f"there are no tests for '{path}'", hint)
        files += found
    return list(dict.fromkeys(files))


def _details(results: list[Result], broken: dict[str, LoadError]) -> dict[str, Any]:
    problems = dict.fromkeys(each for error in broken.values() for each in error.problems)
    return {
        "tests": [{**asdict(result), "passed": not result.failures} for result in results],
        "errors": list(map(problem_json, problems)),
    }
