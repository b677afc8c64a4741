// One picture, drawn by the viewer's tree pane, with the statuses that its nodes have in the run.

import { lineage } from "viewer/data.js";
import { whenChanged } from "viewer/dom.js";
import { leadingStatus } from "viewer/theme.js";
import { change } from "viewer/tree-drawing.js";
import { pane } from "viewer/tree-pane.js";

export function canvasOf(editor) {
  const { store } = editor;
  const project = whenChanged((picture, running) => running && projected(picture, running));
  // To the viewer's pane, this is the store.
  const own = {
    get tree() {
      return editor.picture;
    },
    get node() {
      return editor.node;
    },
    get pattern() {
      return project(editor.picture, store.pattern);
    },
    select: (node) => editor.select(node),
    onLoad: (react) => editor.onLoad((paths) => view.element.isConnected && react(paths)),
  };
  const stores = (key) => (typeof store[key] === "function" ? store[key].bind(store) : store[key]);
  const view = pane.make(
    new Proxy(own, { get: (_, key) => (key in own ? own[key] : stores(key)) }),
  );

  const findFaults = whenChanged((picture) => {
    const faulty = new Map();
    for (const node of picture.nodes.filter((each) => each.problems.length)) {
      const isError = node.problems.some((each) => each.severity === "error");
      for (const above of isError ? lineage(node) : [])
        if (!faulty.has(above)) faulty.set(above, "below");
      faulty.set(node, isError ? "error" : "warning");
    }
    return faulty;
  });
  const shown = () =>
    [...view.element.querySelectorAll(".node")].map((each) => [
      editor.picture.byPath.get(each.dataset.path),
      each,
    ]);

  // A branch that closed again as the selection left it would move from under the pointer.
  const keepOpen = whenChanged(
    (node) => node?.parent && lineage(node.parent).forEach(view.keepOpen),
  );

  function draw() {
    keepOpen(editor.node);
    view.draw();
    const faulty = findFaults(editor.picture);
    for (const [node, element] of shown()) {
      change(element, "data-fault", node.isEmpty ? "empty" : (faulty.get(node) ?? ""));
      change(element, "data-is-also-selected", String(editor.others.includes(node.path)));
    }
  }

  /** The node that an arrow key leads to. */
  function neighbour(key) {
    const { node, picture } = editor;
    if (!node) return picture.nodes[0];
    if (key === "ArrowLeft") return node.parent;
    if (key === "ArrowRight") return node.children[0];
    const nodes = shown()
      .map(([each]) => each)
      .filter(Boolean);
    if (key === "ArrowUp") return nodes.findLast((each) => each.index < node.index);
    return nodes.find((each) => each.index > node.index);
  }

  return { ...view, draw, neighbour };
}

function projected(picture, { tree, statuses, active }) {
  const pattern = { statuses: {}, active: [] };
  for (const node of picture.nodes) {
    const copies = node.paths.map((path) => tree.byPath.get(path)).filter(Boolean);
    const status = leadingStatus(copies.map((copy) => statuses[copy.index]));
    if (status) pattern.statuses[node.index] = status;
    const isInside = (copy) => active.some((at) => copy.index <= at && at < copy.index + copy.size);
    if (!node.children.length && copies.some(isInside)) pattern.active.push(node.index);
  }
  return pattern;
}
