// All that happened in the run, to search and to filter. It follows the playhead.

import { positionOf } from "./data.js";
import { STOP, arrange, html, put, stepThrough, whenChanged } from "./dom.js";
import { iconButton } from "./icons.js";
import { isDecision } from "./moments.js";
import { number } from "./words.js";

// A long run has too many entries to lay out, so this many show on each side of the playhead.
const ROWS = 40;

export const pane = { key: "log", name: "Log", panel: "state", order: 30, make: logView };

function logView(store) {
  const input = html("input", {
    type: "search",
    placeholder: "Search the run  L",
    "aria-label": "Search the Log",
    oninput: () => store.set(),
    onkeydown: (event) => event.key === "Enter" && step(event.shiftKey ? -1 : 1),
  });
  const kind = html("select", { "aria-label": "Kind of entry", onchange: () => store.set() });
  const offer = whenChanged((run) => {
    const chosen = kind.value;
    const groups = [...new Set(["", chosen, ...run.marks.map((mark) => mark.group)])].sort();
    const option = (value) => html("option", { value }, value || "Everything");
    put(kind, groups.map(option));
    kind.value = chosen;
  });
  const count = html("output");
  const list = html("div", { class: "entries", tabindex: -1 });
  const more = (grow) => {
    const onclick = () => {
      grow();
      store.set();
    };
    return html("button", { class: "more", ...STOP, onclick });
  };
  const earlier = more(() => (first = Math.max(0, first - 2 * ROWS)));
  const later = more(() => (end += 2 * ROWS));
  const empty = html("p", { class: "empty" });
  let [marks, ticks, rows, first, end] = [[], [], new Map(), 0, 0];

  function step(direction) {
    store.toNeighbour(ticks, direction, "such entry");
  }

  const filter = whenChanged((run, text, group) => {
    offer(run);
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    const fits = (mark) =>
      (!group || [mark.group, mark.lane].includes(group)) &&
      words.every((word) => mark.text.toLowerCase().includes(word));
    const isNarrowed = Boolean(words.length || group);
    marks = run.marks.filter(fits);
    ticks = marks.map((mark) => mark.tick);
    [first, end] = [0, 0];
    count.value = isNarrowed ? `${number(marks.length)} found` : "";
    empty.textContent = isNarrowed ? "Nothing in the whole run matches." : "Nothing happened.";
    store.set({ found: isNarrowed ? marks : null });
  });

  const follow = whenChanged((last) => {
    if (first <= last && last < end) return;
    [first, end] = [Math.max(0, last - ROWS), last + 1 + ROWS];
  });

  const show = whenChanged((marks, first, end, last) => {
    rows = new Map(
      marks.slice(first, end).map((mark) => [mark, rows.get(mark) ?? row(store, mark)]),
    );
    for (const [{ tick }, element] of rows) {
      element.classList.toggle("latest", tick === ticks[last]);
      element.classList.toggle("future", tick > (ticks[last] ?? -1));
    }
    put(earlier, `${number(first)} earlier…`);
    put(later, `${number(marks.length - end)} later…`);
    const all = [first > 0 && earlier, ...rows.values(), end < marks.length && later];
    arrange(list, marks.length ? all.filter(Boolean) : [empty]);
  });

  // Not `scrollIntoView`, which would move the whole page in a narrow window.
  const scroll = whenChanged((last) => {
    const top = rows.get(marks[last])?.offsetTop ?? 0;
    const below = top - list.scrollTop;
    if (below < 0 || below > list.clientHeight - 20) list.scrollTop = top - list.clientHeight / 2;
  });

  function draw() {
    refilter();
    const last = positionOf(ticks, store.tick);
    follow(last, marks);
    show(marks, first, end, last);
    scroll(last, marks);
  }

  // The timeline goes on marking what was found while another tab is in front.
  const refilter = () => filter(store.run, input.value, kind.value);
  store.onLoad(refilter);

  function escape() {
    [input.value, kind.selectedIndex] = ["", 0];
    refilter();
  }

  const bar = html(
    "div",
    { class: "filters" },
    input,
    count,
    iconButton("back", "Previous entry (Shift+Enter)", () => step(-1)),
    iconButton("forward", "Next entry (Enter)", () => step(1)),
    kind,
  );
  const element = html("div", { class: "view log" }, bar, list);
  stepThrough(element);
  const search = () => store.open(pane.key, () => input.select());
  return { element, draw, escape, shortcuts: [["L", "Search the Log", { l: search }]] };
}

function row(store, mark) {
  const agent = store.run.agents.find((each) => each.name === mark.agent);
  // A decision is explained by its whole tick.
  const path = !isDecision(mark) && mark.path;
  const attributes = {
    class: `entry of-${mark.kind}`,
    style: agent && `--ink:${agent.colour}`,
    title: `Go to tick ${mark.tick}`,
    ...STOP,
    onclick: () => store.visit(mark.tick, { ...(agent && { agent }), ...(path && { path }) }),
  };
  const time = html("time", null, store.clock(mark.tick));
  return html("button", attributes, time, html("i"), html("span", null, mark.text));
}
