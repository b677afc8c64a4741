// Paints the timeline's ruler and lanes for the ticks from `view.first` to `view.end`.

import { FONT, colour, hueOf } from "./theme.js";
import { clock } from "./words.js";

export const RULER = 18;
const THINNEST_SPAN = 1.5;
// Below a companion's branches, the strip that its actions are marked in.
export const ACTIONS = 7;
const LABEL_SPACING = 70;
const SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21600, 86400];
const DIAMOND = "M0-4l3.5 4L0 4l-3.5-4z";
const DOT = "M0-2a2 2 0 1 0 .01 0z";
// For each mark: its shape, its colour, and how far down the lane it stands.
const MARKS = {
  dot: [DOT, "request", 0.15],
  gem: [DIAMOND, "player", 0.5],
  disc: ["M0-4a4 4 0 1 0 .01 0z", "learned", 0.5],
  ask: ["M-4-3h8L0 3z", "request", 0.15],
  sign: ["M0-5l5.5 10h-11z", "failure", 0.5],
  bar: ["M-1.5-10h3v20h-3z", "text", 0.5],
  stroke: ["M-1-3h2.5v6h-2.5z", "text", 0.84],
  flag: ["M-1-7h8l-2 3 2 3h-6v8h-2z", "text", 0.35],
  post: ["M-1-7h2v14h-2z", "text", 0.35],
  arrow: ["M-3-4l6 4-6 4z", "text", 0.35],
  square: ["M-3-3h6v6h-6z", "interrupted", 0.15],
  found: [DIAMOND, "link", 0.5],
  flip: [DOT, "text", 0.1],
};

export function laneHeight(lane) {
  return lane.agent ? 19 + ACTIONS : 15;
}

export function drawLanes(pen, width, lanes, view, ticksPerSecond) {
  const xOf = (tick) => ((tick - view.first) / (view.end - view.first)) * width;
  drawRuler(pen, xOf, view, ticksPerSecond);
  let top = RULER;
  for (const lane of lanes) {
    const height = laneHeight(lane);
    pen.fillStyle = colour("night");
    pen.fillRect(0, top + 1, width, height - 2);
    drawSpans(pen, xOf, lane.spans, width, top + 2, height - 4 - (lane.agent ? ACTIONS : 0));
    drawMarks(pen, xOf, lane.marks, width, top, height);
    if (lane.hint) {
      Object.assign(pen, { font: `10px ${FONT}`, fillStyle: colour("faint") });
      pen.fillText(lane.hint, 6, top + height - 4);
    }
    top += height;
  }
}

function drawRuler(pen, xOf, view, ticksPerSecond) {
  const isRoomy = (seconds) => xOf(view.first + seconds * ticksPerSecond) >= LABEL_SPACING;
  const step = SECONDS.find(isRoomy) ?? SECONDS.at(-1);
  pen.font = `10px ${FONT}`;
  for (
    let count = Math.ceil(view.first / ticksPerSecond / step);
    count * step * ticksPerSecond < view.end;
    count++
  ) {
    const x = Math.round(xOf(count * step * ticksPerSecond));
    pen.fillStyle = colour("edge");
    pen.fillRect(x, 5, 1, RULER - 5);
    pen.fillStyle = colour("faint");
    pen.fillText(clock(count * step, step < 1 ? 1 : 0), x + 4, 12);
  }
}

function drawSpans(pen, xOf, spans, width, top, height) {
  pen.font = `600 10px ${FONT}`;
  for (const span of spans) {
    const [left, right] = [Math.max(0, xOf(span.first)), Math.min(width, xOf(span.end))];
    if (right < left) continue;
    pen.fillStyle = span.colour;
    pen.fillRect(left, top, Math.max(THINNEST_SPAN, right - left), height);
    if (right - left > 30 && right - left > pen.measureText(span.text).width + 8) {
      pen.fillStyle = colour(span.isDark ? "muted" : "night");
      pen.fillText(span.text, left + 4, top + height / 2 + 3.5);
    }
  }
}

/** Any hue but the reds, which mean a refusal. */
function actionColour(action) {
  return `hsl(${40 + (hueOf(action) * 260) / 360} 65% 70%)`;
}

function drawMarks(pen, xOf, marks, width, top, height) {
  const lastDrawn = new Map();
  pen.strokeStyle = colour("night");
  for (const { tick, mark, action, refused } of marks) {
    const x = Math.round(xOf(tick + 0.5));
    if (x < 0 || x > width || lastDrawn.get(mark) === x) continue;
    lastDrawn.set(mark, x);
    const [shape, ink, down] = MARKS[mark] ?? MARKS.dot;
    const path = new Path2D(shape);
    pen.save();
    pen.translate(x, top + height * down);
    pen.fillStyle = colour(refused ? "failure" : ink);
    if (mark === "stroke" && action && !refused) pen.fillStyle = actionColour(action);
    pen.stroke(path);
    pen.fill(path);
    pen.restore();
  }
}
