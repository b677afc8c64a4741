// Chooses among a tree's file and those that it includes.

import { html, put, whenChanged } from "viewer/dom.js";

export function fileChooser(editor) {
  function onchange() {
    editor.file = element.value;
    editor.store.set();
  }
  const element = html("select", { class: "file-chooser", "aria-label": "File", onchange });
  const option = ({ name, isUnsaved }) => html("option", { value: name }, name, isUnsaved && " •");
  const fill = whenChanged((files, chosen) => {
    put(element, files.map(option));
    element.value = chosen;
  });
  return { element, draw: () => fill(editor.state.files, editor.file) };
}
