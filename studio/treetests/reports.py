"""Test results as text, and as the JUnit XML that CI services read."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree

from ...engine.reading import LoadError, printable
from ..output import columns, counted, printable_lines
from .coverage import Coverage
from .running import Failure, Result

_MOST_SEEDS_LISTED = 10


def result_lines(result: Result) -> Iterator[str]:
    seeds = f"  ({counted(len(result.seeds), 'seed')})" if len(result.seeds) > 1 else ""
    yield f"  {'FAIL' if result.failures else 'ok  '}  {result.name}{seeds}"
    for failure in result.failures:
        yield from (f"        {line}" for line in _failure_lines(result, failure))


def _failure_lines(result: Result, failure: Failure) -> Iterator[str]:
    yield f"{result.file}:{failure.line}: {failure.message}"
    others = [str(seed) for seed in failure.failed_seeds[1:]]
    if len(others) > _MOST_SEEDS_LISTED:
        others[_MOST_SEEDS_LISTED:] = ["..."]
    also = f" (it also fails with {', '.join(others)})" if others else ""
    yield f"seed {failure.seed}, tick {failure.tick}{also}"
    yield f'pardner why "{failure.trace}" --tick {failure.tick}'


def coverage_lines(coverage: Coverage) -> list[str]:
    rows = []
    for file in coverage.to_json():
        spans = []
        for has_run, nodes in itertools.groupby(file["nodes"], key=lambda node: node["ran"]):
            lines = [node["line"] for node in nodes]
            if not has_run:
                spans.append(f"{lines[0]}" + f"-{lines[-1]}" * (lines[-1] != lines[0]))
        missed = f"not run: line{'s' * ('-' in spans[0] or len(spans) > 1)} " if spans else ""
        count, share = f"{file['ran']} of {file['total']}", 100 * file["ran"] // file["total"]
        rows.append((file["file"], count, f"{share}%", missed + ", ".join(spans)))
    return ["Nodes that ran", *columns(rows)] if rows else []


def write_junit(path: Path, results: Sequence[Result], broken: Mapping[str, LoadError]) -> None:
    """A file that could not be read is one test with an error."""
    failed = sum(bool(result.failures) for result in results)
    total = len(results) + len(broken)
    root = _element(None, "testsuites", tests=total, failures=failed, errors=len(broken))
    for file, group in itertools.groupby(results, key=lambda result: result.file):
        _add_suite(root, file, list(group))
    for file, error in broken.items():
        suite = _element(root, "testsuite", name=file, tests=1, failures=0, errors=1)
        case = _element(suite, "testcase", classname=file, name="the file can be read", file=file)
        _element(case, "error", message=error.problems[0].message).text = printable_lines(
            str(error)
        )
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)


def _add_suite(root: ElementTree.Element, file: str, results: Sequence[Result]) -> None:
    failed = sum(bool(result.failures) for result in results)
    seconds = round(sum(result.seconds for result in results), 3)
    counts = {"tests": len(results), "failures": failed, "errors": 0}
    suite = _element(root, "testsuite", name=file, time=seconds, **counts)
    for result in results:
        where = {"classname": file, "file": file, "line": result.line}
        case = _element(suite, "testcase", name=result.name, time=result.seconds, **where)
        if result.failures:
            lines = [line for each in result.failures for line in _failure_lines(result, each)]
            failure = _element(case, "failure", message=result.failures[0].message)
            failure.text = printable_lines("\n".join(lines))


def _element(parent: ElementTree.Element | None, tag: str, **values: object) -> ElementTree.Element:
    """XML can't hold control characters at all."""
    element = ElementTree.Element(tag, {key: printable(str(each)) for key, each in values.items()})
    if parent is not None:
        parent.append(element)
    return element
