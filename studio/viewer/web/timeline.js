// The lanes, the playhead, and scrubbing, zooming and pointing at them.

import { nearest } from "./data.js";
import { clamp, drag, html, penFor, put, sizeOf, whenChanged } from "./dom.js";
import { ACTIONS, RULER, drawLanes, laneHeight } from "./lane-drawing.js";
import { foundLane, nodeLane, runLanes } from "./lanes.js";

const FEWEST_TICKS = 20;
const ZOOM_PER_PIXEL = 0.003;
// A click this many pixels from a mark, or from a span too thin to hit, lands on it.
const SNAP = 4;

export function timeline(store) {
  let { run } = store;
  let usual = runLanes(run);
  const canvas = html("canvas", { role: "img", "aria-label": "The timeline" });
  const [playhead, tip] = [
    html("div", { class: "playhead" }),
    html("div", { class: "tip", hidden: true }),
  ];
  const track = html("div", { class: "track" }, canvas, playhead);
  const names = html("div", { class: "names" });
  const size = sizeOf(track, () => store.set());
  let lanes = usual;
  let view = { first: run.firstTick, end: run.ticks };
  const whole = () => run.ticks - run.firstTick;

  function look(first, length) {
    length = clamp(length, Math.min(FEWEST_TICKS, whole()), whole());
    first = clamp(first, run.firstTick, run.ticks - length);
    view = { first, end: first + length };
    store.set();
  }

  store.onLoad(() => {
    const isWhole = view.end - view.first >= whole();
    ({ run } = store);
    usual = runLanes(run);
    look(view.first, isWhole ? run.ticks : view.end - view.first);
  });

  function zoom(factor, around = store.tick) {
    const length = clamp((view.end - view.first) / factor, FEWEST_TICKS, whole());
    look(around - ((around - view.first) * length) / (view.end - view.first), length);
  }

  const ticksPerPixel = () => (view.end - view.first) / size.width;
  const tickAt = (event) =>
    view.first + (event.clientX - track.getBoundingClientRect().left) * ticksPerPixel();

  /** The lane under the pointer, the tick that a click would go to, and what is there. */
  function find(event) {
    let below = event.clientY - track.getBoundingClientRect().top - RULER;
    const lane = below < 0 ? null : lanes.find((each) => (below -= laneHeight(each)) < 0);
    const [tick, reach] = [tickAt(event), SNAP * ticksPerPixel()];
    const thin = (lane?.spans ?? []).filter((span) => span.end - span.first < reach);
    const isOnActions = Boolean(lane?.agent) && below >= -ACTIONS - 2;
    const targets = [
      ...thin.map(({ first, text }) => ({ tick: first, text })),
      ...(lane?.marks ?? []),
    ].filter((target) => (target.mark === "stroke") === isOnActions);
    const distance = (target) => Math.abs(target.tick + 0.5 - tick);
    const near = nearest(targets, distance, reach);
    const text =
      near?.text ?? lane?.spans.find((span) => span.first <= tick && tick < span.end)?.text;
    return { lane, text, tick: near?.tick ?? clamp(Math.floor(tick), 0, run.ticks - 1) };
  }

  track.addEventListener("pointerdown", (event) => {
    const { lane, tick } = find(event);
    store.set({ agent: lane?.agent ?? store.agent });
    store.goTo(tick);
    tip.hidden = true;
    drag((moved) => moved.clientX !== event.clientX && store.goTo(tickAt(moved)));
  });
  track.addEventListener("pointermove", (event) => {
    if (event.buttons) return;
    const { text, tick } = find(event);
    put(tip, html("time", null, store.clock(tick)), text);
    tip.hidden = false;
    tip.style.left = `${clamp(event.clientX - tip.offsetWidth / 2, 0, innerWidth - tip.offsetWidth)}px`;
    tip.style.top = `${event.clientY - tip.offsetHeight - 12}px`;
  });
  track.addEventListener("pointerleave", () => (tip.hidden = true));
  track.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
      if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY))
        look(view.first + sideways * ticksPerPixel(), view.end - view.first);
      else zoom(Math.exp(-event.deltaY * ZOOM_PER_PIXEL), tickAt(event));
    },
    { passive: false },
  );

  const chooseLanes = whenChanged((agent, node, found) => {
    lanes = [...usual, ...(found ? [foundLane(found)] : []), nodeLane(run, agent, node)];
    put(
      names,
      lanes.map((lane) => laneName(store, lane)),
    );
    names.style.paddingTop = `${RULER}px`;
  });
  const paint = whenChanged((lanes, view, width) =>
    drawLanes(penFor(canvas, size), width, lanes, view, run.ticksPerSecond),
  );
  const keepUp = whenChanged((tick) => {
    const length = view.end - view.first;
    if (tick < view.first || tick >= view.end) look(tick - length / 2, length);
  });
  store.subscribe(() => {
    chooseLanes(store.agent, store.node, store.found, run);
    keepUp(store.tick);
    paint(lanes, view, size.width, size.height);
    playhead.style.transform = `translateX(${(store.tick + 0.5 - view.first) / ticksPerPixel()}px)`;
  });
  const element = html("div", { class: "lanes" }, html("div", null, names, track), tip);
  return { element, zoom, showAll: () => look(0, run.ticks) };
}

function laneName(store, lane) {
  const { agent, name } = lane;
  const attributes = { title: name, style: `height:${laneHeight(lane)}px;--ink:${agent?.colour}` };
  if (!agent) return html("div", { ...attributes, class: lane.isNode && "of-node" }, name);
  const onclick = () => store.set({ agent });
  return html(
    "button",
    { ...attributes, "aria-pressed": String(agent === store.agent), onclick },
    name,
  );
}
