// Keeps a form in step with the file: it asks for a new description after each change.

import { html, put, whenChanged } from "viewer/dom.js";
import { ask, busyWith } from "./editor.js";
import { record } from "./fields.js";

/** A form that is being typed in stays as it is, whatever becomes of what it is about. */
export function isTypedIn(editor, element) {
  return element.contains(document.activeElement) && editor.outbox.has(document.activeElement);
}

/** `options` are added to what the fields are given. `drawn` gets each description. */
export function liveForm(editor, element, options, drawn = () => {}) {
  let [form, view, shown, turn, misses, loading] = [null, null, null, 0, 0, null];
  const renew = whenChanged((file, choice, type, locked) => {
    form = {
      editor,
      file,
      path: editor.fileCalled(file).path,
      locked,
      opened: new Set(),
      leave: () => editor.focus.tree(),
      ...options,
    };
    view = record(form);
    put(element, view.element);
  });

  async function load(file, id, choice) {
    const [mine, base] = [++turn, editor.fileCalled(file).text];
    const field = await ask("form", { file, base, address: JSON.parse(id) });
    if (mine !== turn) return;
    loading = null;
    if (field.refused && shown !== `${choice} ${file}`) {
      // The last form must not pass for this one.
      renew(file, null, null, null);
      shown = null;
      put(
        element,
        field.isSilent && html("p", { class: "locked" }, "The server is not answering."),
      );
    }
    if (field.refused || base !== editor.fileCalled(file)?.text) return;
    if (isTypedIn(editor, element)) return void misses++;
    const hadFocus = element.contains(document.activeElement);
    renew(file, choice, field.type, editor.fileCalled(file).locked || field.copyOf);
    shown = `${choice} ${file}`;
    Object.assign(form, { doc: field.doc, base });
    view.update(field);
    if (hadFocus) editor.focus.recover();
    drawn(field);
    // A name that has just been added gets the keyboard, for its value.
    const entries = [...element.querySelectorAll(".named")];
    const added = entries.find((each) => each.dataset.id === form.wanted);
    if (!added) return;
    form.wanted = null;
    added.querySelector(".field > .box:not(:first-child) textarea")?.focus();
  }

  const reload = whenChanged((file, id, choice) => (loading = busyWith(load(file, id, choice))));
  /** Gives a promise that the form is up to date, or null if it is already. */
  return (file, address, choice = 0) => {
    if (isTypedIn(editor, element)) return null;
    reload(file, JSON.stringify(address), choice, editor.state, editor.isAnswering, misses);
    return loading;
  };
}
