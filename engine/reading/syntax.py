"""Runs the YAML parser, and turns its complaints into ones that a designer can act on."""

from __future__ import annotations

import re
from typing import Any

import yaml
from yaml.reader import ReaderError

from .problems import LoadError, Report, Source, Spot

# A tree's 64 levels take two of YAML's each, and the file's own keys take a few more.
MAX_NESTING = 140
MERGE_TAG = "tag:yaml.org,2002:merge"
_USUAL_TAGS = {
    yaml.ScalarNode: yaml.SafeLoader.DEFAULT_SCALAR_TAG,
    yaml.SequenceNode: yaml.SafeLoader.DEFAULT_SEQUENCE_TAG,
    yaml.MappingNode: yaml.SafeLoader.DEFAULT_MAPPING_TAG,
}
_QUICKEST: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Loader(_QUICKEST):
    """It does not try values against YAML's types, since a field decides what its text means."""

    def resolve(self, kind: type, value: str | None, implicit: Any) -> str:
        return MERGE_TAG if value == "<<" and implicit[0] else _USUAL_TAGS[kind]


SET_ASIDE = "tag:pardner,2026:set-aside"
_MOST_SET_ASIDE = 10
_KEY = re.compile(r"[ -]*\w[\w ]*: +")
_LONGEST_LINE = 1000
_MISPLACED_NO_BREAK_SPACE = re.compile(r"^[ -]*([\w ]+:)?\xa0")
_NOT_A_SPACE = (
    "this line has a no-break space, as text copied from a web page often does",
    "type ordinary spaces for its indentation, and after its ':' or '-'",
)

# What a line looks like, the cause to give, and its cure.
_MANGLED = (
    (r"^\s*\t", "YAML does not allow tabs for indentation", "indent with spaces"),
    (_MISPLACED_NO_BREAK_SPACE.pattern, *_NOT_A_SPACE),
    (r"^\s*```", "this line is Markdown's fence, not YAML", "remove the lines with ```"),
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
    (
        r":\s+!",
        "YAML reads a leading '!' as a tag",
        "write 'not' for negation, as in 'not alert', or put text in quotes",
    ),
    (
        r"^[\s-]*\w[\w ]*:\s+([@%`,]|[&*?-](\s|$)|\*\w+[^\w\s-]|\[[^\[\]]*\]\s*[^\s#])",
        "YAML gives the first character of this value a meaning of its own",
        "put the whole value in quotes",
    ),
    (
        r"^[\s-]*\w[\w ]*:\s+[\"'][^\"']*[\"']\s*[^\s#]",
        "YAML ends this value at the closing quote",
        "put text in the other kind of quotes, or an expression in round brackets",
    ),
    (
        r"^[\s-]*\w[\w ]*:\s+[^\"'{\[#]*:(\s|$)",
        "YAML reads the second ': ' on this line as another key",
        "give each key a line of its own, or put text that has ': ' in quotes",
    ),
    (
        r"\{[^{}:]*:[^{}]*(\w|[\w+*/=<>-] )\[",
        "inside braces, YAML reads '[' as the start of a list",
        "put the expression in quotes, or write the mapping on lines of its own",
    ),
)


def compose(source: Source, report: Report) -> yaml.Node | None:
    """A value that is not YAML is reported, and tagged `SET_ASIDE`."""
    try:
        return yaml.compose(source.data, Loader=Loader)
    except RecursionError:
        raise nested_too_deeply(Spot(source), report) from None
    except ReaderError as error:
        spot = Spot(source, source.data[: error.position].count(b"\n") + 1)
        if "control characters" in error.reason and b"\0" not in source.data:
            message = "this line has a control character, which YAML does not allow"
            raise report.refuse(spot, "encoding", message, "type the line again") from None
        message = f"this is not UTF-8 or UTF-16 text ({error.reason})"
        raise report.refuse(spot, "encoding", message, "save the file as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        return _read_on(error, source, report)


def _read_on(error: yaml.MarkedYAMLError, source: Source, report: Report) -> yaml.Node | None:
    """One mistyped value need not hide the file's other problems."""
    lines, refusal = list(source.lines), _explain(error, source, report)
    for _ in range(_MOST_SET_ASIDE):
        if not _set_aside(error, lines):
            break
        refusal = _explain(error, source, report)
        try:
            return yaml.compose("\n".join(lines), Loader=Loader)
        except yaml.MarkedYAMLError as later:
            error = later
        except (ReaderError, RecursionError):
            break
    raise refusal from None


def _set_aside(error: yaml.MarkedYAMLError, lines: list[str]) -> bool:
    mark = error.problem_mark
    line = lines[mark.line][:_LONGEST_LINE] if mark and mark.line < len(lines) else ""
    key = _KEY.match(line)
    if not (mark and key and any(re.search(each[0], line) for each in _MANGLED)):
        return False
    lines[mark.line] = f'{key[0]}!<{SET_ASIDE}> "?"'
    return True


def refuse_no_break_space(text: str, spot: Spot, report: Report) -> None:
    """For a key or a line: to YAML, a no-break space is a letter like any other."""
    if "\xa0" in text and _MISPLACED_NO_BREAK_SPACE.match(text[:_LONGEST_LINE]):
        raise report.refuse(spot, "syntax", *_NOT_A_SPACE)


def nested_too_deeply(spot: Spot, report: Report) -> LoadError:
    message = "this is nested more deeply than the limit of 64 levels"
    return report.refuse(spot, "too-deep", message, "flatten it")


def _explain(error: yaml.MarkedYAMLError, source: Source, report: Report) -> LoadError:
    mark = error.problem_mark or error.context_mark
    spot = Spot(source, mark.line + 1, mark.column + 1) if mark else Spot(source)
    if "nesting depth" in str(error.problem):
        return nested_too_deeply(spot, report)
    line = source.line(spot.line)[:_LONGEST_LINE]
    for pattern, message, hint in _MANGLED:
        if re.search(pattern, line):
            return report.refuse(spot, "syntax", message, hint)
    if "mapping values" in str(error.problem) and (above := _line_above(spot)):
        return _ran_on(above, spot, report)
    message, hint = f"this is not valid YAML: {error.problem}", "check the indentation"
    if "'-' indicator" in str(error.problem):
        hint = "start a new entry with '- ', or line a key up with the word after the '- ' above"
    if "simple key" in str(error.context):
        hint = "write 'key: value', with a colon and a space"
        if start := error.context_mark:
            spot = Spot(source, start.line + 1, start.column + 1)
            refuse_no_break_space(source.line(spot.line), spot, report)
            message = "this line has no colon after its key"
    if error.context and error.context_mark:
        message += f", {error.context} that starts on line {error.context_mark.line + 1}"
        if "flow" in error.context or "quoted" in error.context:
            hint = "check that each bracket and quote is closed"
    if "alias" in str(error.problem):
        hint = "'*name' needs an earlier '&name'; put text that starts with '*' in quotes"
    if "document" in str(error.problem):
        hint = "a file holds one document; remove the extra '---' or stray text"
    return report.refuse(spot, "syntax", message, hint)


def _line_above(spot: Spot) -> Spot | None:
    """The start of the nearest line above that holds more than a comment."""
    for number in range(spot.line - 1, 0, -1):
        line = spot.source.line(number)
        if line.strip() and not line.lstrip().startswith("#"):
            return Spot(spot.source, number, len(line) - len(line.lstrip(" -")) + 1)
    return None


def _ran_on(above: Spot, spot: Spot, report: Report) -> LoadError:
    """YAML has taken the line at `spot` for more of the text on the line `above`."""
    words = above.source.line(above.line)[above.column - 1 :].partition(" #")[0].strip()
    refuse_no_break_space(above.source.line(above.line), above, report)
    if ": " in words:
        message = "YAML reads this line as more of the value above, because it is indented further"
        hint = f"line it up with '{words.partition(':')[0]}' on line {above.line}"
        return report.refuse(spot, "syntax", message, hint)
    key, _, value = words.partition(":")
    hint = f"write '{f'{key}: {value}'.strip()}'"
    message = "YAML needs a space after this colon"
    if not value:
        message = f"'{words}' needs a colon, because more follows it on line {spot.line}"
        hint += "; or, if it is a title or a comment, put '#' before it" * (above.column == 1)
    return report.refuse(above, "syntax", message, hint)
