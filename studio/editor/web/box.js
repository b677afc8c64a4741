// A box to type one value in. It completes names, and checks the text before it is entered.

import { html } from "viewer/dom.js";
import { ask, busyWith } from "./editor.js";
import { closeMenu, menuTakes, showMenu } from "./menu.js";

const PAUSE_MILLISECONDS = 60;
// In these, a word that names nothing may well be what is meant.
const OPEN_ENDED = ["text", "start", "speech", "argument"];

/** `form` has {editor, leave}. `request(text)` gives the name of the change and what it needs
 * beside its place. `onTry` gets the problems that what is being typed would cause, or null. */
export function box(form, options) {
  const { request, onTry = () => {}, onDone, completes = true, entersOnLeaving = true } = options;
  const { editor } = form;
  const input = html("textarea", { rows: 1, spellcheck: "false", autocapitalize: "off" });
  const element = html("div", { class: "box" }, input);
  let [field, entered, unanswered, turn, timer] = [null, "", false, 0, 0];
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

  function hold() {
    fit();
    if (!isChanged() && !unanswered) return editor.outbox.drop(input);
    const [text, [name, more]] = [input.value, request(input.value)];
    const given = { file: form.path, base: field.base, address: field.address, ...more };
    function onAnswer(reply, place) {
      unanswered = false;
      // What was refused stays in the box, to be mended.
      if (reply.refused) entered = field.text;
      else field = { ...field, ...place, text };
      if (!reply.refused) onDone?.(text);
      fit();
    }
    editor.outbox.put(input, { name, given, onAnswer, isAlive: () => element.isConnected });
  }

  function commit() {
    hush();
    if (!editor.outbox.has(input)) return;
    [entered, unanswered] = [input.value, true];
    fit();
    editor.outbox.enter(input);
    editor.sendTyped();
  }

  /** Until something is typed, a name is offered whole. */
  async function attempt(isWhole = false) {
    if (!completes) return;
    const [mine, text, caret] = [++turn, input.value, input.selectionStart];
    const before = isWhole ? "" : text.slice(0, caret);
    const { base, address } = field;
    const given = { file: form.file, base, address, text, before, check: isChanged() };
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
    hold();
    if (!field.isExpression) commit();
    else if (after) attempt();
    else attempt().then(closeMenu);
  }

  input.addEventListener("input", () => {
    if (input.value.includes("\n")) input.value = input.value.replaceAll("\n", " ");
    hold();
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
  input.addEventListener("blur", () => {
    // Going to another window, such as a code editor, is not leaving the field.
    if (entersOnLeaving && !hasFocus()) commit();
    else hush();
    editor.store.set();
  });
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (menuTakes(event)) return;
    if (event.key === " " && event.ctrlKey) attempt(!field.isExpression && !isChanged());
    else if (event.key === "Escape") {
      input.value = entered;
      hold();
      if (unanswered) commit();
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
    if (!editor.outbox.has(input)) {
      entered = text;
      if (input.value !== text) input.value = text;
      onTry(null);
    }
    field = { ...newer, text, base: form.base };
    Object.assign(input, { ariaLabel: label, readOnly: Boolean(form.locked) });
    fit();
  }

  return { element, input, update, hold, commit };
}
