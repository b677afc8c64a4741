// Play, step and jump.

import { html, put, whenChanged } from "./dom.js";
import { icon, iconButton, inkedButton } from "./icons.js";
import { number } from "./words.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
// A tab that was in the background carries on from where it was.
const LONGEST_FRAME = 250;

export function transport(store, lanes) {
  const play = iconButton("play", "Play or pause (Space)", togglePlay);
  play.classList.add("main");
  const [time, length, ticks] = [html("b"), html("span"), html("span")];
  const onchange = () => store.goTo(tick.valueAsNumber);
  const tick = html("input", {
    type: "number",
    min: 0,
    "aria-label": "Tick",
    onchange,
  });
  const options = SPEEDS.map((value) =>
    html("option", { value, selected: value === 1 && "" }, `${value}×`),
  );
  const speed = html(
    "select",
    { "aria-label": "Speed", onchange: () => store.set({ speed: Number(speed.value) }) },
    options,
  );
  // Give the keys back to the page once a value is chosen.
  for (const control of [tick, speed]) control.addEventListener("change", () => control.blur());
  const key = html("div", { class: "branches" });
  let turn = 0;

  function togglePlay() {
    const isPlaying = !store.isPlaying;
    store.set({
      isPlaying,
      tick: isPlaying && store.tick === store.run.ticks - 1 ? store.run.firstTick : store.tick,
    });
    const ownTurn = ++turn;
    let [position, before] = [store.tick, performance.now()];
    const advance = () => {
      if (!store.isPlaying || ownTurn !== turn) return;
      const [now, { run }] = [performance.now(), store];
      // Something else has moved the playhead, such as a run that is shorter than the last.
      if (Math.floor(position) !== store.tick) position = store.tick;
      position += (Math.min(now - before, LONGEST_FRAME) / 1000) * run.ticksPerSecond * store.speed;
      before = now;
      if (Math.floor(position) !== store.tick)
        store.set({ tick: position, isPlaying: position < run.ticks - 1 });
      requestAnimationFrame(advance);
    };
    requestAnimationFrame(advance);
  }

  const drawPlay = whenChanged((isPlaying) => put(play, icon(isPlaying ? "pause" : "play")));
  const drawTick = whenChanged((now) => {
    tick.value = now;
    time.textContent = store.clock(now);
  });
  const drawLength = whenChanged((run) => {
    tick.max = run.ticks - 1;
    length.textContent = ` / ${store.clock(run.ticks, 0)}`;
    ticks.textContent = `of ${number(run.ticks)}`;
  });
  const drawKey = whenChanged((tree) => {
    const button = (node) => inkedButton(node, () => store.select(node));
    put(key, tree.nodes.filter((node) => node.colour).map(button));
  });
  store.subscribe(() => {
    drawPlay(store.isPlaying);
    drawTick(store.tick, store.run);
    drawLength(store.run);
    drawKey(store.tree);
  });

  const element = html(
    "div",
    { class: "transport" },
    iconButton("previous", "Previous decision (P)", () => store.toDecision(-1)),
    iconButton("back", "Back one tick (←)", () => store.goTo(store.tick - 1)),
    play,
    iconButton("forward", "Forward one tick (→)", () => store.goTo(store.tick + 1)),
    iconButton("next", "Next decision (N)", () => store.toDecision(1)),
    speed,
    html("span", { class: "time" }, time, length),
    html("label", null, "tick", tick, ticks),
    key,
    iconButton("fit", "Show the whole run (0)", lanes.showAll),
  );
  return { element, togglePlay };
}
