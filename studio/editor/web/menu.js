// The list of what could be typed next. There is one, for whichever box has the keyboard.

import { clamp, html, put } from "viewer/dom.js";
import { prose } from "./prose.js";

const MOST_SHOWN = 80;
const [WIDTH, TALLEST] = [330, 270];
const list = html("div", { role: "listbox", id: "suggestions", tabindex: -1 });
const help = html("div", { class: "help" });
// The box keeps the keyboard while the list is clicked.
const element = html(
  "div",
  { class: "menu", hidden: "", onmousedown: (event) => event.preventDefault() },
  list,
  help,
);
let open = null;

/** `box` is the rectangle to stand by. With `isEager`, the best match is ready to be taken. */
export function showMenu({ word, suggestions = [] }, box, accept, isEager) {
  const wanted = (word ?? "").toLowerCase();
  const rank = ({ label }) =>
    label === word ? -1 : Math.sign(label.toLowerCase().indexOf(wanted));
  const found = suggestions
    .filter(({ label }) => label.toLowerCase().includes(wanted))
    .sort((one, other) => rank(one) - rank(other))
    .slice(0, MOST_SHOWN);
  if (!found.length || (found.length === 1 && found[0].label === word)) return closeMenu();
  open = { found, accept, current: -1 };
  const row = (each, index) =>
    html(
      "div",
      {
        role: "option",
        "data-kind": each.kind,
        onclick: () => take(index),
        onpointermove: () => highlight(index),
      },
      html("code", null, each.label),
      html("span", null, each.detail),
    );
  put(list, found.map(row));
  const isBelow = innerHeight - box.bottom > TALLEST || box.top < TALLEST;
  const side = isBelow ? `top:${box.bottom + 3}px` : `bottom:${innerHeight - box.top + 3}px`;
  element.style.cssText = `left:${clamp(box.left, 8, innerWidth - WIDTH - 8)}px;width:${WIDTH}px;${side}`;
  element.classList.toggle("above", !isBelow);
  element.hidden = false;
  if (!element.isConnected) document.body.append(element);
  list.scrollTop = 0;
  highlight(isEager && word && rank(found[0]) === 0 ? 0 : -1);
}

export function closeMenu() {
  open = null;
  element.hidden = true;
  put(list);
}

function highlight(position) {
  open.current = position;
  [...list.children].forEach((option, index) => (option.ariaSelected = index === position));
  put(help, prose(open.found[position]?.doc ?? "").slice(0, 1));
}

function take(position) {
  const { found, accept } = open;
  closeMenu();
  accept(found[position]);
}

/** Whether the key was the menu's. */
export function menuTakes(event) {
  if (!open) return false;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    highlight(clamp(open.current + step, 0, open.found.length - 1));
    list.children[open.current].scrollIntoView({ block: "nearest" });
  } else if (event.key === "Escape") closeMenu();
  else if (["Enter", "Tab"].includes(event.key) && open.current >= 0) take(open.current);
  else return false;
  event.preventDefault();
  return true;
}
