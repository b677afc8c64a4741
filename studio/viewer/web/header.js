// What was run, and which companion is being looked at.

import { valueAt } from "./data.js";
import { html } from "./dom.js";
import { iconButton } from "./icons.js";
import { number } from "./words.js";

export function header(store, showKeys) {
  const { run } = store;
  const facts = Object.entries(run.about).filter(([, value]) => value !== null);
  const buttons = run.agents.map((agent) => {
    return html(
      "button",
      { style: `--ink:${agent.colour}`, onclick: () => store.set({ agent }) },
      agent.name,
    );
  });
  store.subscribe(() => {
    run.agents.forEach((agent, index) => {
      buttons[index].ariaPressed = agent === store.agent;
      buttons[index].classList.toggle("absent", !valueAt(agent.steps, store.tick));
    });
    document.body.style.setProperty("--agent", store.agent?.colour ?? "");
  });
  return html(
    "header",
    { class: "top" },
    html("span", { class: "brand" }, "Pardner"),
    html("h1", { title: run.title }, run.title),
    html("nav", { "aria-label": "Companions" }, buttons),
    html(
      "p",
      null,
      facts.map(([name, value]) => html("span", null, `${name} `, html("b", null, number(value)))),
    ),
    iconButton("keys", "Keys (?)", showKeys),
  );
}
