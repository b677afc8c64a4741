// Undo, redo and save.

import { html, whenChanged } from "viewer/dom.js";
import { iconButton } from "viewer/icons.js";
import { askName } from "./naming.js";
import { offerList } from "./offers.js";

export function saveBar(editor) {
  async function run(name) {
    document.activeElement.dispatchEvent(new Event("commit"));
    if (name !== "save" || !editor.state.isShipped) return editor.change(name);
    const title = `${editor.state.name} is shipped, so it is saved as a copy`;
    const copy = await askName(title, "A new file in the current folder", "pal.yaml", "Save");
    if (copy) editor.change("save", { copy });
  }

  const undo = iconButton("undo", "Undo (Ctrl+Z)", () => run("undo"));
  const redo = iconButton("redo", "Redo (Ctrl+Y)", () => run("redo"));
  const button = html("button", { class: "save", title: "Ctrl+S", onclick: () => run("save") });
  const offers = offerList(editor);
  const bar = html("div", { class: "saving" }, undo, redo, button, offers.button);
  // The keyboard stays where it was.
  for (const each of [bar, offers.element])
    each.addEventListener("mousedown", (e) => e.target.closest("pre") || e.preventDefault());

  const draw = whenChanged(({ files, isShipped, canUndo, canRedo }, isTyped) => {
    const isUnsaved = isTyped || files.some((each) => each.isUnsaved);
    [undo.disabled, redo.disabled] = [!canUndo && !isTyped, !canRedo];
    button.textContent = isShipped ? "Save a copy…" : isUnsaved ? "Save" : "Saved";
    button.classList.toggle("main", isUnsaved);
  });
  editor.store.subscribe(() => draw(editor.state, editor.outbox.size > 0));
  editor.store.set({}, () => {
    document.querySelector(".top h1").after(bar);
    document.querySelector("main").before(offers.element);
  });

  function onKey(event) {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    const name = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key];
    // What has been typed in a field, but not yet entered, is the browser's to undo.
    const isBrowsers = name !== "save" && event.target.closest("[data-is-changed], input");
    if (!name || isBrowsers || event.target.closest("dialog")) return;
    event.preventDefault();
    run(name);
  }
  addEventListener("keydown", onKey, { capture: true });
}
