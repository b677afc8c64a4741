// Line drawings on a 16 by 16 grid. A status has a shape of its own as well as a colour.

import { html, svg } from "./dom.js";

export const PATHS = {
  success: "M3.5 8.5l3 3 6-7",
  failure: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  running: "M5.5 4l6.5 4-6.5 4z",
  interrupted: "M5 5h6v6H5z",
  sequence: "M2.5 8h11M9.5 4l4 4-4 4",
  selector: "M5 5.5a3 3 0 1 1 4.5 2.6C8.5 8.7 8 9.2 8 10.3M8 13.2v.1",
  parallel: "M2.5 5h11M11 2.5L13.5 5 11 7.5M2.5 11h11M11 8.5l2.5 2.5-2.5 2.5",
  play: "M5 3l8 5-8 5z",
  pause: "M5 3v10M11 3v10",
  back: "M10 3.5L5.5 8l4.5 4.5",
  forward: "M6 3.5L10.5 8 6 12.5",
  previous: "M3.5 3.5v9M12.5 3.5L6.5 8l6 4.5z",
  next: "M12.5 3.5v9M3.5 3.5L9.5 8l-6 4.5z",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  enlarge: "M9.5 2.5h4v4M13.5 2.5L9 7M6.5 13.5h-4v-4M2.5 13.5L7 9",
  unfold: "M4.5 6L8 2.5 11.5 6M4.5 10L8 13.5l3.5-3.5",
  fold: "M4.5 2.5L8 6l3.5-3.5M4.5 13.5L8 10l3.5 3.5",
  follow: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.5a4.5 4.5 0 1 0 .01 0",
  regions: "M2.5 2.5h11v11h-11zM8 2.5v11M8 8h5.5",
  heat: "M2.5 2.5h11v11h-11zM6.2 2.5v11M9.8 2.5v11M2.5 6.2h11M2.5 9.8h11",
  order: "M4 14V2.5M4 3h8.5L10.5 6l2 3H4",
  demonstration: "M8 3l5 5-5 5-5-5z",
  close: "M4 4l8 8M12 4l-8 8",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  keys: "M1.5 4h13v8h-13zM5 9.5h6M4.5 6.5h.1M8 6.5h.1M11.5 6.5h.1",
};

export function icon(name) {
  const attributes = { class: `icon ${name}`, viewBox: "0 0 16 16", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

export function iconButton(name, title, onclick) {
  return html("button", { class: "tool", title, "aria-label": title, onclick }, icon(name));
}

/** A button that stays down. `react` gets whether it is. */
export function toggleButton(name, title, isOn, react) {
  const button = iconButton(name, title, () => {
    button.ariaPressed = button.ariaPressed !== "true";
    react(button.ariaPressed === "true");
  });
  button.ariaPressed = isOn;
  return button;
}

/** A link to a moment, which shows its time. */
export function timeLink(store, tick, more = {}) {
  const usual = { class: "when", title: `Go to tick ${tick}`, onclick: () => store.visit(tick) };
  return html("button", { ...usual, ...more }, store.clock(tick));
}

/** A button in the colour of the companion or the branch that it names. */
export function inkedButton({ name, colour }, onclick) {
  return html("button", { style: `--ink:${colour}`, onclick }, name);
}
