// @ts-check
// Changes that lost a clash. A new one is a question under the header; the rest wait in a list.

import { html, put, whenDifferent } from "viewer/dom.js";

export function offerList(editor) {
  const element = html("div", { class: "offered", role: "alert" });
  let showsAll = false;
  const toggle = () => {
    showsAll = !showsAll;
    editor.store.set();
  };
  const button = html("button", { class: "plain set-aside", onclick: toggle });

  function card({ id, file, reason, isOpen, canUse, lines }) {
    const choice = (choice, text, kind = "plain") =>
      html("button", { class: kind, onclick: () => editor.change("settle", { id, choice }) }, text);
    const choices = isOpen
      ? [choice("use", "Use mine (+)", "main"), choice("leave", "Keep theirs (−)")]
      : [canUse && choice("use", "Put it back"), choice("discard", "Discard")];
    const outcome = isOpen ? " The one that you don't choose is kept under 'Set aside'." : "";
    return html(
      "aside",
      { "data-is-open": isOpen },
      html("p", null, html("b", null, file), html("span", null, reason + outcome), choices),
      html(
        "pre",
        null,
        lines.map((line) => html("div", { "data-sign": line[0] }, line)),
      ),
    );
  }

  const draw = whenDifferent((offers, showsAll) => {
    const count = offers.filter((each) => !each.isOpen).length;
    Object.assign(button, { textContent: `Set aside (${count})`, hidden: !count });
    button.ariaExpanded = showsAll;
    put(element, offers.filter((each) => each.isOpen || showsAll).map(card));
  });
  editor.store.subscribe(() => {
    showsAll &&= editor.state.offers.some((each) => !each.isOpen);
    draw(editor.state.offers, showsAll);
  });
  return { element, button };
}
