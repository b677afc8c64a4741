// Finds nodes by their name, type, keys or note. Enter selects one match after another.

import { html } from "./dom.js";

export function searchBox(store, show) {
  const input = html("input", {
    type: "search",
    placeholder: "Find a node  /",
    "aria-label": "Find a node",
  });
  const count = html("output");
  let found = [];

  function select(position) {
    store.select(found.at(position % found.length));
    count.value = `${found.indexOf(store.node) + 1}/${found.length}`;
  }

  function find() {
    const wanted = input.value.trim().toLowerCase();
    found = wanted ? store.tree.nodes.filter((node) => textOf(node).includes(wanted)) : [];
    count.value = wanted ? found.length : "";
    show(found);
  }

  function clear() {
    input.value = "";
    find();
  }

  input.addEventListener("input", () => {
    find();
    if (found.length) select(0);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && found.length)
      select(found.indexOf(store.node) + (event.shiftKey ? -1 : 1));
  });
  const element = html("label", { class: "search" }, input, count);
  return { element, find, clear, focus: () => input.select() };
}

function textOf(node) {
  return [node.name, node.label, node.note, ...node.written].join("\n").toLowerCase();
}
