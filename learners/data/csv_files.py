"""A history as a CSV file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from os import PathLike
from pathlib import Path

from ..errors import LearningError, require, require_format
from . import csv_cells as cells
from .csv_columns import Declared, read_column, spelled_as
from .csv_roles import AS_NAMED, Heading, Roles
from .files import MEGABYTE, read_text, write_atomically
from .history import Demonstration, History
from .states import Point, Value

FORMAT = 1  # has no mark; any later one will name itself in a title line, as FORMAT_MARK reads
FORMAT_MARK = re.compile(r"\W*pardner history\W+format (\d{1,9})", re.IGNORECASE)
RESAVE = "save it again as CSV UTF-8"
SIZE_LIMIT = 50 * MEGABYTE
MOST_LINES = 200_000
MOST_COLUMNS = 2_000
TITLE_LINES = 50
SEPARATORS = ",;\t|"
PLACE, ORIGIN = ("x", "y", "z"), ("origin_x", "origin_y", "origin_z")

Row = tuple[int, list[str]]  # a line number and its cells


def read_csv(
    file: str | PathLike[str],
    *,
    action: str | None = None,
    episode: str | None = None,
    drop: Iterable[str] = (),
    game: Declared | None = None,
) -> History:
    """Read a log of at most 50 MB and 200,000 lines, keeping every row.

    It needs an `action` column. `episode`, `time`, `x`, `y`, `z` and `origin_x`, `origin_y`,
    `origin_z` are optional, and every other column is a feature. `action` and `episode` name the
    columns that have those parts, and `drop` those to leave out, in which `*` stands for any text.
    With a `game`, each cell is read as the type of its fact.
    """
    path, roles = Path(file), Roles(action, episode, tuple(drop))
    return parse_csv(read_text(path, SIZE_LIMIT, RESAVE), path, roles, game)


def parse_csv(
    text: str, path: Path, roles: Roles = AS_NAMED, game: Declared | None = None
) -> History:
    try:
        return _parse(text, roles, game)
    except LearningError as error:
        raise error.at(path) from None


def write_csv(history: History, file: str | PathLike[str]) -> None:
    """Write a history atomically, in a form that is safe to open in a spreadsheet."""
    rows = [(_fixed_cells(row), row.state.unpack()) for row in history]
    used = {name for fixed, _ in rows for name, value in fixed.items() if value is not None}
    columns = [name for name in cells.COLUMNS if name in used or name == "action"]
    features = history.features
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if Path(file).suffix.lower() == ".tsv" else ",")
    writer.writerow([*columns, *map(cells.write_heading, features)])
    for fixed, state in rows:
        values = (*map(fixed.get, columns), *map(state.get, features))
        writer.writerow(map(cells.write_value, values))
    write_atomically(Path(file), text.getvalue())


def _fixed_cells(row: Demonstration) -> dict[str, Value]:
    whole = re.fullmatch(r"0|[1-9][0-9]{0,8}", row.episode)
    return {
        "episode": int(row.episode) if whole else row.episode,
        "time": row.time,
        **dict(zip(PLACE, row.place or (), strict=False)),
        **dict(zip(ORIGIN, row.origin or (), strict=False)),
        "action": row.action,
    }


def _parse(text: str, roles: Roles, game: Declared | None) -> History:
    lines = max(text.count("\n"), text.count("\r"))
    require(lines <= MOST_LINES, f"the file is over the limit of {MOST_LINES:,} lines")
    separator, line, header, rest = _find_header(text, roles)
    headings = _headings(header, line, roles)
    actions, types = (game.actions, game.feature_types) if game else ((), {})
    fixed = {name: at for at, (name, is_fixed) in enumerate(headings) if is_fixed}
    rows = list(_rows(rest, separator, line, header, fixed["action"]))
    rows = _without_totals(rows, fixed["action"], actions)
    texts = {("action", True), ("episode", True), ("", False)}
    valued = [at for at, heading in enumerate(headings) if heading not in texts]
    columns: dict[int, dict[str, int]] = {at: {} for at in valued}
    for line, row in rows:
        for at in valued:
            columns[at].setdefault(row[at], line)
    features = {at: spelled_as(headings[at][0], types) for at in valued if not headings[at][1]}
    facts = {at: types.get(name) for at, name in features.items()}
    numeric = (at for at in valued if getattr(facts.get(at), "kind", None) != "text")
    point = cells.decimal_mark({k: v for at in numeric for k, v in columns[at].items()}, separator)
    values = {at: read_column(headings[at][0], columns[at], point, facts.get(at)) for at in valued}
    history = History(limit=None)
    for line, row in rows:
        state = {name: values[at][row[at]] for at, name in features.items()}
        described = {name: row[at] for name, at in fixed.items()}
        numbers = {name: values[at][row[at]] for name, at in fixed.items() if at in values}
        try:
            _record(history, state, described, numbers, actions)
        except LearningError as error:
            raise LearningError(error.cause, error.hint, line=line) from None
    history.end_episode()
    return history


def _find_header(text: str, roles: Roles) -> tuple[str, int, list[str], io.StringIO]:
    """The header is the first line that, cut at some separator, has the action's heading.

    A line with no other cell may be a title, so a later one that has more comes first.
    """
    stream = io.StringIO(text, newline="")
    widest, lone = "", None
    for number in range(1, TITLE_LINES + 1):
        start, line = stream.tell(), stream.readline()
        end = stream.tell()
        if mark := FORMAT_MARK.match(line):
            require_format({"format": int(mark[1])}, FORMAT, "history")
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            stream.seek(start)
            header = _header_at(stream, separator)
            if any(map(roles.is_action, header)):
                wrapped = text.count("\n", end, stream.tell())  # a heading may hold line breaks
                if any(header[1:]):
                    return separator, number + wrapped, header, stream
                lone = lone or (separator, number + wrapped, header, stream.tell())
        stream.seek(end)
        widest = max(widest, line.strip(), key=lambda line: sum(map(line.count, SEPARATORS)))
    if lone:
        stream.seek(lone[3])
        return *lone[:3], stream
    require(bool(text.strip()), "the file is empty")
    hint = "name the column that holds what the player did `action`, or give its name as --action"
    hint = "check the spelling" if roles.action else hint
    cause = f"there is no `{roles.action or 'action'}` column"
    raise LearningError(cause, f"{hint}; found {widest[:80]!r}" if widest else hint)


def _header_at(stream: io.StringIO, separator: str) -> list[str]:
    try:
        return next(_split(stream, separator, 0), (0, []))[1]
    except LearningError:  # a title need not be well-formed CSV
        return []


def _headings(header: list[str], line: int, roles: Roles) -> list[Heading]:
    if len(header) > MOST_COLUMNS:
        raise LearningError(f"the file is over the limit of {MOST_COLUMNS:,} columns", line=line)
    headings = roles.headings(header)
    for at, heading in enumerate(headings):
        if heading[0] and heading in headings[:at]:
            cause = f"columns {headings.index(heading) + 1} and {at + 1} are both {heading[0]!r}"
            raise LearningError(cause, "rename or remove one", line=line)
    return headings


def _split(stream: io.StringIO, separator: str, before: int) -> Iterator[Row]:
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    start = before + 1
    try:
        for row in reader:
            yield start, [cell.strip() for cell in row]
            start = before + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            cause = f"a cell of this row is over the limit of {csv.field_size_limit():,} characters"
            is_one_line = before + reader.line_num == start
            hint = "shorten it" if is_one_line else "shorten it, or close its quotation mark"
            raise LearningError(cause, hint, line=start) from None
        hint = "look for a quotation mark that is out of place"
        raise LearningError(f"this row is not CSV: {error}", hint, line=start) from None


def _rows(
    rest: io.StringIO, separator: str, before: int, header: list[str], action: int
) -> Iterator[Row]:
    """The rows that hold data, each as wide as the header."""
    width, headings = len(header), list(map(cells.read_heading, header))
    for line, row in _split(rest, separator, before):
        if not any(row) or row == ["```"]:
            continue
        if any(row[width:]):
            cause = f"this row has {len(row)} cells, but the header has {width}"
            hint = f"put double quotes round a cell that holds {separator!r}"
            raise LearningError(cause, hint, line=line)
        row += [""] * (width - len(row))
        repeats_header = row[action].lower() == header[action].lower() and width > 1
        if not (repeats_header and list(map(cells.read_heading, row[:width])) == headings):
            yield line, row


def _without_totals(rows: list[Row], action: int, known: Collection[str]) -> list[Row]:
    """A row that sums up others has such a word for its action, or first and in place of one."""
    counts = Counter(row[action] for _, row in rows)

    def sums_up(row: list[str], is_last: bool) -> bool:
        did, label = row[action], next(filter(None, row))
        if cells.TOTAL.fullmatch(did):
            # A game may have an action called `sum`, or even `total`.
            is_action = did in known or (did.isalpha() and not known and counts[did] > 1)
            return "sub" in did.lower() or (not is_action and (is_last or "total" in did.lower()))
        has_no_action = not did or (counts[did] == 1 and cells.number(did, ".") is not None)
        return has_no_action and bool(cells.TOTAL.fullmatch(label))

    while rows and sums_up(rows[-1][1], is_last=True):
        rows.pop()
    return [(line, row) for line, row in rows if not sums_up(row, is_last=False)]


def _record(
    history: History,
    state: dict[str, Value],
    fixed: dict[str, str],
    values: dict[str, Value],
    actions: Collection[str],
) -> None:
    require(bool(fixed["action"]), "this row has no action", "fill it in, or remove the row")
    numbers: dict[str, float] = {}
    for name in ("time", *PLACE, *ORIGIN):
        value = values.get(name)
        if isinstance(value, str | bool):
            hint = "give it in seconds" if name == "time" else None
            raise LearningError(f"{name} must be a number, not {fixed[name]!r}", hint)
        if value is not None:
            numbers[name] = value
    history.record(
        state,
        spelled_as(cells.read_text(fixed["action"]), actions),
        _point(numbers, PLACE),
        time=numbers.get("time"),
        origin=_point(numbers, ORIGIN),
        episode=cells.read_text(fixed["episode"]) if fixed.get("episode") else None,
    )


def _point(numbers: dict[str, float], names: tuple[str, str, str]) -> Point | None:
    given = [name for name in names if name in numbers]
    if not given:
        return None
    for name in names[:2]:
        require(name in numbers, f"this row has {given[0]} but no {name}")
    return tuple(numbers[name] for name in given)
