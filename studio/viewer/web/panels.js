// The frames that views stand in: tabs, a button to fill the window, and dividers to drag.

import { clamp, drag, html, put } from "./dom.js";
import { toggleButton } from "./icons.js";

const NARROWEST = 200;

/** Each view is {key, name, element, tools, draw}. Only the one that shows is drawn. */
export function panel(store, name, views, { chosen, choose } = {}) {
  let own = views[0].key;
  chosen ??= () => own;
  choose ??= (key) => (own = key);
  const tabs = views.map((view) => {
    const onclick = () => {
      choose(view.key);
      store.set();
    };
    return html("button", { role: "tab", onclick }, view.name);
  });
  const tools = html("div", { class: "tools" });
  const enlarge = toggleButton("enlarge", "Fill the window", false, (isOn) => {
    element.classList.toggle("enlarged", isOn);
  });
  const bar = html("header", null, html("div", { role: "tablist" }, tabs), tools, enlarge);
  const element = html(
    "section",
    { class: `panel ${name}` },
    bar,
    views.map((view) => view.element),
  );
  let shown = null;
  store.subscribe(() => {
    const current = views.find((view) => view.key === chosen());
    if (current !== shown) {
      shown = current;
      views.forEach((view, index) => {
        view.element.hidden = view !== current;
        tabs[index].ariaSelected = view === current;
      });
      put(tools, current.tools);
    }
    current.draw();
  });
  return element;
}

/** Stands between two columns, and shares their width out as it is dragged. */
export function divider() {
  const element = html("div", { class: "divider", role: "separator" });
  element.addEventListener("pointerdown", (start) => {
    start.preventDefault();
    const columns = [...element.parentElement.children].filter((each) => each.role !== "separator");
    const widths = new Map(columns.map((each) => [each, each.offsetWidth]));
    const [left, right] = [element.previousElementSibling, element.nextElementSibling];
    const both = widths.get(left) + widths.get(right);
    const before = widths.get(left);
    drag((event) => {
      widths.set(left, clamp(before + event.clientX - start.clientX, NARROWEST, both - NARROWEST));
      widths.set(right, both - widths.get(left));
      for (const [column, width] of widths) column.style.flex = `${width} 1 0`;
    });
  });
  return element;
}
