// Each opinion over the whole run, with its value now and what last moved it.

import { positionOf } from "./data.js";
import { html, svg, whenChanged } from "./dom.js";
import { clock } from "./words.js";

const [WIDTH, HEIGHT] = [400, 20];
const [NEUTRAL, HIGHEST] = [1, 2];

export function opinionsView(store) {
  const rows = store.run.opinions.map((opinion) => opinionRow(store, opinion));
  const element = html(
    "div",
    { class: "view opinions" },
    rows.map((row) => row.element),
  );
  return {
    key: "opinions",
    name: "Opinions",
    element,
    draw: () => rows.forEach((row) => row.draw()),
  };
}

function opinionRow(store, opinion) {
  const { ticks } = store.run;
  const line = stepLine(opinion, ticks);
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
    svg("path", { class: "area", d: `${line}V${HEIGHT / 2}H0z` }),
    svg("path", { class: "neutral", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "curve", d: line }),
  );
  const now = html("i");
  const onclick = (event) => store.goTo((event.offsetX / plot.clientWidth) * ticks);
  const title = `Up is ${opinion.poles[1]}, down is ${opinion.poles[0]}`;
  const plot = html("div", { class: "plot", title, onclick }, chart, now);
  const [value, pole] = [html("b"), html("em")];
  let position = 0;
  const cause = html("button", {
    class: "cause",
    onclick: () => store.visit(opinion.ticks[position]),
  });
  const name = opinion.about === null ? opinion.name : `${opinion.name}[${opinion.about}]`;

  const describe = whenChanged(() => {
    const [amount, reason] = opinion.values[position];
    const [before] = opinion.values[position - 1] ?? [amount];
    value.textContent = amount.toFixed(2);
    pole.textContent = amount === NEUTRAL ? "" : opinion.poles[Number(amount > NEUTRAL)];
    const when = clock(store.time(opinion.ticks[position]), 0);
    const arrow = amount === before ? "" : `${amount > before ? "↑" : "↓"} `;
    cause.title = cause.textContent = reason ? `${arrow}${reason}, ${when}` : "as it started";
  });

  function draw() {
    position = Math.max(0, positionOf(opinion.ticks, store.tick));
    describe(position);
    now.style.left = `${(100 * store.tick) / ticks}%`;
    now.style.setProperty("--height", opinion.values[position][0] / HIGHEST);
  }

  const label = html("span", { class: "name", title: name }, name);
  return {
    element: html(
      "div",
      { class: "opinion" },
      label,
      html("span", null, pole, " ", value),
      plot,
      cause,
    ),
    draw,
  };
}

function stepLine({ ticks, values }, length) {
  const heights = new Map();
  values.forEach(([value], index) => {
    heights.set(
      Math.round((ticks[index] / length) * WIDTH),
      (HEIGHT * (1 - value / HIGHEST)).toFixed(1),
    );
  });
  const steps = [...heights].map(([x, y]) => `H${x}V${y}`);
  return `M0 ${HEIGHT * (1 - values[0][0] / HIGHEST)}${steps.join("")}H${WIDTH}`;
}
