// Shows the explanation of this tick, or of the selected node.

import { marksAt, neighbour } from "./data.js";
import { STOP, arrange, html, put, stepThrough, whenChanged } from "./dom.js";
import { PATHS, icon, iconButton, timeLink } from "./icons.js";
import { nodeHistory } from "./moments.js";
import { changeLines } from "./node-change.js";
import { line, shown, shownQuery, verdict } from "./queries.js";
import { NOT_REACHED, STATUSES } from "./theme.js";
import { counted } from "./words.js";

const PLACE = /(\([-\d., ]+\))/;

export const pane = { key: "why", name: "Why", panel: "reasons", order: 10, make: whyView };

function whyView(store) {
  const card = html("div", { class: "card" });
  const body = html("div", { class: "lines" });
  const asked = html("div", { class: "verdict" });
  const element = html("div", { class: "view why" }, asked, card, body);
  const empty = html("p", { class: "empty" }, "No companion joined this run.");
  const hint = html("span", { class: "summary" });

  const drawCard = whenChanged((node, agent) => {
    card.hidden = !node || !agent;
    hint.textContent = node ? "" : "Click any node for why not";
    if (!card.hidden) put(card, nodeCard(store, node));
  });
  const drawVerdict = whenChanged((query, at) => {
    asked.hidden = !query;
    if (query) put(asked, verdictCard(store, query, at));
  });
  let subject = [store.path, store.agent?.name, store.at];
  store.onLoad(() => (subject = [store.path, store.agent?.name, store.at]));
  store.keepScroll(element);
  stepThrough(element);

  function startAtTop(...now) {
    if (now.some((each, index) => each !== subject[index])) element.scrollTop = 0;
    subject = now;
  }

  // The rows on show, each under what it says. Most outlast a step of the playhead.
  let rows = new Map();
  const forget = whenChanged(() => rows.clear());

  function drawLines(lines, tree) {
    forget(tree);
    const before = rows;
    rows = new Map();
    for (const line of lines) {
      let key = JSON.stringify(line);
      while (rows.has(key)) key += "again";
      rows.set(key, before.get(key) ?? row(store, tree, line, toggle));
    }
    arrange(body, rows.size ? [...rows.values()] : [empty]);
  }

  // The defines that are open stay so as the playhead moves.
  const opened = new Set();

  function toggle(name) {
    if (!opened.delete(name)) opened.add(name);
    draw();
  }

  function draw() {
    const { node, agent } = store;
    const hadFocus = element.contains(document.activeElement);
    drawCard(node, agent);
    drawVerdict(store.at && shownQuery(store), store.at);
    startAtTop(store.path, agent?.name, store.at);
    // A change lasts one tick, which playback would only flash.
    const [change, before] = node && agent && !store.isPlaying ? changeLines(store) : [[], []];
    const [headline, ...rest] = store.lines(node);
    const now = change.length && rest[0]?.kind !== "heading" ? [line("heading", "", "Now")] : [];
    const lines = [...demonstrated(store), headline, ...change, ...now, ...rest, ...before];
    drawLines(dated(folded(lines.filter(Boolean), opened), store), store.tree);
    // The link that was followed has gone, and the keys stay with the pane.
    if (hadFocus && !element.contains(document.activeElement))
      element.focus({ preventScroll: true });
  }

  function toDemonstration() {
    const first = body.querySelector(".demonstration[data-stop]");
    if (first) first.focus();
    else store.set({ notice: "No demonstration lies behind what is shown." });
  }

  const shortcuts = [["D", "Go to the demonstrations in Why", { d: toDemonstration }]];
  return { element, tools: [hint], draw, shortcuts };
}

/** What the player did on this tick, which is what a link to a demonstration comes to see. */
function demonstrated({ run, tick, isPlaying }) {
  return marksAt(run, tick)
    .filter((mark) => mark.kind === "demonstration" && !isPlaying)
    .map(({ text, place }) => ({ ...line("player", "", `${text}.`), place }));
}

/** Leaves out the defines that are not open. A line `opens` those that stand directly under it. */
function folded(lines, opened) {
  const shown = [];
  let above = [];
  for (const each of lines) {
    const line = { ...each, opens: {} };
    above = line.kind === "define" ? above.filter((up, at) => !at || up.depth < line.depth) : [];
    const owner = above.at(-1);
    const name = owner && line.text.match(/^[^:(]*/)[0];
    if (owner) owner.opens[name] = opened.has(name);
    if (!owner || (shown.includes(owner) && opened.has(name))) shown.push(line);
    above.push(line);
  }
  return shown;
}

/** Says which lines show their time: the first of a run from one moment, and values from before it. */
function dated(lines, store) {
  let moment = null;
  return lines.map((line) => {
    const { kind, tick } = line;
    if (kind === "values" || kind === "define")
      return { ...line, isDated: tick !== null && tick < (moment ?? store.tick) };
    const isDated = tick !== null && (kind === "demonstration" || tick !== moment);
    moment = tick;
    return { ...line, isDated };
  });
}

function row(store, tree, line, toggle) {
  const { kind, title, text, tick, share, isDated } = line;
  if (kind === "heading")
    return html("h3", { class: "line" }, html("span", { class: "words" }, text));
  const node = tree.nodes[line.node];
  const isMoment = kind === "demonstration";
  const visit = (event) => {
    event.stopPropagation();
    store.visit(tick);
  };
  const link = isDated && timeLink(store, tick, { onclick: visit });
  if (link && kind === "values") link.prepend("noted ");
  const isOnMap = line.place || line.box || line.query !== undefined;
  const isCandidate = line.place && line.query !== undefined;
  const ask = () => store.set({ at: line.place, asked: store.agent.queries[line.query] });
  const follow = isCandidate ? ask : node && (() => store.visit(store.tick, { path: node.path }));
  const attributes = {
    class: `line ${kind} ${follow || isMoment ? "leads" : ""}`,
    "data-status": STATUSES.includes(kind) && kind,
    style: `--depth:${line.depth};--share:${share ?? 0}`,
    onclick: isMoment ? visit : follow,
    ...((follow || isMoment) && { role: "link", ...STOP }),
    ...(isOnMap && store.pointing(line)),
  };
  // Values break between one another before they break inside.
  const parts = kind === "values" ? text.split(/(?<=, )(?![^(]*\))/) : [text].filter(Boolean);
  const words = html(
    "span",
    { class: "words" },
    title && html("b", null, title),
    parts.map(withWholePlaces),
  );
  if (kind === "values" && link) words.append(link);
  for (const [name, isOpen] of Object.entries(line.opens ?? {})) {
    const onclick = (event) => {
      event.stopPropagation();
      toggle(name);
    };
    const attributes = { class: "opener", "aria-expanded": `${isOpen}`, onclick };
    words.append(html("button", { ...attributes, title: `What ${name} means` }, name));
  }
  const shape = kind === "player" ? "demonstration" : kind;
  return html("div", attributes, PATHS[shape] && icon(shape), words, kind !== "values" && link);
}

function withWholePlaces(text) {
  const parts = text
    .split(PLACE)
    .map((part, index) => (index % 2 ? html("span", { class: "place" }, part) : part));
  return html("span", null, parts);
}

/** `close` is the words on the button that closes the card, and `onClose` is what it does. */
function cardHeader(title, close, onClose) {
  return html("header", null, html("h2", null, title), iconButton("close", close, onClose));
}

function chip(attributes, ...children) {
  return html("button", { class: "chip", ...attributes }, children);
}

export function verdictCard(store, query, at) {
  const { agent, tree } = store;
  const title = `${shown(at)} in '${tree.nodes[query.node]?.name}'`;
  const lines = dated(verdict(agent.queries, query, at), store);
  return [
    cardHeader(title, "Forget this place (Esc)", () => store.set({ at: null })),
    lines.map((line) => row(store, tree, { ...line, title: "" })),
  ];
}

function nodeCard(store, node) {
  const { spans, totals } = nodeHistory(store.run, store.agent, node.path);
  const chips = [...STATUSES, NOT_REACHED]
    .filter((status) => totals.has(status))
    .map((status) => {
      const starts = spans.filter((each) => each.value === status).map((each) => each.first);
      const onclick = () => store.visit(neighbour(starts, store.tick, 1) ?? starts[0]);
      return chip(
        { "data-status": status, title: `${status}: go to the next time`, onclick },
        PATHS[status] ? icon(status) : `${status} `,
        counted(totals.get(status), "tick"),
      );
    });
  const written = node.label === node.name ? node.written : [node.label, ...node.written];
  const showSource = () => store.open("yaml");
  return [
    cardHeader(node.name, "Back to the whole tick (Esc)", () => store.select(null)),
    written.length > 0 && html("code", null, written.join("\n")),
    node.note && html("p", null, node.note),
    html("div", { class: "chips" }, chips),
    html(
      "div",
      { class: "chips" },
      chip({ title: "Key: [", onclick: () => store.toChange(-1) }, icon("back"), "Last change"),
      chip({ title: "Key: ]", onclick: () => store.toChange(1) }, "Next change", icon("forward")),
      html("button", { class: "when", title: node.file, onclick: showSource }, `line ${node.line}`),
    ),
  ];
}
