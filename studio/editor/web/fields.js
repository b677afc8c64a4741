// Draws the server's description of a form. Each view is {element, update(field)}, and lasts from
// one change to the next, so that a box keeps the keyboard and what is being typed in it.
//
// `form` has {editor, file, path, base, locked, leave, finish, watch, opened}.

import { arrange, html, put } from "viewer/dom.js";
import { iconButton } from "viewer/icons.js";
import { box } from "./box.js";
import { problemLine, prose } from "./prose.js";

const SHAPES = { value: row, record, node: record, table, list };
const idOf = (field) => JSON.stringify([field.shape, field.key]);

function change(form, name, { address }) {
  return form.editor.change(name, { file: form.file, base: form.base, address });
}

/** Keeps a view for each field, in `element`. One that is renamed keeps its view. */
function views(element, make) {
  let known = new Map();
  return (fields) => {
    const [olds, ids] = [[...known], fields.map(idOf)];
    const renamed = (field, position) => {
      const [id, view] = olds[position] ?? [];
      const isSame = olds.length === ids.length && JSON.parse(id)[0] === field.shape;
      return isSame && view.isRenamable && !ids.includes(id) ? view : null;
    };
    const viewOf = (field, at) => known.get(ids[at]) ?? renamed(field, at) ?? make(field);
    known = new Map(fields.map((field, at) => [ids[at], viewOf(field, at)]));
    for (const field of fields) known.get(idOf(field)).update(field);
    arrange(
      element,
      [...known.values()].map((view) => view.element),
    );
    return known;
  };
}

/** A key and its value. `label` stands in for the key's name. */
function row(form, label = null) {
  const name = html("span", { class: "name" });
  const [notes, now, help] = ["notes", "now", "help"].map((kind) => html("div", { class: kind }));
  let field;
  const value = box(form, {
    request: (text) => ["set_value", { text }],
    onTry(problems) {
      const shown = problems ?? field.problems;
      put(notes, shown.map(problemLine));
      element.dataset.severity = shown[0]?.severity ?? "";
      if (field.isExpression)
        form.watch?.(now, () => ({ text: value.input.value, holds: field.holds }));
    },
  });
  const element = html("div", { class: "field" }, label ?? name, value.element, now, notes, help);

  function update(newer) {
    field = newer;
    name.textContent = element.dataset.key = field.key;
    element.classList.toggle("set", field.isSet);
    element.classList.toggle("wanting", field.isRequired && !field.text);
    now.hidden = !(form.watch && field.isExpression);
    value.input.placeholder = field.default || (field.isRequired ? "required" : "");
    name.title = help.title = field.doc.replaceAll("`", "");
    put(help, !label && field.doc !== form.doc && prose(field.doc).slice(0, 1));
    value.update(field, field.text, field.key);
  }
  return { element, update };
}

/** The keys that are in use, and a button for each of the others. */
export function record(form) {
  const [rows, offers, notes] = [
    html("div"),
    html("div", { class: "offers" }),
    html("div", { class: "notes" }),
  ];
  const draw = views(rows, (field) => SHAPES[field.shape](form));
  const added = new Set();
  let latest;

  function update(field) {
    for (const each of field.fields) if (each.isSet) added.add(each.key);
    const isShown = (each) => each.isShown || added.has(each.key);
    const offer = (each) => {
      const onclick = (event) => {
        // The viewer takes the keyboard from a button that is clicked.
        event.stopPropagation();
        added.add(each.key);
        update(latest).get(idOf(each)).element.querySelector("textarea, button").focus();
      };
      return html(
        "button",
        { class: "offer", title: each.doc.replaceAll("`", ""), onclick },
        each.key,
      );
    };
    put(notes, field.problems.map(problemLine));
    const hidden = form.locked ? [] : field.fields.filter((each) => !isShown(each));
    const keys = hidden.map((each) => each.key).join();
    if (offers.dataset.keys !== keys) put(offers, hidden.map(offer));
    offers.dataset.keys = keys;
    latest = field;
    return draw(field.fields.filter(isShown));
  }
  return { element: html("div", { class: "record" }, notes, rows, offers), update };
}

/** `adapt` is given each description first. */
function section(form, makeEntry, adder, adapt) {
  const [title, notes, entries] = [html("h3"), html("div", { class: "notes" }), html("div")];
  const element = html("section", { class: "group" }, title, notes, entries, adder);
  const draw = views(entries, makeEntry);

  function update(field) {
    adapt(field);
    title.textContent = element.dataset.key = field.key;
    title.title = field.doc.replaceAll("`", "");
    adder.hidden = Boolean(form.locked);
    put(notes, field.problems.map(problemLine));
    draw(field.fields);
  }
  return { element, update };
}

function remover(form, current) {
  const button = iconButton("close", "Remove", () => change(form, "delete", current()));
  button.hidden = Boolean(form.locked);
  return button;
}

/** For what a shipped include declares. `address()` says which, and `then` follows the copying. */
export function adopter(editor, file, address, then = () => {}) {
  if (file === editor.state.name || !editor.fileCalled(file).isShipped) return null;
  async function onclick() {
    const [{ name, text }, wanted] = [editor.state.files[0], address()];
    if (!(await editor.change("adopt", { file: name, base: text, address: wanted }))) return;
    then();
    editor.say(`'${wanted.at(-1)}' is now in ${name}, and that copy is the one that runs.`);
  }
  return html("button", { class: "plain adopt", onclick }, "Copy into my file");
}

/** Rules, such as those that an opinion observes. */
function list(form) {
  let field;
  const adder = html("button", { class: "offer", onclick: () => change(form, "append", field) });

  function rule(own) {
    const inner = SHAPES[own.shape](form);
    const remove = remover(form, () => own);
    const element = html("div", { class: "rule" }, inner.element, remove);
    return { element, update: (newer) => inner.update((own = newer)) };
  }

  return section(form, rule, adder, (newer) => {
    field = newer;
    adder.textContent = field.key === "to" ? "a transition" : "a rule";
  });
}

/** Names of the designer's choosing, each with a value or with keys of its own. */
function table(form) {
  let field;
  const kinds = html("select", { "aria-label": "Its kind" });
  const name = box(form, {
    entersOnLeaving: false,
    request: (text) => ["declare", { name: text.trim(), kind: kinds.value }],
    onDone(text) {
      form.wanted = JSON.stringify([...field.address, text.trim()]);
      form.opened.add(form.wanted);
    },
  });
  kinds.addEventListener("change", name.hold);
  const add = iconButton("add", "Add", name.commit);
  const adder = html("div", { class: "adder" }, name.element, kinds, add);

  function adapt(newer) {
    if (!field)
      put(
        kinds,
        newer.kinds.map((kind) => html("option", null, kind)),
      );
    field = newer;
    kinds.hidden = !field.kinds.length;
    name.input.placeholder = `${field.declares ? "new" : "add a"} ${field.holds.replace("shared", "variable")}`;
    name.update({ ...field, holds: field.declares ? "text" : "name" }, "", `Add to ${field.key}`);
  }
  return section(form, (own) => entry(form, own, field), adder, adapt);
}

function entry(form, own, { declares, holds }) {
  let id = JSON.stringify(own.address);
  const name = box(form, {
    completes: false,
    request: (text) => ["rename", { name: text.trim() }],
  });
  const label = declares ? name.element : html("span", { class: "name" }, own.key);
  const inner = own.shape === "value" ? row(form, label) : SHAPES[own.shape](form);
  const remove = remover(form, () => own);
  const element = html("div", { class: "named" });
  const setOpen = (isOpen) => {
    form.opened[isOpen ? "add" : "delete"](id);
    [inner.element.hidden, fold.ariaExpanded] = [!isOpen, isOpen];
  };
  const fold = iconButton("forward", "", () => setOpen(inner.element.hidden));
  const summary = html("span", { class: "summary" });
  const open =
    holds === "subtree" &&
    iconButton("inside", "Show its tree", () => form.editor.stepInto(own.key));
  const adopt =
    declares && own.address.length === 2 && adopter(form.editor, form.file, () => own.address);
  if (own.shape === "value") put(element, inner.element, adopt, remove);
  else put(element, html("header", null, fold, label, summary, open, adopt, remove), inner.element);

  function update(field) {
    const wasOpen = form.opened.delete(id);
    [own, id] = [field, JSON.stringify(field.address)];
    if (wasOpen) form.opened.add(id);
    Object.assign(element.dataset, { id, name: own.key });
    fold.title = fold.ariaLabel = `Show or hide ${own.key}`;
    name.update(field, field.key, `The name of ${field.key}`);
    inner.update(field);
    if (field.shape === "value") return;
    const values = field.fields
      .filter((each) => each.text)
      .map((each) => `${each.key}: ${each.text}`);
    summary.textContent = values.join(" · ");
    setOpen(form.opened.has(id) || hasError(field));
  }
  return { element, update, isRenamable: declares };
}

function hasError({ problems, fields = [] }) {
  return problems.some((each) => each.severity === "error") || fields.some(hasError);
}
