// What is being looked at. Each change redraws once, on the next frame, and lands in the URL.

import { neighbour, valueAt } from "./data.js";
import { clamp } from "./dom.js";
import { explain } from "./explain.js";
import { decisions, nodeHistory } from "./moments.js";

// Browsers refuse a page that rewrites its address on every frame.
const ADDRESS_DELAY = 150;

export class Store {
  isPlaying = false;
  speed = 1;
  /** A line of the explanation that the pointer is on, for the world to point at. */
  pointed = null;
  #views = [];
  #isDue = false;
  #addressTimer = 0;

  constructor(run) {
    this.run = run;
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

  lines(node = null) {
    return this.agent ? explain(this.run, this.agent, this.tick, node?.index ?? null) : [];
  }

  time(tick = this.tick) {
    return tick / this.run.ticksPerSecond;
  }

  subscribe(draw) {
    this.#views.push(draw);
  }

  set(changes = {}) {
    Object.assign(this, changes);
    this.tick = clamp(Math.floor(this.tick), 0, this.run.ticks - 1);
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      for (const draw of this.#views) draw();
      clearTimeout(this.#addressTimer);
      this.#addressTimer = setTimeout(() => this.#writeAddress(), ADDRESS_DELAY);
    });
  }

  goTo(tick) {
    if (Number.isFinite(tick)) this.set({ tick, isPlaying: false });
  }

  /** Goes by a link, so that the browser's Back button returns. */
  visit(tick, changes = {}) {
    this.#writeAddress();
    history.pushState(null, "");
    this.set({ ...changes, tick, isPlaying: false, pointed: null });
    this.#writeAddress();
  }

  select(node) {
    this.set({ path: node?.path ?? null });
  }

  toDecision(direction) {
    if (this.agent) this.goTo(neighbour(decisions(this.run, this.agent), this.tick, direction));
  }

  toChange(direction) {
    if (!this.agent || !this.node) return;
    this.goTo(
      neighbour(nodeHistory(this.run, this.agent, this.path).changes, this.tick, direction),
    );
  }

  #readAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const { agents } = this.run;
    const agent = agents.find((each) => each.name === given.get("agent")) ?? agents[0] ?? null;
    const tick = Number.parseInt(given.get("tick"));
    this.set({
      agent,
      tick: Number.isNaN(tick) ? (agent?.steps.ticks[0] ?? 0) : tick,
      path: given.get("node"),
      tab: given.get("tab") === "yaml" ? "yaml" : "tree",
    });
  }

  #writeAddress() {
    const address = new URLSearchParams({ tick: this.tick });
    if (this.agent) address.set("agent", this.agent.name);
    if (this.path) address.set("node", this.path);
    if (this.tab !== "tree") address.set("tab", this.tab);
    history.replaceState(null, "", `#${address}`);
  }
}
