// The form for all of a file but its nodes: game, includes, variables, learners and the rest.

import { html, put, whenChanged } from "viewer/dom.js";
import { editorOf } from "./editor.js";
import { fileChooser } from "./file-chooser.js";
import { liveForm } from "./form.js";

export const pane = { key: "file", name: "File", panel: "reasons", order: 2, make: fileView };

function fileView(store) {
  const editor = editorOf(store);
  const [locked, fields] = [html("div"), html("div")];
  const element = html("div", { class: "view form file-form" }, locked, fields);
  const load = liveForm(editor, fields, {});
  const chooser = fileChooser(editor);
  const explain = whenChanged((reason) =>
    put(locked, reason && html("p", { class: "locked" }, reason)),
  );

  function draw() {
    chooser.draw();
    explain(editor.fileCalled(editor.file).locked);
    load(editor.file, []);
  }

  const open = () => store.open(pane.key, () => element.focus());
  const shortcuts = [["V", "The file's variables, learners and other declarations", { v: open }]];
  return { element, tools: [chooser.element], draw, shortcuts };
}
