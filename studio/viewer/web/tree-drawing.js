// The SVG of a tree that has been laid out.

import { arrange, svg } from "./dom.js";
import { PATHS } from "./icons.js";
import { TICKED } from "./theme.js";
import { arrows } from "./transitions.js";
import { DETAIL_LINE, GAP, NAME_LINE, PADDING } from "./tree-layout.js";

const BEND = 6;

// Siblings share a trunk, on which the edges that were taken must lie uppermost.
const LAYERS = ["failure", "interrupted", "success", "running"];

/** It keeps each node's elements, since folds change all the time as the run is scrubbed. */
export class TreeDrawing {
  #edges = svg("g");
  #transitions = svg("g");
  #arrows = [];
  #nodes = svg("g");
  #caption = svg("text", { class: "caption" }, "In the background");
  #parts = new WeakMap();
  #shown = new Map();
  element = svg("g", null, this.#edges, this.#transitions, this.#nodes, this.#caption);

  /** `actions` has `select` and `toggle`, which take a node. */
  constructor(actions) {
    this.actions = actions;
  }

  place({ boxes, backgroundTop }) {
    this.#shown = new Map();
    for (const [node, box] of boxes) {
      if (this.#parts.get(node)?.isFolded !== box.isFolded)
        this.#parts.set(node, parts(node, box, this.actions));
      const own = this.#parts.get(node);
      change(own.element, "transform", `translate(${box.x} ${box.y})`);
      if (node.parent) change(own.edge, "d", route(boxes.get(node.parent), box));
      this.#shown.set(node, own);
    }
    arrange(
      this.#nodes,
      [...this.#shown.values()].map((each) => each.element),
    );
    this.#arrows = arrows(boxes);
    this.#transitions.replaceChildren(...this.#arrows.map((each) => each.element));
    change(this.#caption, "visibility", backgroundTop === null ? "hidden" : "visible");
    change(this.#caption, "y", String(backgroundTop + 2));
  }

  /** `lookOf` gives a node's {status, shape, isSelected, isMatch}. */
  paint(lookOf) {
    for (const [node, { element, edge, mark }] of this.#shown) {
      const { status, shape, isSelected, isMatch } = lookOf(node);
      element.classList.toggle("selected", isSelected);
      element.classList.toggle("match", isMatch);
      change(element, "data-status", status);
      change(edge, "data-status", status);
      change(mark, "d", PATHS[shape] ?? "");
    }
    for (const { from, element } of this.#arrows) {
      const { status, isSelected } = lookOf(from);
      element.classList.toggle("open", isSelected || TICKED.includes(status));
    }
    const layer = (edge) => LAYERS.indexOf(edge.getAttribute("data-status"));
    const edges = [...this.#shown.values()].map((each) => each.edge);
    arrange(
      this.#edges,
      edges.sort((one, other) => layer(one) - layer(other)),
    );
  }
}

export function change(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function parts(node, box, { select, toggle }) {
  const mark = svg("path", { transform: "translate(-5.6 -5.6) scale(.7)" });
  const corner = `translate(1 ${2 + box.top - box.y})`;
  const element = svg(
    "g",
    {
      class: "node",
      "data-path": node.path,
      onclick: () => select(node),
      ondblclick: () => toggle(node),
    },
    svg("title", null, tooltip(node)),
    body(node, box),
    svg("g", { class: "mark", transform: corner }, svg("circle", { r: 6.5 }), mark),
    node.children.length > 0 && handle(node, box, toggle),
  );
  return { element, mark, edge: svg("path", { class: "edge" }), isFolded: box.isFolded };
}

function body(node, box) {
  const { width, height, glyph, names, details } = box;
  const top = box.top - box.y;
  const first = top + (details.length ? 14 : 17);
  const below = first + (names.length - 1) * NAME_LINE + DETAIL_LINE;
  const lines = (kind, texts, y, step) =>
    texts.map((text, index) => svg("text", { class: kind, x: PADDING, y: y + index * step }, text));
  return [
    svg("rect", { class: "body", y: top, width, height, rx: node.children.length ? 6 : 10 }),
    node.colour &&
      svg("rect", {
        class: "stripe",
        x: 6,
        y: top + height - 2,
        width: width - 12,
        height: 3,
        rx: 1.5,
        fill: node.colour,
      }),
    glyph &&
      svg("path", {
        class: "glyph",
        d: PATHS[glyph],
        transform: `translate(${width / 2 - 7} -7) scale(.88)`,
      }),
    lines("name", names, first, NAME_LINE),
    lines("detail", details, below, DETAIL_LINE),
  ];
}

function handle(node, box, toggle) {
  const text = box.isFolded ? `+${node.size - 1}` : "–";
  const width = box.isFolded ? 10 + 6 * text.length : 14;
  const onclick = (event) => {
    event.stopPropagation();
    toggle(node);
  };
  const attributes = {
    class: `handle ${box.isFolded ? "folded" : ""}`,
    transform: `translate(${box.width + (box.isFolded ? 4 : -3)} 0)`,
    onclick,
    ondblclick: (event) => event.stopPropagation(),
  };
  const label = svg("text", { x: width / 2, y: 3.5 }, text);
  return svg("g", attributes, svg("rect", { y: -8, width, height: 16, rx: 7 }), label);
}

function route(parent, child) {
  const turnRight = `V${child.y - BEND}q0 ${BEND} ${BEND} ${BEND}H${child.x}`;
  if (parent.isAbove) return `M${parent.x + 2 * BEND} ${parent.top + parent.height}${turnRight}`;
  const start = parent.x + parent.width;
  if (parent.y === child.y) return `M${start} ${parent.y}H${child.x}`;
  const trunk = start + GAP * 0.4;
  const turnDown = `M${start} ${parent.y}H${trunk - BEND}q${BEND} 0 ${BEND} ${BEND}`;
  return turnDown + turnRight;
}

function tooltip(node) {
  const lines = [node.name, node.label, ...node.written, node.note, `${node.file}:${node.line}`];
  return [...new Set(lines)].filter(Boolean).join("\n");
}
