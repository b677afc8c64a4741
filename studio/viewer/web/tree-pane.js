// The tree as a diagram: folding, following the action, searching and selecting.

import { Camera } from "./camera.js";
import { lineage } from "./data.js";
import { clamp, html, svg, whenChanged } from "./dom.js";
import { PATHS, icon, iconButton, toggleButton } from "./icons.js";
import { NOT_REACHED, STATUSES } from "./theme.js";
import { TreeDrawing } from "./tree-drawing.js";
import { ROW, layOut, openToFit } from "./tree-layout.js";
import { overflowHints } from "./tree-overflow.js";
import { searchBox } from "./tree-search.js";

const MARGIN = 16;
const READABLE_SCALES = [0.85, 1.2];
const DONE = "done";

export const pane = { key: "tree", name: "Tree", panel: "trees", order: 10, make: treeView };

function treeView(store) {
  const drawing = new TreeDrawing({
    select: (node) => camera.wasDragged || store.select(node),
    toggle: (node) => change(() => folds.set(node.path, layout.boxes.get(node).isFolded)),
  });
  const picture = drawing.element;
  const canvas = svg("svg", { class: "diagram", role: "img", "aria-label": "The tree" }, picture);
  const stage = html("div", { class: "stage" }, canvas);
  const camera = new Camera(stage, () => store.set(), { wheelPans: true });
  const overflow = overflowHints(camera);
  stage.append(...overflow.elements);
  // The user's own folds, by path. They win over all else.
  let folds = new Map();
  let [follows, matches, edits] = [true, new Set(), 0];
  let [layout, isLoading] = [null, false];
  const room = () => (camera.width - 2 * MARGIN) / READABLE_SCALES[0];

  store.onLoad((paths) => {
    const kept = [...folds].filter(([path]) => paths.has(path));
    folds = new Map(kept.map(([path, isOpen]) => [paths.get(path), isOpen]));
    isLoading = true;
    store.set({}, () => (isLoading = false));
  });

  function change(edit) {
    edit();
    edits++;
    store.set();
  }

  const frame = whenChanged((tree, width, height) => {
    if (camera.isTouched) return;
    const whole = layOut(tree.roots, () => true, room());
    const [across, down] = [(width - 2 * MARGIN) / whole.width, (height - MARGIN) / whole.height];
    const scale = clamp(Math.min(across, down < READABLE_SCALES[0] ? 1 : down), ...READABLE_SCALES);
    Object.assign(camera, { scale, x: MARGIN, y: MARGIN / 2 });
  });

  const chooseOpen = whenChanged((tree, room, height) =>
    openToFit(tree.roots, room, (height - MARGIN) / READABLE_SCALES[0]),
  );

  const openUpTo = whenChanged((node) => {
    for (const above of node && !isLoading ? lineage(node).slice(0, -1) : []) {
      if (folds.get(above.path) === false) folds.delete(above.path);
    }
  });

  let isOpen;
  const place = whenChanged((tree, room) => {
    layout = layOut(tree.roots, isOpen, room);
    drawing.place(layout);
  });

  const paint = whenChanged((tree, pattern, selected, usuallyOpen) => {
    const active = follows ? (pattern?.active ?? []).map((index) => tree.nodes[index]) : [];
    const wanted = [...active, ...matches, selected].filter(Boolean);
    const above = new Set(wanted.flatMap((node) => lineage(node).slice(0, -1)));
    isOpen = (node) => folds.get(node.path) ?? (above.has(node) || usuallyOpen.has(node));
    place(
      tree,
      room(),
      tree.nodes
        .filter(isOpen)
        .map((node) => node.index)
        .join(),
    );
    drawing.paint((node) => {
      const status = pattern?.statuses[node.index] ?? unticked(node, pattern);
      return {
        status,
        shape: shapeOf(status),
        isSelected: node === selected,
        isMatch: matches.has(node),
      };
    });
  });

  const bringIntoView = whenChanged((node) => {
    const box =
      node &&
      lineage(node)
        .map((each) => layout.boxes.get(each))
        .findLast(Boolean);
    if (!camera.isTouched) Object.assign(camera, { x: MARGIN, y: MARGIN / 2 });
    if (box && !(isLoading && camera.isTouched))
      camera.reveal({ ...box, y: box.top - ROW / 2, height: box.height + ROW }, MARGIN / 2);
    if (!camera.isTouched) camera.y = Math.min(camera.y, MARGIN / 2);
  });

  function draw() {
    const { tree, pattern, node } = store;
    frame(tree, camera.width, camera.height);
    const usuallyOpen = chooseOpen(tree, room(), camera.height);
    findAgain(tree);
    openUpTo(node);
    paint(tree, pattern, node, usuallyOpen, edits);
    const focus = node ?? (follows ? tree.nodes[pattern?.active[0]] : null);
    bringIntoView(focus, camera.isTouched || layout, camera.width);
    overflow.draw(layout);
    picture.setAttribute("transform", `translate(${camera.x} ${camera.y}) scale(${camera.scale})`);
  }

  function fit() {
    const scales = [
      (camera.width - MARGIN) / layout.width,
      (camera.height - MARGIN) / layout.height,
    ];
    camera.centre(
      layout.width / 2,
      layout.height / 2,
      clamp(Math.min(...scales), 0.02, READABLE_SCALES[1]),
    );
    camera.isTouched = true;
    store.set();
  }

  function setAll(isOpen) {
    folds.clear();
    if (isOpen) for (const node of store.tree.nodes) folds.set(node.path, true);
    else
      Object.assign(camera, { isTouched: false, scale: clamp(camera.scale, ...READABLE_SCALES) });
  }

  const search = searchBox(store, (found) => change(() => (matches = new Set(found))));
  const findAgain = whenChanged(search.find);
  const tools = [
    search.element,
    toggleButton("follow", "Open and follow the active branch", true, (isOn) =>
      change(() => (follows = isOn)),
    ),
    iconButton("unfold", "Unfold everything", () => change(() => setAll(true))),
    iconButton("fold", "Fold to the active branch", () => change(() => setAll(false))),
    iconButton("fit", "Fit the tree (F)", fit),
  ];
  const key = [...STATUSES, DONE, NOT_REACHED].map((status) => {
    const shape = shapeOf(status);
    return html("span", { "data-status": status }, PATHS[shape] ? icon(shape) : html("i"), status);
  });
  const element = html("div", { class: "view" }, stage, html("footer", { class: "key" }, key));
  const find = () => store.open(pane.key, search.focus);
  const shortcuts = [
    ["/", "Find a node", { "/": find }],
    ["F", "Fit the tree", { f: () => element.hidden || fit() }],
  ];
  const keepOpen = (node) => change(() => folds.set(node.path, true));
  return { element, tools, draw, shortcuts, escape: search.clear, find, fit, keepOpen };
}

function shapeOf(status) {
  return status === DONE ? "success" : status;
}

/** A sequence leaves a node out of this tick if it has succeeded already. */
function unticked(node, pattern) {
  if (node.isOff) return "off";
  const isTickedLater = (sibling) => sibling.index > node.index && pattern?.statuses[sibling.index];
  const isDone = node.parent?.type === "sequence" && node.parent.children.some(isTickedLater);
  return isDone ? DONE : NOT_REACHED;
}
