// The tree as it is written. The viewer's own pane draws it, and this adds the editing.

import { html, put, whenChanged } from "viewer/dom.js";
import { iconButton } from "viewer/icons.js";
import { canvasOf } from "./canvas.js";
import { paste } from "./clipboard.js";
import { commandsFor } from "./commands.js";
import { allowDragging } from "./dragging.js";
import { editorOf, keyOf } from "./editor.js";
import { adopter } from "./fields.js";
import { saveBar } from "./save-bar.js";

export const pane = { key: "tree", name: "Tree", panel: "trees", order: 10, make: editingView };

function editingView(store) {
  const editor = editorOf(store);
  const commands = commandsFor(editor);
  const canvases = new Map();
  const canvas = () => {
    const key = keyOf(editor.picture);
    if (!canvases.has(key)) canvases.set(key, canvasOf(editor));
    return canvases.get(key);
  };
  const use = (command) => {
    element.focus();
    if (command.suits(editor.node)) command.run();
  };
  const buttons = new Map();
  for (const command of commands.filter((each) => each.icon)) {
    const button = iconButton(command.icon, `${command.text} (${command.key})`, () => use(command));
    if (command.icon === "add") button.append("Add");
    buttons.set(command, button);
  }
  const back = iconButton("back", "Step out (Backspace)", () => editor.stepOut());
  const chooser = html("select", {
    "aria-label": "The tree or subtree to show",
    onchange: () => editor.select(null, editor.pictures[chooser.value]),
  });
  const [holder, tools] = [html("div", { class: "holder" }), html("div", { class: "tools" })];
  const problems = html("div", { class: "faults" });
  const shipped = html("p", { class: "shipped" });
  const spoken = html("span", { class: "spoken", role: "status" });
  const element = html(
    "div",
    { class: "view canvas", onkeydown },
    html("nav", { class: "toolbar" }, back, chooser, [...buttons.values()]),
    shipped,
    holder,
    problems,
    spoken,
  );
  editor.focus.tree = () => element.focus();
  allowDragging(holder, editor);
  const pointedAt = () => holder.querySelector(".node:hover") && editor.node;
  holder.addEventListener("click", () => pointedAt()?.isEmpty && use(commands[0]));
  holder.addEventListener("dblclick", () => pointedAt()?.uses && editor.stepInto(editor.node.uses));
  saveBar(editor);
  addEventListener("paste", (event) => {
    if (!element.contains(document.activeElement)) return;
    event.preventDefault();
    paste(editor, event.clipboardData.getData("text/plain"));
  });

  function onkeydown(event) {
    if (event.target.matches("select, input") || event.altKey) return;
    if (event.key === "Enter" && event.target !== element) return;
    const name = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
    const command = commands.find((each) => each.key === key);
    // Only what moves is repeated while its key is held down.
    if (command) (event.repeat && command.text) || use(command);
    else if (key.startsWith("Arrow")) editor.select(canvas().neighbour(key) ?? editor.node);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const list = whenChanged((pictures, { problems: found, name }) => {
    const titleOf = ({ file, nodes }) =>
      file === name ? "the tree" : nodes[0].isEmpty ? "its background" : "its tree";
    const option = (each) =>
      html("option", { value: pictures.indexOf(each) }, each.subtree ?? titleOf(each));
    const byFile = [...Map.groupBy(pictures, (each) => each.file)];
    put(
      chooser,
      byFile.map(([label, own]) => html("optgroup", { label }, own.map(option))),
    );
    put(problems, found.map(problem));
  });

  function problem({ severity, file, line, message, hint }) {
    const onclick = () => {
      if (!editor.fileCalled(file)) return;
      store.open(editor.selectAt(file, line) ? "node" : "file");
    };
    const where = file === editor.state.name ? `line ${line}` : `${file}:${line}`;
    return html(
      "button",
      { class: severity, title: hint, onclick },
      html("span", null, where),
      message,
    );
  }

  const show = whenChanged((shown) => {
    put(holder, shown.element);
    put(tools, shown.tools);
  });

  const explain = whenChanged((file, subtree, hasRoot) => {
    const address = () => (subtree ? ["subtrees", subtree] : ["tree"]);
    const button = hasRoot && adopter(editor, file, address, () => editor.showCopy(subtree));
    put(shipped, button && [html("span", null, `This is shipped, in ${file}.`), button]);
  });

  const offer = whenChanged((picture, node) => {
    const isLocked = Boolean(editor.fileCalled(picture.file).locked);
    chooser.value = editor.pictures.indexOf(picture);
    back.disabled = !editor.canStepOut;
    for (const [command, button] of buttons)
      button.disabled = !command.suits(node) || (isLocked && command.icon !== "inside");
    spoken.textContent = node ? [node.name, ...node.written].join(", ") : "";
  });

  function draw() {
    list(editor.pictures, editor.state);
    show(canvas());
    explain(editor.picture.file, editor.picture.subtree, !editor.picture.nodes[0].isEmpty);
    offer(editor.picture, editor.node, editor.others);
    canvas().draw();
  }

  const shortcuts = [
    ["/", "Find a node", { "/": () => canvas().find() }],
    ["F", "Fit the tree", { f: () => canvas().fit() }],
    ["↑ ↓ ← →", "In the tree, select a node; with Shift, move it", {}],
    ["Ctrl+↑ Ctrl+↓", "In the tree, select more nodes; or click with Ctrl or Shift", {}],
    ...commands
      .filter((each) => each.text)
      .map(({ key, text }) => [key, `In the tree: ${text.toLowerCase()}`, {}]),
    ["Ctrl+V", "In the tree: paste nodes from YAML", {}],
    ["Ctrl+Z Ctrl+Y Ctrl+S", "Undo, redo and save", {}],
  ];
  store.set({}, () => element.focus());
  return { element, tools: [tools], draw, shortcuts, escape: () => canvas().escape() };
}
