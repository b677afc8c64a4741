// Each opinion over the whole run, with its value now and all that moved it when it last moved.

import { positionOf } from "./data.js";
import { html, put, svg, whenChanged } from "./dom.js";
import { iconButton, timeLink } from "./icons.js";

const [WIDTH, HEIGHT] = [400, 20];
const [NEUTRAL, HIGHEST] = [1, 2];

export const pane = {
  key: "opinions",
  name: "Opinions",
  panel: "state",
  order: 10,
  suits: (run) => run.opinions.length > 0,
  make: opinionsView,
};

function opinionsView(store) {
  const element = html("div", { class: "view opinions" });
  let rows = [];
  const build = whenChanged((run) => {
    rows = run.opinions.map((opinion) => opinionRow(store, opinion));
    put(
      element,
      rows.map((row) => row.element),
    );
  });

  function draw() {
    build(store.run);
    for (const row of rows) row.draw();
  }

  return { element, draw };
}

/** A tick stands in `opinion.ticks` once for each of its changes, [before, after, words]. */
function opinionRow(store, opinion) {
  const { ticks } = store.run;
  const name = opinion.about === null ? opinion.name : `${opinion.name}[${opinion.about}]`;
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
  const [value, pole, causes] = [html("b"), html("em"), html("p", { class: "causes" })];
  const step = (direction) => () =>
    store.toNeighbour(opinion.ticks, direction, `change of ${name}`);

  const describe = whenChanged((last) => {
    const amount = opinion.changes[last]?.[1] ?? opinion.start;
    value.textContent = amount.toFixed(2);
    pole.textContent = amount === NEUTRAL ? "" : opinion.poles[Number(amount > NEUTRAL)];
    now.style.setProperty("--height", amount / HIGHEST);
    if (last < 0) return put(causes, "as it started");
    const tick = opinion.ticks[last];
    const changes = opinion.changes.slice(positionOf(opinion.ticks, tick - 1) + 1, last + 1);
    put(
      causes,
      timeLink(store, tick),
      html("span", { class: "before" }, `was ${changes[0][0].toFixed(3)}`),
      changes.map(([, , words]) => html("span", { class: "cause" }, words)),
    );
  });

  function draw() {
    describe(positionOf(opinion.ticks, store.tick));
    now.style.left = `${(100 * store.tick) / ticks}%`;
  }

  const element = html(
    "div",
    { class: "opinion" },
    html("span", { class: "name", title: name }, name),
    html("span", null, pole, " ", value),
    iconButton("back", `Previous change of ${name}`, step(-1)),
    plot,
    iconButton("forward", `Next change of ${name}`, step(1)),
    causes,
  );
  return { element, draw };
}

function stepLine({ start, ticks, changes }, length) {
  const heightOf = (value) => (HEIGHT * (1 - value / HIGHEST)).toFixed(1);
  const heights = new Map(
    changes.map(([, value], index) => [
      Math.round((ticks[index] / length) * WIDTH),
      heightOf(value),
    ]),
  );
  return `M0 ${heightOf(start)}${[...heights].map(([x, y]) => `H${x}V${y}`).join("")}H${WIDTH}`;
}
