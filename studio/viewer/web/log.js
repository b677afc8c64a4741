// What has just happened, newest first.

import { positionOf } from "./data.js";
import { html, put, whenChanged } from "./dom.js";
import { clock } from "./words.js";

const ROWS = 40;

export function logView(store) {
  const { run } = store;
  const element = html("div", { class: "view log" });

  const show = whenChanged((last) => {
    const rows = run.marks
      .slice(Math.max(0, last + 1 - ROWS), last + 1)
      .reverse()
      .map((mark) => {
        const agent = run.agents.find((each) => each.name === mark.agent);
        const onclick = () => store.visit(mark.tick, agent ? { agent } : {});
        const attributes = {
          class: `entry ${mark.kind}`,
          style: agent && `--ink:${agent.colour}`,
          onclick,
        };
        return html(
          "button",
          attributes,
          html("time", null, clock(store.time(mark.tick))),
          html("i"),
          html("span", null, mark.text),
        );
      });
    put(element, rows.length ? rows : html("p", { class: "empty" }, "Nothing has happened yet."));
  });

  return {
    key: "log",
    name: "Log",
    element,
    draw: () => show(positionOf(run.markTicks, store.tick)),
  };
}
