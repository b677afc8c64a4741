"""What one cell of a history's CSV file means."""

import re

from ..errors import LearningError
from .states import Value

COLUMNS = ("episode", "time", "x", "y", "z", "origin_x", "origin_y", "origin_z", "action")
MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "nan", "null", "inf", "-inf", "infinity", "-infinity"}
)
# What people type where they have no number.
BLANKS = frozenset({"-", "--", "\N{EN DASH}", "\N{EM DASH}", "?"})
BOOLEANS = {"true": True, "false": False}
ANSWERS = {"yes": True, "no": False}
# What a spreadsheet shows for a formula that has no value, such as #DIV/0!, in any language.
FORMULA_ERROR = re.compile(r"#[^\s#]{2,16}[!?]|#[Nn]/?[A-Za-z]|Err:\d{3}|#{3,}")
TOTAL = re.compile(r"(?:(?:grand |sub[ -]?)?totals?|sum|average|mean) ?:?", re.IGNORECASE)
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
QUOTE = "'"  # a spreadsheet's own mark for "this is text"

_EXPONENT = r"(?:[eE][+-]?\d+)?"
_GROUPED = r"[1-9]\d{{0,2}}(?:[{mark} \u00a0\u202f']\d{{3}})+"
_NUMBERS = {
    point: re.compile(
        rf"[+-]?(?:(?:\d+|{_GROUPED.format(mark=mark)})(?:[{point}]\d*)?|[{point}]\d+){_EXPONENT}",
        re.ASCII,
    )
    for point, mark in ((".", ","), (",", "."))
}
_ACCOUNTED = re.compile(r"\((.+)\)|(.+)-")  # a negative number, as in (3) or 3-
_GROUP_MARKS = str.maketrans("", "", " \u00a0\u202f'")


def number(cell: str, point: str) -> float | None:
    """The cell's number where `point` is the decimal mark, or None if it is not one."""
    cell = cell.replace("\N{MINUS SIGN}", "-")
    if owed := _ACCOUNTED.fullmatch(cell):
        cell = f"-{owed[1] or owed[2]}"
    scale = 1
    if cell.endswith("%"):
        cell, scale = cell[:-1].rstrip(), 100
    if not _NUMBERS[point].fullmatch(cell):
        return None
    digits = cell.translate(_GROUP_MARKS).replace("," if point == "." else ".", "")
    return float(digits.replace(",", ".")) / scale


def decimal_mark(cells: dict[str, int], separator: str) -> str:
    """Whether these cells (each with its first line) write 1.5 or 1,5."""
    only: dict[str, str] = {}
    either = None
    for cell in cells:
        with_point, with_comma = number(cell, "."), number(cell, ",")
        if (with_point is None) != (with_comma is None):
            only.setdefault("," if with_point is None else ".", cell)
        elif with_point != with_comma:
            either = either or cell
    if len(only) == 2:
        raise LearningError(
            f"{only[',']!r} has a decimal comma, but {only['.']!r} on line {cells[only['.']]} has"
            " a decimal point",
            "use one of them throughout, or put an apostrophe before text that is not a number",
            line=cells[only[","]],
        )
    if not only and either and (separator == ";" or (separator != "," and "," in either)):
        raise LearningError(
            f"{either!r} could have a decimal mark or a thousands mark",
            "save numbers without thousands marks, or save the file with commas between cells",
            line=cells[either],
        )
    return next(iter(only), ".")


def read_value(cell: str, point: str) -> Value:
    """A feature's value, from a cell without its outer spaces."""
    lower = cell.lower()
    if lower in MISSING or FORMULA_ERROR.fullmatch(cell):
        return None
    if lower in BOOLEANS:
        return BOOLEANS[lower]
    found = number(cell, point)
    return read_text(cell) if found is None else found


def read_text(cell: str) -> str:
    """Undo `write_text`. An apostrophe that it would not have added is part of the text."""
    if not cell.startswith(QUOTE):
        return cell
    inner = cell[1:]
    if inner.endswith(QUOTE) and _needs_closing(inner[:-1]):
        return inner[:-1]
    return inner if _needs_quote(inner) else cell


def write_text(text: str) -> str:
    """Text that a spreadsheet would run, or that would read back as something else, is marked."""
    if _needs_closing(text):
        return f"{QUOTE}{text}{QUOTE}"
    return QUOTE + text if _needs_quote(text) else text


def write_value(value: Value) -> str:
    if isinstance(value, str):
        return write_text(value)
    return "" if value is None else str(value).lower()


def read_heading(cell: str) -> tuple[str, bool]:
    """A column's name, and whether it is one of `COLUMNS` rather than a feature."""
    if len(cell) > 1 and cell.startswith(QUOTE) and cell.endswith(QUOTE):
        return cell[1:-1], False
    name = "_".join(cell.lower().split())
    return name, name in COLUMNS


def write_heading(feature: str) -> str:
    """A name in apostrophes is exact, and is a feature even if it is `time` or `x`."""
    plain = feature and read_heading(feature) == (feature, False) and not _needs_quote(feature)
    return feature if plain else f"{QUOTE}{feature}{QUOTE}"


def _needs_closing(text: str) -> bool:
    """Spaces at the end need a mark after them, or they would be taken for padding."""
    bare = text.rstrip(QUOTE)
    return bare != bare.rstrip()


def _needs_quote(text: str) -> bool:
    bare = text.lstrip(QUOTE)
    return (
        bare.startswith(FORMULA_STARTS)
        or bare != bare.strip()
        or _needs_closing(bare)
        or bare.lower() in MISSING | BLANKS
        or bare.lower() in BOOLEANS | ANSWERS
        or bool(FORMULA_ERROR.fullmatch(bare) or TOTAL.fullmatch(bare))
        or number(bare, ".") is not None
        or number(bare, ",") is not None
    )
