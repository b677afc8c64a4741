// A query's candidates as a heat map on the ground, and the key to it.

import { nearest } from "./data.js";
import { html, put, whenChanged } from "./dom.js";
import { cellsOf, figure, placeOf } from "./queries.js";
import { colour } from "./theme.js";

// From the lowest score to the highest. The same as in the game's window.
const RAMP = [
  [74, 44, 150],
  [200, 62, 130],
  [250, 140, 60],
  [255, 244, 160],
];
// A game whose places are pixels would otherwise have cells a pixel wide.
const SMALLEST_CELL = 5;

function heatColour(heat) {
  const along = heat * (RAMP.length - 1);
  const at = Math.min(Math.floor(along), RAMP.length - 2);
  const parts = RAMP[at].map((low, index) => low + (RAMP[at + 1][index] - low) * (along - at));
  return `rgb(${parts.join(" ")})`;
}

/** `mapped` is the query with the map, which may be older. A dot marks the winner. */
export function drawHeat(painter, query, mapped) {
  const { pen } = painter;
  const side = Math.max(SMALLEST_CELL, painter.size - 1);
  const removed = new Path2D();
  pen.save();
  for (const { place, test, heat } of cellsOf(mapped)) {
    const [x, y] = painter.at(...place);
    pen.globalAlpha = test === null ? 0.78 : 0.55;
    pen.fillStyle = test === null ? heatColour(heat) : colour("night");
    pen.fillRect(x - side / 2, y - side / 2, side, side);
    for (const lean of test === null ? [] : [side / 9, -side / 9]) {
      removed.moveTo(x - side / 9, y - lean);
      removed.lineTo(x + side / 9, y + lean);
    }
  }
  Object.assign(pen, { globalAlpha: 0.8, strokeStyle: colour("muted"), lineWidth: 1 });
  pen.stroke(removed);
  pen.restore();
  const winner = query.best[0] && placeOf(query.best[0]);
  const style = { fill: "#fff", stroke: colour("night"), width: 2 };
  if (winner) painter.circle(painter.at(...winner), side / 5, style);
}

export function drawAsked(painter, asked) {
  painter.frame(asked, Math.max(SMALLEST_CELL, painter.size / 2), "#fff");
}

/** The place that a click at `point` asks about: a tile or, with no grid, the nearest candidate. */
export function placeNear(mapped, point, reach) {
  const distance = ({ place }) => Math.hypot(place[0] - point[0], (place[1] ?? 0) - point[1]);
  const cell = mapped.map.box ? null : nearest(cellsOf(mapped), distance, reach);
  return cell?.place ?? point.map((part) => Math.round(part) + 0);
}

export function heatKey(store) {
  const element = html("footer", { class: "heat-key" });
  const ramp = `background:linear-gradient(90deg,${RAMP.map((each) => `rgb(${each.join(" ")})`)})`;
  // It keeps its room all through a run that has maps, so that the world does not jump.
  const draw = whenChanged((run, mapped, isOld) => {
    element.hidden = !run.agents.some((agent) => agent.queries.some((query) => query.map));
    if (!mapped) return put(element, html("span", null, "No heat map at this tick"));
    const [scores] = mapped.map.layers;
    put(
      element,
      scores && [figure(scores.low), html("i", { style: ramp }), figure(scores.high)],
      mapped.tests.length > 0 && html("span", null, "× removed"),
      isOld && html("span", null, `as at ${store.clock(mapped.tick)}`),
      html("span", null, "Click a tile for why it lost"),
    );
  });
  return { element, draw };
}
