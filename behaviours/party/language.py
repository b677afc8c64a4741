"""A translation of what the player reads, from a gettext file.

The party itself keeps to the tree's own words, so a run, its trace and its saves are the same in
every language.
"""

from __future__ import annotations

import hashlib
import os
import re

from ...decoding import decode
from ...engine.expressions.template import BRACES
from ...engine.reading import Report, Source, Spot
from ...engine.reading.problems import MAX_FILE_BYTES
from .speech import Line

_ID_LENGTH = 8


def line_id(written: str) -> str:
    """It lasts for as long as the line's words do, wherever the line moves to."""
    return hashlib.sha256(written.encode(errors="surrogatepass")).hexdigest()[:_ID_LENGTH]


class Language:
    """Raises `LoadError`. What the file does not translate, or marks as fuzzy, stays as it is."""

    def __init__(self, file: str | os.PathLike[str] | Source | None = None) -> None:
        source = file if isinstance(file, Source | None) else Source.read(os.fspath(file))
        self._translations = {} if source is None else _translations(source)

    def words(self, text: str) -> str:
        return self._translations.get(text, text)

    def line(self, line: Line) -> str:
        if not (self._translations and line.written):
            return self.words(line.text)
        given: dict[str, list[str]] = {}
        for name, value in zip(_braces(line.written), line.values, strict=True):
            given.setdefault(name, []).append(self.words(value))

        def filled(found: re.Match[str]) -> str:
            left = given.get(_tidied(found[0]), [found[0][0]])
            return left.pop(0) if len(left) > 1 else left[0]

        return BRACES.sub(filled, self.words(line.written))


def _tidied(braces: str) -> str:
    return "".join(braces.split())


def _braces(text: str) -> list[str]:
    return [_tidied(each) for each in BRACES.findall(text) if each not in ("{{", "}}")]


def _translations(source: Source) -> dict[str, str]:
    import polib

    report, hint = Report(), "make one from the template that 'pardner lines' writes"
    if len(source.data) > MAX_FILE_BYTES:
        message = f"this file is over the limit of {MAX_FILE_BYTES:,} bytes"
        raise report.refuse(Spot(source), "too-large", message, "leave out its comments")
    try:
        # Without a line's end, polib would take the text for a file's name.
        file = polib.pofile(decode(source.data)[0] + "\n")
    except UnicodeError:
        message = "this is not UTF-8 text"
        raise report.refuse(Spot(source), "encoding", message, "save it as UTF-8") from None
    except (OSError, ValueError) as error:
        line = re.search(r"line (\d+)", str(error))
        spot = Spot(source, int(line[1]) if line else 1)
        raise report.refuse(spot, "syntax", "this is not a line of a .po file", hint) from None
    if not file:
        raise report.refuse(Spot(source), "empty", "this file has no lines", hint)
    for entry in (entries := file.translated_entries()):
        wanted, given = (set(_braces(each)) for each in (entry.msgid, entry.msgstr))
        if entry.msgstr and wanted != given:
            faults = [f"lacks {each}" for each in sorted(wanted - given)]
            faults += [f"has {each}, which the line does not" for each in sorted(given - wanted)]
            below = enumerate(source.lines[max((entry.linenum or 1) - 1, 0) :], entry.linenum or 1)
            line = next((number for number, text in below if text.startswith("msgstr")), 1)
            message = f"this translation {' and '.join(faults)}"
            report.error(Spot(source, line), "values", message, "copy each {value} unchanged")
    report.raise_errors()
    return {entry.msgid: entry.msgstr for entry in entries if entry.msgstr}
