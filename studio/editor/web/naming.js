// Dialogs that end with an answer.

import { html } from "viewer/dom.js";

/** `fill` gets a function to call with the answer. Gives null if the dialog is dismissed. */
export function dialog(kind, title, fill) {
  return new Promise((resolve) => {
    const finish = (answer) => {
      element.close();
      element.remove();
      resolve(answer);
    };
    const attributes = {
      class: `asking ${kind}`,
      "aria-label": title,
      onkeydown: (event) => event.stopPropagation(),
      oncancel: () => finish(null),
      onpointerdown: (event) => event.target === element && finish(null),
    };
    const element = html(
      "dialog",
      attributes,
      html("div", null, html("h2", null, title), fill(finish)),
    );
    document.body.append(element);
    element.showModal();
    element.querySelector("input[type=text]").select();
  });
}

export function askName(title, label, usual, verb) {
  return dialog("naming", title, (finish) => {
    const input = html("input", { type: "text", value: usual, autofocus: "", spellcheck: "false" });
    const done = () => input.value.trim() && finish(input.value.trim());
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      done();
    });
    return [
      html("label", null, label, input),
      html(
        "footer",
        null,
        html("button", { class: "plain", onclick: () => finish(null) }, "Cancel"),
        html("button", { class: "main", onclick: done }, verb),
      ),
    ];
  });
}
