// The companion's variables and the party's, each with a link to when it was last set.

import { positionOf } from "./data.js";
import { html, put, whenDifferent } from "./dom.js";
import { timeLink } from "./icons.js";

export const pane = {
  key: "variables",
  name: "Variables",
  panel: "state",
  order: 20,
  make: variablesView,
};

function variablesView(store) {
  const element = html("div", { class: "view variables" });

  const row = ({ name, value, tick, isNew }) =>
    html(
      "div",
      { class: `variable ${isNew ? "new" : ""}` },
      html("span", null, name),
      html("code", null, value),
      timeLink(store, tick, { title: `Set at tick ${tick}` }),
    );
  const empty = html("p", { class: "empty" }, "No variables at this tick.");
  const show = whenDifferent((rows) => put(element, rows.length ? rows.map(row) : empty));

  function draw() {
    const shared = store.run.shared.map((each) => ({ ...each, name: `shared.${each.name}` }));
    const rows = [...(store.agent?.variables ?? []), ...shared].map(({ name, ticks, values }) => {
      const at = positionOf(ticks, store.tick);
      return { name, value: values[at] ?? null, tick: ticks[at], isNew: ticks[at] === store.tick };
    });
    show(rows.filter(({ value }) => value !== null));
  }

  return { element, draw };
}
