"""The pieces of a report's page. All text is escaped unless it is already `Html`."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...engine.reading import printable
from . import figures
from .results import Difference

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Html(str):
    """Text that is markup already."""


def tag(name: str, *children: str, **attributes: str) -> Html:
    inner = "".join(each if isinstance(each, Html) else _escape(each) for each in children)
    opening = " ".join(
        [name, *(f'{key.rstrip("_")}="{_escape(value)}"' for key, value in attributes.items())]
    )
    return Html(f"<{opening}>" if name in ("img", "meta") else f"<{opening}>{inner}</{name}>")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "figures") -> Html:
    """Each row's first cell is its heading."""
    head = tag("tr", *(tag("th", heading, scope="col") for heading in headings))
    body = (
        tag("tr", tag("th", first, scope="row"), *(tag("td", cell) for cell in cells))
        for first, *cells in rows
    )
    whole = tag("table", tag("thead", head), tag("tbody", *body), class_=kind)
    return tag("div", whole, class_="scroll")


def coloured(found: Difference | None, sign: int, text: str = "") -> Html:
    """The difference, or `text` in its colour. `sign` is 1 if more is better, and -1 if less."""
    interval = figures.estimate(found)
    return tag("span", text or interval, class_=figures.tone(found, sign), title=interval)


def section(title: str, note: str, *parts: Html) -> Html:
    return tag("section", tag("h2", title), tag("p", note, class_="note"), *parts)


def page(title: str, *parts: Html) -> str:
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", **{"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", title),
        tag("style", Html(style)),
    )
    return f"<!doctype html>\n{tag('html', head, tag('body', *parts), lang='en')}\n"


def _escape(text: str) -> str:
    return html.escape(printable(text))
