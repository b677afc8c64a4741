// The file's YAML. A transparent text area takes the typing, over a coloured copy of its lines.

import { caretIn } from "viewer/caret.js";
import { html, put, whenChanged } from "viewer/dom.js";
import { typeset } from "viewer/source-pane.js";
import { ask, busyWith, editorOf } from "./editor.js";
import { fileChooser } from "./file-chooser.js";
import { closeMenu, menuTakes, showMenu } from "./menu.js";

const [PAUSE_MILLISECONDS, LINE_HEIGHT, LINES_ABOVE] = [350, 17, 2];

export const pane = { key: "yaml", name: "YAML", panel: "state", order: 1, make: textView };

function textView(store) {
  const editor = editorOf(store);
  const lines = html("div", { class: "typeset", "aria-hidden": true });
  const input = html("textarea", {
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
    "aria-label": "The file's text",
  });
  const element = html(
    "div",
    { class: "view text" },
    html("div", { class: "sheet" }, lines, input),
  );
  const chooser = fileChooser(editor);
  let [shown, timer, turn] = [null, 0, 0];
  const caretLine = () => input.value.slice(0, input.selectionStart).split("\n").length;

  const colour = whenChanged((text) => {
    const texts = text.split("\n");
    while (lines.children.length > texts.length) lines.lastChild.remove();
    texts.forEach((line, index) => {
      const row = lines.children[index] ?? lines.appendChild(html("div"));
      if (row.line !== line) put(Object.assign(row, { line }), typeset(line));
    });
  });

  const mark = whenChanged((file, problems, node) => {
    const byLine = Map.groupBy(
      problems.filter((each) => each.file === file),
      (each) => each.line,
    );
    [...lines.children].forEach((row, index) => {
      const [problem] = byLine.get(index + 1) ?? [];
      const isSelected = node?.file === file && node.line <= index + 1 && index < node.lastLine;
      row.className = `${problem?.severity ?? ""} ${isSelected ? "selected" : ""}`;
      row.dataset.message = problem?.message ?? "";
    });
  });

  const reveal = whenChanged((file, line) => {
    if (!line || document.activeElement === input) return;
    const top = (line - 1 - LINES_ABOVE) * LINE_HEIGHT;
    const isInView = top >= element.scrollTop && top < element.scrollTop + element.clientHeight / 2;
    if (!isInView) element.scrollTop = top;
  });

  const typing = () => `text ${shown?.name}`;

  function fill({ name, path, text, locked }) {
    if (shown?.name === name && editor.outbox.has(typing())) return;
    const [old, caret] = [input.value, input.selectionStart];
    if (shown?.name !== name) element.scrollTop = 0;
    shown = { name, path, text };
    input.readOnly = Boolean(locked);
    if (old === text) return;
    input.value = text;
    const at = document.activeElement === input ? caretIn(text, old, caret) : caret;
    input.setSelectionRange(at, at);
  }

  function onInput({ data }) {
    const { name, path, text: base } = shown;
    const given = { file: path, base, text: input.value };
    editor.outbox.put(typing(), { name: "write", given, isAlive: () => shown.name === name });
    shown.text = input.value;
    colour(input.value);
    store.set();
    hush();
    clearTimeout(timer);
    timer = setTimeout(async () => {
      await editor.sendTyped();
      if (document.activeElement === input) follow();
    }, PAUSE_MILLISECONDS);
    if (/^[\w.(]$/.test(data ?? "")) complete();
  }

  function write(text, start = input.selectionStart) {
    input.setRangeText(text, start, input.selectionEnd, "end");
    onInput({});
  }

  function hush() {
    turn++;
    closeMenu();
  }

  async function complete() {
    const [mine, caret] = [++turn, input.selectionStart];
    const [before, after] = [input.value.slice(0, caret), input.value.slice(caret)];
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS / 4));
    const reply =
      mine === turn && (await busyWith(ask("complete", { file: shown.name, before, after })));
    if (mine !== turn) return;
    const { left, top, bottom } = lines.children[caretLine() - 1].getBoundingClientRect();
    const accept = (each) => write(each.label + each.after, caret - reply.word.length);
    showMenu(reply, { left: left + 40, top, bottom }, accept, false);
  }

  const follow = () => editor.outbox.has(typing()) || editor.selectAt(shown.name, caretLine());
  input.addEventListener("input", onInput);
  input.addEventListener("click", () => (hush(), follow()));
  input.addEventListener("keyup", ({ key }) => /^(Arrow|Page)/.test(key) && follow());
  input.addEventListener("blur", () => (hush(), editor.sendTyped()));
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (menuTakes(event)) return;
    const line = input.value.slice(0, input.selectionStart).split("\n").at(-1);
    if (event.key === "Escape") editor.focus.tree();
    else if (event.key === " " && event.ctrlKey) complete();
    else if (event.key === "Enter" && !input.readOnly) write(`\n${line.match(/^ */)[0]}`);
    else return hush();
    event.preventDefault();
  });

  function draw() {
    const { file, node, state } = editor;
    chooser.draw();
    fill(editor.fileCalled(file));
    colour(input.value);
    mark(file, state.problems, node);
    reveal(file, node?.file === file && node.line);
  }

  const open = () => store.open(pane.key, () => input.focus());
  return {
    element,
    tools: [chooser.element],
    draw,
    shortcuts: [["Y", "Type in the YAML", { y: open }]],
  };
}
