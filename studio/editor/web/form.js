// Keeps a form in step with the file: it asks for a new description after each change.

import { put, whenChanged } from "viewer/dom.js";
import { ask, busyWith } from "./editor.js";
import { record } from "./fields.js";

/** `options` are added to what the fields are given. `drawn` gets each description. */
export function liveForm(editor, element, options, drawn = () => {}) {
  let [form, view, turn, loading] = [null, null, 0, null];
  const renew = whenChanged((file, id, type, locked) => {
    form = {
      editor,
      file,
      locked,
      opened: new Set(),
      leave: () => editor.focus.tree(),
      ...options,
    };
    view = record(form);
    put(element, view.element);
  });

  async function load(file, id) {
    const mine = ++turn;
    const field = await ask("form", { file, address: JSON.parse(id) });
    if (mine !== turn) return;
    loading = null;
    if (field.refused) return;
    renew(file, id, field.type, editor.fileCalled(file)?.locked || field.copyOf);
    form.doc = field.doc;
    view.update(field);
    drawn(field);
    // A name that has just been added gets the keyboard, for its value.
    const entries = [...element.querySelectorAll(".named")];
    const added = entries.find((each) => each.dataset.id === form.wanted);
    if (!added) return;
    form.wanted = null;
    added.querySelector(".field > .box:not(:first-child) textarea")?.focus();
  }

  const reload = whenChanged((file, id) => (loading = busyWith(load(file, id))));
  /** Gives a promise that the form is up to date, or null if it is already. */
  return (file, address) => {
    reload(file, JSON.stringify(address), editor.state);
    return loading;
  };
}
