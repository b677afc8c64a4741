// The companion's variables and the party's, each with a link to when it was last set.

import { positionOf } from "./data.js";
import { html, put, whenChanged } from "./dom.js";
import { clock } from "./words.js";

export const pane = {
  key: "variables",
  name: "Variables",
  panel: "state",
  order: 20,
  make: variablesView,
};

function variablesView(store) {
  const element = html("div", { class: "view variables" });

  const show = whenChanged((text) => {
    const rows = JSON.parse(text).map(([name, value, tick, isNew]) => {
      const when = html(
        "button",
        { class: "when", title: `Set at tick ${tick}`, onclick: () => store.visit(tick) },
        clock(store.time(tick)),
      );
      return html(
        "div",
        { class: `variable ${isNew ? "new" : ""}` },
        html("span", null, name),
        html("code", null, value),
        when,
      );
    });
    put(element, rows.length ? rows : html("p", { class: "empty" }, "No variables at this tick."));
  });

  function draw() {
    const rowsOf = (variables, prefix) =>
      variables.map(({ name, ticks, values }) => {
        const position = positionOf(ticks, store.tick);
        return [
          prefix + name,
          values[position] ?? null,
          ticks[position],
          ticks[position] === store.tick,
        ];
      });
    const rows = [
      ...rowsOf(store.agent?.variables ?? [], ""),
      ...rowsOf(store.run.shared, "shared."),
    ];
    show(JSON.stringify(rows.filter(([, value]) => value !== null)));
  }

  return { element, draw };
}
