// What the player's actions have taught so far. Each statement opens on its demonstrations.

import { positionOf } from "./data.js";
import { STOP, html, put, stepThrough, whenChanged } from "./dom.js";
import { timeLink } from "./icons.js";
import { counted, number } from "./words.js";

const TITLES = { rule: "Rules: the first that holds decides", run: "Runs", action: "Actions" };

export const pane = {
  key: "habits",
  name: "Habits",
  panel: "state",
  order: 25,
  suits: (run) => Boolean(run.habits),
  make: habitsView,
};

function habitsView(store) {
  const element = html("div", { class: "view habits" });
  stepThrough(element);
  // The open statement is known by its words, which outlast a moment and a run. Its links all lead
  // to earlier moments, so `held` keeps the pane at its own while the playhead is at one of those.
  let [open, held] = [null, null];

  function choose(claim) {
    open = claim?.words ?? null;
    if (!open) held = null;
    store.set();
  }

  const mark = whenChanged((claim) => {
    if (claim || store.found?.isHabit)
      store.set({ found: claim && Object.assign(marksOf(store.run, claim), { isHabit: true }) });
  });

  const show = whenChanged((habits, position, opened, corrections) => {
    const { count, claims } = habits.values[position];
    const tick = habits.ticks[position];
    const hadFocus = claims.find((claim) => document.activeElement.claim === claim);
    const toggle = (claim) => choose(claim === opened ? null : claim);
    const hold = (tick) => (held = { tick, position });
    const rows = (kind) =>
      claims
        .filter((claim) => claim.kind === kind)
        .map((claim) => [
          row(claim, claim === opened, toggle),
          claim === opened && links(store, claim, hold),
        ]);
    const noRules = habits.hasFacts
      ? "None yet that chance would not explain."
      : "This trace does not hold the facts that rules need.";
    put(
      element,
      html("p", null, `From ${counted(count, "demonstration")}, as at `, timeLink(store, tick)),
      Object.entries(TITLES).map(([kind, title]) => {
        const own = rows(kind);
        const isShown = own.length > 0 || (kind === "rule" && count > 0);
        return isShown && [html("h3", null, title), own.length ? own : html("p", null, noRules)];
      }),
      corrections.length > 0 && [
        html("h3", null, "Corrections"),
        corrections.toReversed().map((each) => correction(store, each)),
      ],
    );
    [...element.children].find((each) => hadFocus && each.claim === hadFocus)?.focus();
  });
  store.onLoad(() => (held = null));

  function draw() {
    const { habits } = store.run;
    const corrections = habits.corrections.values[positionOf(habits.corrections.ticks, store.tick)];
    if (held?.tick !== store.tick) held = null;
    const position = held?.position ?? positionOf(habits.ticks, store.tick);
    const claim = habits.values[position].claims.find((each) => each.words === open) ?? null;
    mark(claim);
    show(habits, position, claim, corrections);
  }

  return { element, draw, escape: () => open && choose(null) };
}

function marksOf(run, claim) {
  const ids = new Set(claim.demonstrations);
  return run.marks.filter((mark) => mark.kind === "demonstration" && ids.has(mark.id));
}

function row(claim, isOpen, toggle) {
  const { words, when, support, demonstrations } = claim;
  const attributes = {
    class: "habit",
    style: `--share:${demonstrations.length / support}`,
    title: when,
    "aria-expanded": String(isOpen),
    ...STOP,
    onclick: () => toggle(claim),
  };
  const tally = html("small", null, `${number(demonstrations.length)} of ${number(support)}`);
  return Object.assign(html("button", attributes, html("span", null, words), html("i"), tally), {
    claim,
  });
}

function correction(store, { words, tick }) {
  const onclick = () => tick !== null && store.visit(tick);
  const when = tick === null ? "earlier" : store.clock(tick);
  const parts = [html("span", null, words), html("b"), html("small", null, when)];
  return html("button", { class: "habit", ...STOP, onclick }, parts);
}

function links(store, claim, hold) {
  const marks = marksOf(store.run, claim);
  const earlier = claim.demonstrations.length - marks.length;
  const link = (mark) =>
    timeLink(store, mark.tick, {
      title: mark.text,
      ...STOP,
      ...store.pointing(mark),
      onclick: () => (hold(mark.tick), store.visit(mark.tick)),
    });
  return html(
    "div",
    { class: "taught" },
    claim.when && html("code", null, claim.when),
    marks.map(link),
    earlier > 0 && html("span", null, `${number(earlier)} from before this run`),
  );
}
