// Draws what a companion has in mind over the scene: regions, its plan and the evidence for it.

import { valueAt } from "./data.js";
import { colour } from "./theme.js";

const SMALLEST_TARGET = 7;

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
    const trace = (pen) => pen.rect(...painter.box(...box));
    painter.shape(trace, { fill: agent.colour, alpha: 0.25 });
    painter.shape(trace, { stroke: agent.colour });
  }
  for (const { kind, place } of lines.filter((line) => line.place && line.share === undefined)) {
    const [x, y] = painter.at(...place);
    if (kind === "demonstration") {
      diamond(painter, x, y, radius * 0.5);
      continue;
    }
    const trace = (pen) => pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, 3);
    for (const [stroke, width] of [
      [colour("night"), 4],
      [agent.colour, 2],
    ]) {
      if (sprite)
        painter.line(painter.at(sprite.x, sprite.y), [x, y], {
          stroke,
          width: width - 0.5,
          dash: [5, 4],
        });
      painter.shape(trace, { stroke, width });
    }
  }
  if (pointed?.place) {
    painter.shape((pen) => pen.arc(...painter.at(...pointed.place), radius * 1.5, 0, 2 * Math.PI), {
      stroke: "#fff",
      width: 2.5,
    });
  }
  if (pointed?.box)
    painter.shape((pen) => pen.rect(...painter.box(...pointed.box)), {
      stroke: "#fff",
      width: 2.5,
    });
}

export function diamond(painter, x, y, radius) {
  const trace = (pen) => {
    for (const [right, down] of [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ])
      pen.lineTo(x + right * radius, y + down * radius);
    pen.closePath();
  };
  painter.shape(trace, { fill: colour("player"), stroke: colour("night") });
}
