// Draws what a companion has in mind over the scene: regions, its plan and the evidence for it.

import { valueAt } from "./data.js";
import { colour } from "./theme.js";

const SMALLEST_TARGET = 7;
const DASH = [5, 4];
const POINTED = { stroke: "#fff", width: 2.5 };

/** The regions of a locator that learns offsets are drawn around the player. */
export function drawRegions(painter, run, tick, player) {
  for (const regions of run.regions) {
    const origin = regions.relativeTo === "player" ? player && [player.x, player.y] : [0, 0];
    const moved = (corner) => corner.map((value, axis) => value + (origin[axis] ?? 0));
    const boxes = (origin && valueAt(regions, tick)) ?? [];
    const trace = (pen) =>
      boxes.forEach(([low, high]) => pen.rect(...painter.box(moved(low), moved(high))));
    if (boxes.length > 1) painter.shape(trace, { stroke: "#fff", width: 1, alpha: 0.3 });
  }
}

/** `lines` are the explanation's, and `pointed` is the one under the pointer. */
export function drawPlan(painter, lines, agent, sprite, pointed) {
  const radius = Math.max(SMALLEST_TARGET, painter.size / 2);
  for (const { box } of lines.filter((line) => line.box)) {
    painter.rect(painter.box(...box), { fill: agent.colour, alpha: 0.25 });
    painter.rect(painter.box(...box), { stroke: agent.colour });
  }
  for (const { kind, place } of lines.filter((line) => line.place && line.share === undefined)) {
    if (kind === "demonstration") {
      diamond(painter, ...painter.at(...place), radius * 0.5);
      continue;
    }
    const way = sprite ? [painter.at(sprite.x, sprite.y), painter.at(...place)] : [];
    painter.path(way, { stroke: colour("night"), width: 3.5, dash: DASH });
    painter.path(way, { stroke: agent.colour, dash: DASH });
    painter.frame(place, radius, agent.colour, 3);
  }
  if (pointed?.place) painter.circle(painter.at(...pointed.place), radius * 1.5, POINTED);
  if (pointed?.box) painter.rect(painter.box(...pointed.box), POINTED);
}

export function diamond(painter, x, y, radius) {
  const trace = (pen) => {
    pen.moveTo(x, y - radius);
    pen.lineTo(x + radius, y);
    pen.lineTo(x, y + radius);
    pen.lineTo(x - radius, y);
    pen.closePath();
  };
  painter.shape(trace, { fill: colour("player"), stroke: colour("night") });
}
