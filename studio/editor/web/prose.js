// Help and problems, as elements.

import { html } from "viewer/dom.js";

/** A docstring's paragraphs, less any example, with `code` set as code. */
export function prose(text) {
  const part = (piece, index) => (index % 2 ? html("code", null, piece) : piece);
  const paragraphs = text
    .split("```")[0]
    .split("\n\n")
    .filter((each) => each.trim());
  return paragraphs.map((each) => html("p", null, each.split("`").map(part)));
}

export function problemLine({ severity, message, hint }) {
  return html(
    "p",
    { class: `problem ${severity}` },
    html("b", null, message),
    hint && ` — ${hint}`,
  );
}
