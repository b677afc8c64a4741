// Puts the page together.

import { readRun } from "./data.js";
import { html } from "./dom.js";
import { header } from "./header.js";
import { keyboard } from "./keys.js";
import { logView } from "./log.js";
import { newsBanner } from "./news.js";
import { opinionsView } from "./opinions.js";
import { divider, panel } from "./panels.js";
import { sourceView } from "./source.js";
import { Store } from "./store.js";
import { timeline } from "./timeline.js";
import { transport } from "./transport.js";
import { treeView } from "./tree.js";
import { variablesView } from "./variables.js";
import { whyView } from "./why.js";
import { hasWorld, worldView } from "./world.js";

function columns(store, tree) {
  const tabs = { chosen: () => store.tab, choose: (tab) => store.set({ tab }) };
  const trees = panel(store, "trees", [tree, sourceView(store)], tabs);
  const opinions = store.run.opinions.length ? [opinionsView(store)] : [];
  const state = panel(store, "state", [...opinions, variablesView(store), logView(store)]);
  const why = panel(store, "reasons", [whyView(store)]);
  const column = (name, ...panels) => html("div", { class: `column ${name}` }, panels);
  if (!hasWorld(store.run)) return [column("wide", trees), divider(), column("side", why, state)];
  const world = panel(store, "world", [worldView(store)]);
  return [
    column("first", trees),
    divider(),
    column("middle", world, state),
    divider(),
    column("last", why),
  ];
}

function mount(run, news) {
  const store = new Store(run);
  const [tree, lanes] = [treeView(store), timeline(store)];
  const controls = transport(store, lanes);
  const keys = keyboard(store, { tree, lanes, controls });
  document.title = `${run.title} · Pardner`;
  document.body.append(
    header(store, () => keys.showModal()),
    news ? newsBanner(news, store) : "",
    html("main", null, columns(store, tree)),
    html("footer", { class: "panel timeline" }, controls.element, lanes.element),
    keys,
  );
  store.subscribe(() => (document.body.dataset.tick = store.tick));
  store.set();
  return store;
}

const data = JSON.parse(document.getElementById("data").textContent);
export const store = data.run ? mount(await readRun(data), data.news) : null;
if (!store) document.body.append(newsBanner(data.news, null));
