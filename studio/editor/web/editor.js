// The files being edited, and what is selected in them. The server makes each change, one at a
// time, and answers with the new state. Its "pictures" are the trees as they are written.
// A change names a "place": a file, the text of it that the user saw, and an address in that text.

import { counterparts } from "viewer/counterparts.js";
import { linkTree } from "viewer/data.js";
import { Outbox } from "./outbox.js";

const POLL_MILLISECONDS = 600;
const SILENCE = "the server is not answering";
let waiting = 0;

/** While anything is awaited, the page says that it is busy. */
export async function busyWith(promise) {
  document.body.ariaBusy = ++waiting > 0;
  try {
    return await promise;
  } finally {
    document.body.ariaBusy = --waiting > 0;
  }
}

/** Never throws: what goes wrong comes back as `refused`. */
export async function ask(name, given = {}) {
  try {
    const response = await fetch(`edit/${name}`, { method: "POST", body: JSON.stringify(given) });
    return response.status === 500 ? { refused: "the server failed" } : await response.json();
  } catch {
    return { refused: SILENCE, isSilent: true };
  }
}

export const keyOf = (picture) => JSON.stringify([picture.file, picture.subtree]);
const first = await ask("state");
let only = null;

export function editorOf(store) {
  return (only ??= new Editor(store));
}

class Editor {
  /** The selected node's path in `picture`, and the file that the YAML and File panes show. */
  path = null;
  file = first.name;
  /** The paths of the nodes that are selected with it. */
  others = [];
  /** Counts the choices of a node. It stays the same while a change moves that node. */
  choice = 0;
  isAnswering = true;
  /** Set by the panes, to take the keyboard. */
  focus = {
    tree: () => {},
    form: () => {},
    recover: () => document.activeElement.matches("body, :disabled") && this.focus.tree(),
  };
  #loaders = [];
  #trail = [];
  #queue = Promise.resolve();
  #shownPath = null;

  constructor(store) {
    this.store = store;
    this.outbox = new Outbox(
      () => this.state.id,
      () => store.set(),
    );
    this.#take(first);
    let { run, notice } = store;
    let tick = Number(new URLSearchParams(location.hash.slice(1)).get("tick"));
    if (run.ticks === 1) store.set({ notice: "" });
    store.onLoad(() => {
      // Until the server has made a whole run, it gives one tick, with nobody in it.
      if (run.ticks === 1) store.set({ tick: tick || (store.agent?.steps.ticks[0] ?? 0) });
      run = store.run;
      store.set({ notice });
      this.#tellViewer();
    });
    store.subscribe(() => {
      ({ notice } = store);
      if (store.run.ticks > 1) ({ tick } = store);
      this.#followViewer();
    });
    // The second click of two would land on whatever took the place of what the first removed.
    const isRemover = (target) => target.closest?.("button:has(.remove, .close), .offered button");
    const once = (event) => event.detail > 1 && isRemover(event.target) && event.stopPropagation();
    addEventListener("click", once, { capture: true });
    this.#poll();
  }

  get node() {
    return this.picture.byPath.get(this.path) ?? null;
  }

  /** In the order in which they are written. */
  get selected() {
    return this.picture.nodes.filter(
      ({ path }) => path === this.path || this.others.includes(path),
    );
  }

  /** The place of the selection. */
  get place() {
    const others = this.selected.filter((node) => node !== this.node);
    return { ...this.node.place, others: others.map((node) => node.address) };
  }

  /** The selected node's copy in the run: the one that the viewer has selected, if it is one. */
  get runPath() {
    const paths = this.node?.paths ?? [];
    const use = this.#trail.at(-1)?.runPath;
    const inside = paths.find((path) => path.startsWith(`${use}/`));
    return paths.includes(this.store.path) ? this.store.path : (inside ?? paths[0] ?? null);
  }

  get canStepOut() {
    return this.picture !== this.pictures[0];
  }

  fileCalled(name) {
    return this.state.files.find((each) => each.name === name);
  }

  /** `react` gets each node's new path, by its old one, after each change. */
  onLoad(react) {
    this.#loaders.push(react);
  }

  say(notice) {
    this.store.set({ notice });
  }

  select(node, picture = this.picture, others = []) {
    if (node !== this.node) this.choice++;
    this.others = others.filter((each) => each !== node).map((each) => each.path);
    if (node || picture !== this.picture) this.file = picture.file;
    Object.assign(this, { picture, path: node?.path ?? null });
    this.store.set({ notice: "" });
    this.#tellViewer();
  }

  /** Adds nodes to the selection, or takes out one that is in it. */
  toggle(...nodes) {
    const { selected } = this;
    const isLeaving = nodes.length === 1 && selected.includes(nodes[0]);
    const all = isLeaving ? selected.filter((each) => each !== nodes[0]) : [...selected, ...nodes];
    const written = all.filter((each) => !each.isEmpty);
    this.select(written.at(-1) ?? null, this.picture, [...new Set(written)]);
  }

  /** Selects the innermost node that is written on a line, if there is one. */
  selectAt(file, line) {
    const holds = (node) => node.line <= line && line <= node.lastLine;
    const picture = this.pictures.find((each) => each.file === file && each.nodes.some(holds));
    if (picture) this.select(picture.nodes.findLast(holds), picture);
    this.file = file;
    this.store.set();
    return Boolean(picture);
  }

  /** Of two subtrees with one name, the one that is listed first is the one that runs. */
  stepInto(name) {
    const picture = this.pictures.find((each) => each.subtree === name);
    if (!picture) return this.say(`There is no subtree called '${name}'.`);
    this.#trail.push({ key: keyOf(this.picture), path: this.path, runPath: this.runPath });
    this.select(picture.nodes[0], picture);
  }

  /** Stays at the same node of a subtree that the tree's own file now has too. */
  showCopy(name) {
    const picture = this.pictures.find((each) => each.subtree === name);
    this.select(picture.nodes[this.node?.index ?? 0], picture);
  }

  stepOut() {
    const { key, path } = this.#trail.pop() ?? {};
    const picture = this.pictures.find((each) => keyOf(each) === key) ?? this.pictures[0];
    this.select(picture.byPath.get(path), picture);
  }

  /** `given` may be a function, which is called once the changes before this one have been made.
   * Gives the reply, or null if the change was refused. */
  change(name, given = {}) {
    return busyWith(
      this.#inTurn(async () => {
        this.outbox.enter(`text ${this.file}`);
        await this.#sendTyped();
        const values = typeof given === "function" ? given() : given;
        return values ? this.#send(name, values) : null;
      }),
    );
  }

  sendTyped() {
    return this.change("", () => null);
  }

  #sendTyped() {
    return this.outbox.flush(async (name, given) => {
      const reply = await ask(name, given);
      if (!reply.isSilent) this.#answered(reply);
      return reply;
    });
  }

  async #send(name, values) {
    const reply = await ask(name, values);
    if (reply.refused) await this.#catchUp();
    const isInPlace =
      ["switch", "retype"].includes(name) || (name === "move" && this.others.length);
    const path = reply.address && JSON.stringify([values.file, ...reply.address]);
    return this.#answered(reply, isInPlace ? null : path);
  }

  #answered(reply, path = null) {
    if (reply.refused) {
      this.say(`Not done, as ${reply.refused}.`);
      return null;
    }
    this.#take(reply, path);
    this.say(reply.warning ?? "");
    // The keyboard is not left on a control that the change has taken away.
    this.store.set({}, () => this.focus.recover());
    return reply;
  }

  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(reportError);
    return done;
  }

  async #catchUp() {
    const reply = await ask("state", { version: this.state.version });
    if (this.isAnswering === Boolean(reply.isSilent)) this.store.set();
    this.isAnswering = !reply.isSilent;
    if (!reply.version) return;
    const isMerged = ({ name, text, isUnsaved }) =>
      isUnsaved && this.fileCalled(name)?.isUnsaved && this.fileCalled(name).text !== text;
    const merged = reply.files.find(isMerged);
    this.#take(reply);
    if (merged) this.say(`${merged.name} changed on disk or in another window. That is merged in.`);
  }

  async #poll() {
    await this.#inTurn(async () => {
      await this.#catchUp();
      await this.#sendTyped();
    });
    setTimeout(() => this.#poll(), POLL_MILLISECONDS);
  }

  #take(state, wanted = null) {
    const old = this.picture;
    for (const node of state.pictures.flatMap((each) => each.nodes)) {
      const { text } = state.files.find((each) => each.name === node.file);
      node.place = { file: node.file, base: text, address: node.address };
    }
    const isWorthShowing = (each) =>
      each.subtree || each.file === state.name || each.nodes.some((node) => !node.isEmpty);
    this.state = state;
    this.pictures = state.pictures.filter(isWorthShowing);
    // A file with no tree of its own runs that of an include.
    const root = this.pictures.find((each) => !each.subtree && !each.nodes[0].isEmpty);
    if (root) this.pictures = [root, ...this.pictures.filter((each) => each !== root)];
    this.pictures.forEach(linkTree);
    this.picture =
      this.pictures.find((each) => old && keyOf(each) === keyOf(old)) ?? this.pictures[0];
    if (!this.fileCalled(this.file)) this.file = state.name;
    if (!old) return;
    const paths = counterparts(old, this.picture);
    this.path = paths.get(this.path) ?? null;
    this.others = this.path ? this.others.map((path) => paths.get(path)).filter(Boolean) : [];
    if (this.picture.byPath.has(wanted) && wanted !== this.path)
      Object.assign(this, { path: wanted, others: [], choice: this.choice + 1 });
    for (const react of this.#loaders) react(paths);
    this.#tellViewer();
  }

  #tellViewer() {
    const { runPath } = this;
    this.#shownPath = this.store.tree.byPath.has(runPath) ? runPath : null;
    this.store.set({ path: this.#shownPath });
  }

  /** A node that is chosen in another pane, such as Why, is shown where it is written. */
  #followViewer() {
    const { path } = this.store;
    if (path === this.#shownPath) return;
    this.#shownPath = path;
    const isIt = (node) => node.paths.includes(path);
    const picture = this.pictures.find((each) => each.nodes.some(isIt));
    if (picture || !path) this.select(picture?.nodes.find(isIt), picture);
  }
}
