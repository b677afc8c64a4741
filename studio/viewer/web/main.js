// Puts the page together. Each file named *-pane.js is a pane; see panels.js.

import { readRun } from "./data.js";
import { html } from "./dom.js";
import { header } from "./header.js";
import { keyboard } from "./keys.js";
import { newsBanner } from "./news.js";
import { notice } from "./notice.js";
import { workspace } from "./panels.js";
import { Store } from "./store.js";
import { timeline } from "./timeline.js";
import { transport } from "./transport.js";

const data = JSON.parse(document.getElementById("data").textContent);
const panes = await Promise.all(data.panes.map(async (name) => (await import(name)).pane));
export let store = null;

function mount(run) {
  store = new Store(run, panes);
  const [panels, lanes] = [workspace(store), timeline(store)];
  const controls = transport(store, lanes);
  const keys = keyboard(store, { panels, lanes, controls });
  document.body.prepend(
    html("button", { class: "skip", onclick: () => panels.focus("reasons") }, "Skip to Why"),
    header(store, () => keys.showModal()),
  );
  document.body.append(
    panels.element,
    notice(store),
    html("footer", { class: "panel timeline" }, controls.element, lanes.element),
    keys,
  );
  store.subscribe(() => (document.body.dataset.tick = store.tick));
  store.set();
}

async function show(exported) {
  const run = await readRun(exported);
  // A game that is followed takes the page with it, unless an earlier tick is being looked at.
  const keepsUp = data.news?.follows && (!store || store.tick === store.run.ticks - 1);
  if (data.news?.follows && !keepsUp && run.firstTick > store.tick) return;
  if (store) store.load(run);
  else mount(run);
  if (keepsUp) store.set({ tick: run.ticks - 1 });
}

if (data.run) await show(data);
if (data.news) {
  const banner = newsBanner(data.news, { show, getStore: () => store });
  document.body.insertBefore(banner, document.querySelector("main"));
}
