// A box to type one value in. It completes names, and checks the text before it is entered.

import { html } from "viewer/dom.js";
import { ask, busyWith } from "./editor.js";
import { closeMenu, menuTakes, showMenu } from "./menu.js";

const PAUSE_MILLISECONDS = 60;
// In these, a word that names nothing may well be what is meant.
const OPEN_ENDED = ["text", "start", "speech", "argument"];

/** `form` has {file, leave}. `enter(text)` makes the change, and `onTry` gets the problems that
 * what is being typed would cause, or null. */
export function box(form, { enter, onTry = () => {}, completes = true, entersOnLeaving = true }) {
  const input = html("textarea", { rows: 1, spellcheck: "false", autocapitalize: "off" });
  const element = html("div", { class: "box" }, input);
  let [field, entered, turn, timer] = [null, "", 0, 0];
  const isChanged = () => input.value !== entered;
  const hasFocus = () => document.activeElement === input;

  function fit() {
    element.dataset.text = input.value;
    input.toggleAttribute("data-is-changed", isChanged());
  }

  function hush() {
    turn++;
    clearTimeout(timer);
    closeMenu();
  }

  function commit() {
    hush();
    if (!isChanged() || !element.isConnected) return;
    const text = (entered = input.value);
    fit();
    enter(text).then((reply) => {
      // What was refused stays in the box, to be mended.
      if (!reply && entered === text) entered = field.text ?? "";
      fit();
    });
  }

  /** Until something is typed, a name is offered whole. */
  async function attempt(isWhole = false) {
    if (!completes) return;
    const [mine, text, caret] = [++turn, input.value, input.selectionStart];
    const before = isWhole ? "" : text.slice(0, caret);
    const given = { file: form.file, address: field.address, text, before, check: isChanged() };
    const reply = await busyWith(ask("attempt", given));
    if (mine !== turn || !hasFocus()) return;
    onTry(reply.problems ?? null);
    const accept = (each) => take(each, isWhole ? null : caret - reply.word.length);
    showMenu(reply, input.getBoundingClientRect(), accept, !OPEN_ENDED.includes(field.holds));
  }

  function take({ label, after }, start) {
    const items = input.value.replace(/^\[|\]$/g, "").trim();
    if (start !== null && (field.isExpression || field.mayBeList))
      input.setRangeText(label + after, start, input.selectionStart, "end");
    else input.value = field.mayBeList && items ? `${items}, ${label}` : label;
    fit();
    if (!field.isExpression) commit();
    else if (after) attempt();
    else attempt().then(closeMenu);
  }

  input.addEventListener("input", () => {
    if (input.value.includes("\n")) input.value = input.value.replaceAll("\n", " ");
    fit();
    hush();
    timer = setTimeout(attempt, PAUSE_MILLISECONDS);
  });
  input.addEventListener("focus", () => {
    // As an input does. A click then puts the caret where it lands.
    if (!isChanged()) input.select();
    if (isChanged() || (field.isExpression && input.value) || form.locked) return;
    timer = setTimeout(() => attempt(!field.isExpression), PAUSE_MILLISECONDS);
  });
  input.addEventListener("commit", commit);
  input.addEventListener("blur", () => (entersOnLeaving ? commit() : hush()));
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (menuTakes(event)) return;
    if (event.key === " " && event.ctrlKey) attempt(!field.isExpression && !isChanged());
    else if (event.key === "Escape") {
      input.value = entered;
      fit();
      onTry(null);
      form.leave();
    } else if (event.key === "Enter") {
      commit();
      if (entersOnLeaving) form.finish?.();
    } else return /^(Arrow(Left|Right)|Home|End)$/.test(event.key) && hush();
    event.preventDefault();
  });

  /** What is being typed is left alone. */
  function update(newer, text, label) {
    if (!(hasFocus() && isChanged())) {
      entered = text;
      if (input.value !== text) input.value = text;
      onTry(null);
    }
    field = { ...newer, text };
    Object.assign(input, { ariaLabel: label, readOnly: Boolean(form.locked) });
    fit();
  }

  return { element, input, update, commit };
}
