// Undo, redo and save, and what to do about a file that has changed on disk.

import { html, put, whenChanged } from "viewer/dom.js";
import { iconButton } from "viewer/icons.js";
import { askName } from "./naming.js";

export function saveBar(editor) {
  async function save() {
    document.activeElement.dispatchEvent(new Event("commit"));
    if (!editor.state.isShipped) return editor.change("save");
    const title = `${editor.state.name} is shipped, so it is saved as a copy`;
    const copy = await askName(title, "A new file in the current folder", "pal.yaml", "Save");
    if (copy) editor.change("save", { copy });
  }

  const undo = iconButton("undo", "Undo (Ctrl+Z)", () => editor.change("undo"));
  const redo = iconButton("redo", "Redo (Ctrl+Y)", () => editor.change("redo"));
  const button = html("button", { class: "save", title: "Ctrl+S", onclick: save });
  const conflicts = html("div", { class: "conflicts", role: "alert" });

  function conflict({ name, conflict: lines }) {
    const settle = (how) => () => editor.change("settle", { file: name, how });
    return html(
      "aside",
      null,
      html(
        "p",
        null,
        html("b", null, `${name} has changed on disk.`),
        html("span", null, "It will not be saved over. Undo brings your own version back."),
        html("button", { class: "main", onclick: settle("merge") }, "Keep both changes"),
        html("button", { class: "plain", onclick: settle("take") }, "Take the one on disk"),
      ),
      html(
        "pre",
        null,
        lines.map((line) => html("div", { "data-sign": line[0] }, line)),
      ),
    );
  }

  const draw = whenChanged(({ files, isShipped, canUndo, canRedo }, typed) => {
    const isUnsaved = Boolean(typed) || files.some((each) => each.isUnsaved);
    [undo.disabled, redo.disabled] = [!canUndo && !typed, !canRedo];
    button.textContent = isShipped ? "Save a copy…" : isUnsaved ? "Save" : "Saved";
    button.classList.toggle("main", isUnsaved);
    put(conflicts, files.filter((each) => each.conflict).map(conflict));
  });
  editor.store.subscribe(() => draw(editor.state, editor.typed));
  editor.store.set({}, () => {
    document.querySelector(".top h1").after(html("div", { class: "saving" }, undo, redo, button));
    document.querySelector("main").before(conflicts);
  });

  function onKey(event) {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    const name = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key];
    // What has been typed in a field, but not yet entered, is the browser's to undo.
    const isBrowsers = name !== "save" && event.target.closest("[data-is-changed], input");
    if (!name || isBrowsers || event.target.closest("dialog")) return;
    event.preventDefault();
    if (name === "save") save();
    else editor.change(name);
  }
  addEventListener("keydown", onKey, { capture: true });
}
