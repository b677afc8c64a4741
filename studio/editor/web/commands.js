// What can be done to the selected node. The toolbar, the keys and the list of keys all read this.

import { PATHS } from "viewer/icons.js";
import { copy } from "./clipboard.js";
import { askName } from "./naming.js";
import { chooseNode } from "./palette.js";

Object.assign(PATHS, {
  add: "M8 3v10M3 8h10",
  wrap: "M5 2.5H2.5v11H5M11 2.5h2.5v11H11M6 6.5h4v3H6z",
  duplicate: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  switch: "M8 2v6M4.7 4.3a5 5 0 1 0 6.6 0",
  extract: "M7 2.5H2.5v11h11V9M7.5 8.5l6-6M10 2.5h3.5V6",
  remove: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
  inside: "M3 2.5v7h9.5M9.5 6.5l3 3-3 3",
  undo: "M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H6",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H10",
});

/** A command with an `icon` has a button. `suits(node)` says whether it can be used now. */
export function commandsFor(editor) {
  const isWritten = (node) => Boolean(node) && !node.isEmpty;
  const isOne = (node) => isWritten(node) && !editor.others.length;
  /** `more` may give null, for nothing to do. */
  const onSelection = (name, more = () => ({})) =>
    editor.change(name, () => {
      const given = isWritten(editor.node) && more(editor.selected);
      return given ? { ...editor.place, ...given } : null;
    });

  async function add(preferred) {
    await editor.sendTyped();
    const { picture } = editor;
    const node = editor.node ?? picture.nodes[0];
    const places = placesAround(node, picture).toSorted(
      (one, other) => (other.where === preferred) - (one.where === preferred),
    );
    const choice = await chooseNode("Add a node", places, () => true);
    if (!choice) return;
    const { address, where } = choice.place;
    if (await editor.change("add", { ...node.place, address, where, node: choice.entry.yaml }))
      editor.focus.form({ onlyIfIncomplete: true });
  }

  async function wrap() {
    await editor.sendTyped();
    const { place } = editor;
    const choice = await chooseNode("Wrap it in", [], (entry) => entry.group === "Composites");
    if (choice) editor.change("wrap", { ...place, composite: choice.entry.label });
  }

  async function extract() {
    await editor.sendTyped();
    const { name, label, place } = editor.node;
    const usual = name === label ? "" : name.replace(/[^\p{L}\p{N}]+/gu, "_");
    const chosen = await askName("Extract to a subtree", "Its name", usual, "Extract");
    if (chosen) editor.change("extract", { ...place, name: chosen });
  }

  async function cut() {
    const { place } = editor;
    if (await copy(editor, place)) editor.change("delete", place);
  }

  const siblings = (node) =>
    node.parent?.children ??
    editor.picture.roots.filter((each) => each.background && node.background);
  const beside = (node, step) => siblings(node)[siblings(node).indexOf(node) + step];
  const move = (find, where) => () =>
    onSelection("move", (nodes) => find(nodes) && { to: find(nodes).address, where });
  const extend = (step) => () => {
    const next = beside(editor.node, step);
    if (next) editor.toggle(editor.selected.includes(next) ? editor.node : next);
  };

  return [
    { key: "A", text: "Add a node", icon: "add", run: () => add(), suits: () => true },
    {
      key: "Shift+A",
      text: "Add a node after this one",
      run: () => add("after"),
      suits: () => true,
    },
    { key: "W", text: "Wrap in a composite", icon: "wrap", run: wrap },
    { key: "Ctrl+D", text: "Duplicate", icon: "duplicate", run: () => onSelection("duplicate") },
    { key: "O", text: "Switch off or on", icon: "switch", run: () => onSelection("switch") },
    { key: "X", text: "Extract to a subtree", icon: "extract", run: extract, suits: isOne },
    { key: "Delete", text: "Delete", icon: "remove", run: () => onSelection("delete") },
    {
      key: "I",
      text: "Step into its subtree",
      icon: "inside",
      run: () => editor.stepInto(editor.node.uses),
      suits: (node) => Boolean(node?.uses),
    },
    {
      key: "Backspace",
      text: "Step out",
      run: () => editor.stepOut(),
      suits: () => editor.canStepOut,
    },
    {
      key: "Enter",
      text: "Go to its form",
      run: () => (editor.node.isEmpty ? add() : editor.focus.form()),
      suits: Boolean,
    },
    { key: "Ctrl+C", text: "Copy as YAML", run: () => copy(editor, editor.place) },
    { key: "Ctrl+X", text: "Cut", run: cut },
    { key: "Ctrl+ArrowUp", run: extend(-1) },
    { key: "Ctrl+ArrowDown", run: extend(1) },
    { key: "Shift+ArrowUp", run: move(([node]) => beside(node, -1), "before") },
    { key: "Shift+ArrowDown", run: move((nodes) => beside(nodes.at(-1), 1), "after") },
    { key: "Shift+ArrowLeft", run: move(([node]) => node.parent, "after") },
    { key: "Shift+ArrowRight", run: move(([node]) => beside(node, -1), "inside") },
  ].map((command) => ({ suits: isWritten, ...command }));
}

/** Where a new node could go, likeliest first. */
function placesAround(node, picture) {
  const { address, name } = node;
  const hasSiblings = Boolean(node.parent) || node.background;
  const isLoneLeaf = !hasSiblings && !node.isComposite && !node.isEmpty;
  return [
    node.isEmpty && { text: "as the root", address, where: "inside" },
    node.isComposite && { text: `inside ${name}`, address, where: "inside" },
    isLoneLeaf && { text: `after ${name}, in a sequence`, address, where: "inside" },
    hasSiblings && { text: `after ${name}`, address, where: "after" },
    hasSiblings && { text: "before it", address, where: "before" },
    picture.background && {
      text: "in the background",
      address: picture.background,
      where: "after",
    },
  ].filter(Boolean);
}
