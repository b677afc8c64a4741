"""Runs the YAML parser, and turns its complaints into ones that a designer can act on."""

from __future__ import annotations

import re

import yaml
from yaml.reader import ReaderError

from .problems import LoadError, Report, Source, Spot

# A tree's 64 levels take two of YAML's each, and the file's own keys take a few more.
MAX_NESTING = 140
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

# What a line looks like, the cause to give, and its cure.
_MANGLED = (
    (r"^\s*\t", "YAML does not allow tabs for indentation", "indent with spaces"),
    (
        r":\s+[\"']?\{[^{}:]*\}\s*[^\s#,}\]]",
        "YAML reads text that starts with '{' as a mapping",
        'put the text in quotes: say: "{plan.action} next"',
    ),
    (
        r":\s+[>|]\s*[^\s#+-]",
        "YAML reads a leading '>' or '|' as the start of a block of text",
        "a comparison needs its left side, as in 'gold > 3'",
    ),
    (r":\s+!", "YAML reads a leading '!' as a tag", "write 'not' for negation"),
    (
        r"^[\s-]*[\w ]+:\s+[\"'][^\"']*[\"']\s*[^\s#]",
        "YAML ends this value at the closing quote",
        "put the whole value in the other kind of quotes",
    ),
    (
        r"^[\s-]*[\w ]+:\s+[^\"'{\[#]*:(\s|$)",
        "YAML reads the second ': ' on this line as another key",
        "give each key a line of its own, or put text that has ': ' in quotes",
    ),
    (
        r"\{[^{}]*:[^{}]*\w\[",
        "inside braces, YAML reads '[' as the start of a list",
        "put the expression in quotes, or write the mapping on lines of its own",
    ),
)


def compose(source: Source, report: Report) -> yaml.Node | None:
    try:
        return yaml.compose(source.data, Loader=_LOADER)
    except RecursionError:
        raise nested_too_deeply(Spot(source), report) from None
    except ReaderError as error:
        spot = Spot(source, source.data[: error.position].count(b"\n") + 1)
        message = f"this is not UTF-8 or UTF-16 text ({error.reason})"
        raise report.refuse(spot, "encoding", message, "save the file as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        raise _explain(error, source, report) from None


def nested_too_deeply(spot: Spot, report: Report) -> LoadError:
    message = "this is nested more deeply than the limit of 64 levels"
    return report.refuse(spot, "too-deep", message, "flatten it")


def _explain(error: yaml.MarkedYAMLError, source: Source, report: Report) -> LoadError:
    mark = error.problem_mark or error.context_mark
    spot = Spot(source, mark.line + 1, mark.column + 1) if mark else Spot(source)
    if "nesting depth" in str(error.problem):
        return nested_too_deeply(spot, report)
    line = source.line(spot.line)[:1000]
    for pattern, message, hint in _MANGLED:
        if re.search(pattern, line):
            return report.refuse(spot, "syntax", message, hint)
    message, hint = f"this is not valid YAML: {error.problem}", "check the indentation"
    if error.context and error.context_mark:
        message += f", {error.context} that starts on line {error.context_mark.line + 1}"
        if "flow" in error.context or "quoted" in error.context:
            hint = "check that each bracket and quote is closed"
    if "alias" in str(error.problem):
        hint = "'*name' needs an earlier '&name'; put text that starts with '*' in quotes"
    if "document" in str(error.problem):
        hint = "a file holds one document; remove the extra '---' or stray text"
    return report.refuse(spot, "syntax", message, hint)
