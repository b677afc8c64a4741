// What is being looked at. Each change redraws once, on the next frame, and lands in the URL.
// `run` is replaced when a live page gets a new one, so views read it as they draw.

import { addressOf, placeAt } from "./address.js";
import { counterparts } from "./counterparts.js";
import { neighbour, valueAt } from "./data.js";
import { clamp } from "./dom.js";
import { explain } from "./explain.js";
import { decisions, nodeHistory } from "./moments.js";
import { clock } from "./words.js";

// Browsers refuse a page that rewrites its address more than about three times a second.
const ADDRESS_PERIOD = 350;

export class Store {
  isPlaying = false;
  speed = 1;
  /** A line of the explanation that the pointer is on, for the world to point at. */
  pointed = null;
  /** The place that a query has been asked about, or null. */
  at = null;
  /** The query that it was asked of, if one was chosen. */
  asked = null;
  /** The key of the pane that each panel shows, where one was chosen. */
  tabs = {};
  /** The marks that the Log has been narrowed to or that taught a habit, or null. */
  found = null;
  notice = "";
  #views = [];
  #loaders = [];
  #scrollers = [];
  #afterDrawing = [];
  #isDue = false;
  #addressTimer = 0;
  /** For each new run that moved a node, the new paths by the old. Back goes through them. */
  #renamings = [];

  constructor(run, panes) {
    this.run = run;
    this.panes = new Map(panes.map((pane) => [pane.key, pane]));
    this.#readAddress();
    addEventListener("popstate", () => this.#readAddress());
  }

  get pattern() {
    return this.agent ? valueAt(this.agent.steps, this.tick) : null;
  }

  get tree() {
    return (this.pattern ?? this.agent?.patterns[0])?.tree ?? this.run.trees[0];
  }

  /** The selected node. It is known by its path, which outlasts a reload. */
  get node() {
    return this.tree.byPath.get(this.path) ?? null;
  }

  get link() {
    return new URL(addressOf(this), location.href).href;
  }

  lines(node = null, tick = this.tick) {
    return this.agent ? explain(this.run, this.agent, tick, node?.index ?? null) : [];
  }

  /** The time of a tick, in minutes and seconds. */
  clock(tick = this.tick, decimals = 1) {
    return clock(tick / this.run.ticksPerSecond, decimals);
  }

  subscribe(draw) {
    this.#views.push(draw);
  }

  /** `react` gets each node's new path, by its old one, when the run has been replaced. */
  onLoad(react) {
    this.#loaders.push(react);
  }

  /** A link shows this element from its top, and Back returns to where it was scrolled. */
  keepScroll(element) {
    this.#scrollers.push(element);
  }

  /** Shows another run, from the same place. */
  load(run) {
    const { tree, node, agent } = this;
    const same = run.agents.find((each) => each.name === agent?.name);
    this.set({ run, agent: same ?? run.agents[0] ?? null, pointed: null, found: null });
    const paths = counterparts(tree, this.tree);
    if ([...paths].some(([old, path]) => old !== path)) this.#renamings.push(paths);
    const notice = node && !paths.has(node.path) ? `'${node.name}' is no longer in the tree.` : "";
    this.set({ path: paths.get(this.path) ?? null, notice });
    for (const react of this.#loaders) react(paths);
  }

  /** `then` is called once the change has been drawn. */
  set(changes = {}, then = null) {
    Object.assign(this, changes);
    this.tick = clamp(Math.floor(this.tick), this.run.firstTick, this.run.ticks - 1);
    if (then) this.#afterDrawing.push(then);
    this.#addressTimer ||= setTimeout(() => this.#writeAddress(), ADDRESS_PERIOD);
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      for (const draw of this.#views) draw();
      for (const react of this.#afterDrawing.splice(0)) react();
    });
  }

  /** Brings a pane to the front of its panel. */
  open(key, then = null) {
    this.set({ tabs: { ...this.tabs, [this.panes.get(key).panel]: key } }, then);
  }

  /** The handlers with which an element has the world point at something. */
  pointing(pointed) {
    const [on, off] = [() => this.set({ pointed }), () => this.set({ pointed: null })];
    return { onfocus: on, onblur: off, onpointerenter: on, onpointerleave: off };
  }

  goTo(tick) {
    if (Number.isFinite(tick)) this.set({ tick, isPlaying: false, notice: "" });
  }

  /** Goes by a link, so that the browser's Back button returns. */
  visit(tick, changes = {}) {
    this.#writeAddress();
    this.set({ ...changes, tick, isPlaying: false, pointed: null, notice: "" }, () =>
      this.#scroll(),
    );
    history.pushState({ age: this.#age }, "", addressOf(this));
  }

  select(node) {
    this.set({ path: node?.path ?? null, notice: "" });
  }

  /** Visits the nearest of `ticks` in a direction, or says that there is no such `thing`. */
  toNeighbour(ticks, direction, thing, go = this.visit) {
    const tick = neighbour(ticks, this.tick, direction);
    if (tick !== undefined) return go.call(this, tick);
    const side = direction > 0 ? "after" : "before";
    this.set({ notice: `There is no ${thing} ${side} ${this.clock()}.` });
  }

  toDecision(direction) {
    if (!this.agent) return;
    const ticks = decisions(this.run, this.agent);
    this.toNeighbour(ticks, direction, `decision of ${this.agent.name}'s`, this.goTo);
  }

  toChange(direction) {
    if (!this.agent || !this.node)
      return this.set({ notice: "Select a node to follow its changes." });
    const { changes } = nodeHistory(this.run, this.agent, this.path);
    this.toNeighbour(changes, direction, `change of '${this.node.name}'`);
  }

  get #age() {
    return [performance.timeOrigin, this.#renamings.length];
  }

  #scroll(tops = []) {
    this.#scrollers.forEach((element, index) => (element.scrollTop = tops[index] ?? 0));
  }

  #readAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const [page, count] = history.state?.age ?? [];
    for (const paths of page === performance.timeOrigin ? this.#renamings.slice(count) : [])
      if (paths.has(given.get("node"))) given.set("node", paths.get(given.get("node")));
    const { tab, ...place } = placeAt(`#${given}`, this.run);
    const tops = history.state?.tops;
    const tabs = { ...this.tabs, trees: tab };
    this.set({ ...place, tabs, isPlaying: false, pointed: null }, () => this.#scroll(tops));
  }

  #writeAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = 0;
    const tops = this.#scrollers.map((element) => element.scrollTop);
    history.replaceState({ tops, age: this.#age }, "", addressOf(this));
  }
}
