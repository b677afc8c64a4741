// Keyboard shortcuts, and the sheet that lists them.

import { html } from "./dom.js";
import { PANELS } from "./panels.js";

const ZOOM = 2;
const POINTER_HELP = [
  ["Double-click a node", "Fold or unfold it"],
  ["Drag, or wheel", "Move the tree; with Ctrl, the wheel zooms it"],
  ["Wheel", "Zoom the world or the timeline"],
  ["The browser's Back", "Return from a link to another moment"],
];

export function keyboard(store, { panels, lanes, controls }) {
  const step = (direction, event) =>
    store.goTo(store.tick + direction * (event.shiftKey ? store.run.ticksPerSecond : 1));
  const turn = (direction) => {
    const { agents } = store.run;
    if (agents.length)
      store.set({ agent: agents.at((agents.indexOf(store.agent) + direction) % agents.length) });
  };
  // From a search box, it keeps the node that was found.
  const escape = ({ target }) => {
    if (!target.matches("input, select") && panels.shrink()) return;
    for (const view of panels.views) view.escape?.();
    if (target.matches("input, select")) store.set({ notice: "" });
    else if (store.at) store.set({ at: null });
    else store.select(null);
    target.blur();
  };
  // Of each two keys, the first goes back and the second forward.
  const pair = (back, forward, go) => ({ [back]: (e) => go(-1, e), [forward]: (e) => go(1, e) });
  const toDecision = (direction) => store.toDecision(direction);
  const toChange = (direction) => store.toChange(direction);
  const toEnd = (direction) => store.goTo(direction * store.run.ticks);
  const zoom = (direction) => lanes.zoom(ZOOM ** direction);
  const zooms = { ...pair("-", "+", zoom), "=": () => zoom(1), 0: lanes.showAll };
  const shortcuts = [
    ["Space", "Play or pause", { " ": controls.togglePlay }],
    ["← →", "Step one tick; with Shift, one second", pair("arrowleft", "arrowright", step)],
    ["P N", "Previous or next decision", pair("p", "n", toDecision)],
    ["[ ]", "Last or next change of the selected node", pair("[", "]", toChange)],
    ["Home End", "First or last tick", pair("home", "end", toEnd)],
    ["↑ ↓", "Another companion", pair("arrowup", "arrowdown", turn)],
    ["+ - 0", "Zoom the timeline, or show it all", zooms],
    ...panels.views.flatMap((view) => view.shortcuts ?? []),
    [
      "1 2 3 4",
      "Give the keys to a panel; ↑ ↓ then move in it",
      Object.fromEntries(PANELS.map((name, index) => [index + 1, () => panels.focus(name)])),
    ],
    ["Esc", "Clear the search and the selection, and leave the panel", { escape }],
    ["?", "This list", { "?": () => sheet.showModal() }],
  ];
  const actions = new Map(shortcuts.flatMap(([, , byKey]) => Object.entries(byKey)));
  const rows = [
    ...shortcuts.map(([keys, text]) => [
      keys.split(" ").map((key) => html("kbd", null, key)),
      text,
    ]),
    ...POINTER_HELP,
  ];
  const list = html(
    "dl",
    null,
    rows.map(([keys, text]) => [html("dt", null, keys), html("dd", null, text)]),
  );
  const sheet = html("dialog", { onclick: () => sheet.close() }, html("h2", null, "Keys"), list);

  addEventListener("keydown", (event) => {
    const action = actions.get(event.key.toLowerCase());
    // Some keyboards need AltGr, which counts as Ctrl and Alt, or Option for the brackets.
    const isBrowsers =
      event.metaKey || (event.ctrlKey !== event.altKey && !"[]".includes(event.key));
    const isControls =
      (event.key !== "Escape" && event.target.matches("input, select")) ||
      (event.key === " " && event.target.matches("button"));
    if (!action || isBrowsers || isControls || isPanes(event) || sheet.open) return;
    event.preventDefault();
    action(event);
  });
  // A button that was clicked gives up the focus, so that Space plays instead of pressing it again.
  addEventListener("click", (event) => event.detail && event.target.closest?.("button")?.blur());
  return sheet;
}

/** Whether a key is for moving about in the pane that has the focus. */
function isPanes({ key, target }) {
  const pane = target.closest(".view");
  if (!pane || pane.querySelector(".stage")) return false;
  if (["ArrowLeft", "ArrowRight"].includes(key)) return pane.scrollWidth > pane.clientWidth;
  return ["ArrowUp", "ArrowDown", "Home", "End"].includes(key);
}
