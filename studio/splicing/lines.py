"""Splices work on text with plain line feeds. This takes a file there and back."""

from __future__ import annotations

import difflib
import re
from collections import Counter

from ...decoding import decode
from .layout import Refused

_ENDING = re.compile(r"\r\n|\r|\n")


def decoded(data: bytes) -> str:
    return _ENDING.sub("\n", _decode(data)[0])


def encoded(text: str, like: bytes) -> bytes:
    """In the encoding of `like`. Each line that it has too keeps its ending."""
    old, encoding = _decode(like)
    mark = like.removesuffix(old.encode(encoding))
    endings, lines = _ENDING.findall(old), text.split("\n")
    usual = Counter(endings or ["\n"]).most_common(1)[0][0]
    chosen = [usual] * len(lines)
    if len(set(endings)) > 1:
        old_lines = _ENDING.split(old)[:-1]
        # A line that has moved is known by its text.
        by_text = dict(zip(old_lines, endings, strict=True))
        chosen = [by_text.get(line, usual) for line in lines]
        matcher = difflib.SequenceMatcher(None, old_lines, lines, autojunk=False)
        for was, now, count in matcher.get_matching_blocks():
            chosen[now : now + count] = endings[was : was + count]
    chosen[-1] = ""
    try:
        return mark + "".join(map(str.__add__, lines, chosen)).encode(encoding)
    except UnicodeError:
        raise Refused("this text has half of a character in it") from None


def _decode(data: bytes) -> tuple[str, str]:
    try:
        return decode(data)
    except UnicodeError:
        raise Refused("this is not UTF-8 or UTF-16 text; save the file as UTF-8") from None
