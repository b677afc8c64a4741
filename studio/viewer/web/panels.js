// The frames that panes stand in: tabs, a button to fill the window, and dividers to drag.
//
// A pane is a file NAME-pane.js that exports `pane`: {key, name, panel, order, make, suits}.
// `panel` is one of PANELS, and `suits(run)`, if given, says whether a run has anything for it.
// A pane that another folder adds replaces the one here that has its `key`.
// `make(store)` is called once, and gives {element, draw, tools, shortcuts, escape}, of which the
// last three may be left out. `draw` is called on each change while the pane shows.

import { arrange, clamp, drag, html, put, whenChanged } from "./dom.js";
import { toggleButton } from "./icons.js";

export const PANELS = ["trees", "world", "state", "reasons"];
const NARROWEST = 200;

export function workspace(store) {
  const views = [...store.panes.values()]
    .toSorted((one, other) => one.order - other.order)
    .map((pane) => ({ suits: () => true, ...pane, ...pane.make(store) }));
  const inPanel = Object.groupBy(views, (view) => view.panel);
  const panels = Object.fromEntries(PANELS.map((key) => [key, panel(store, key, inPanel[key])]));
  const element = html("main");

  const divide = whenChanged((hasWorld) => {
    const focused = document.activeElement;
    const column = (name, ...parts) =>
      html(
        "div",
        { class: `column ${name}` },
        parts.map((part) => panels[part].element),
      );
    const columns = hasWorld
      ? [column("first", "trees"), column("middle", "world", "state"), column("last", "reasons")]
      : [column("wide", "trees"), column("side", "reasons", "state")];
    // Moving a field takes the keyboard from it, which must not count as the user leaving it.
    const moving = new AbortController();
    for (const type of ["blur", "focus"])
      addEventListener(type, (event) => event.stopPropagation(), {
        capture: true,
        signal: moving.signal,
      });
    put(
      element,
      columns.map((each, index) => [index > 0 && divider(), each]),
    );
    focused?.focus();
    moving.abort();
  });
  store.subscribe(() => {
    divide(Boolean(panels.world.current()));
    for (const each of Object.values(panels)) each.draw();
  });
  /** Gives whether a panel had filled the window. */
  function shrink() {
    const filling = Object.values(panels).find((each) => each.element.matches(".enlarged"));
    filling?.enlarge.click();
    return Boolean(filling);
  }
  return { element, views, shrink, focus: (name) => panels[name].current()?.element.focus() };
}

function panel(store, name, views) {
  const tabs = new Map();
  for (const view of views) {
    const onclick = () => store.open(view.key);
    tabs.set(view, html("button", { role: "tab", onclick }, view.name));
    Object.assign(view.element, { role: "tabpanel", ariaLabel: view.name, tabIndex: 0 });
  }
  const [list, tools] = [html("div", { role: "tablist" }), html("div", { class: "tools" })];
  const enlarge = toggleButton("enlarge", "Fill the window", false, (isOn) => {
    element.classList.toggle("enlarged", isOn);
    store.set();
  });
  const element = html(
    "section",
    { class: `panel ${name}` },
    html("header", null, list, tools, enlarge),
    views.map((view) => view.element),
  );
  let offered = [];
  const offer = whenChanged((run) => {
    offered = views.filter((view) => view.suits(run));
    arrange(
      list,
      offered.map((view) => tabs.get(view)),
    );
  });
  const show = whenChanged((shown) => {
    for (const [view, tab] of tabs) {
      view.element.hidden = view !== shown;
      tab.ariaSelected = view === shown;
    }
    put(tools, shown?.tools);
  });

  function current() {
    offer(store.run);
    return offered.find((view) => view.key === store.tabs[name]) ?? offered[0];
  }

  function draw() {
    show(current());
    current()?.draw();
  }

  return { element, current, draw, enlarge };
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
