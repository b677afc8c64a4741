// The SVG of a tree that has been laid out.

import { svg } from "./dom.js";
import { PATHS } from "./icons.js";
import { GAP, PADDING } from "./tree-layout.js";

const BEND = 6;

/** Gives each node's `box` and `edge` elements, and its status `mark`. */
export function drawTree({ boxes, backgroundTop }, { select, toggle }) {
  const drawn = new Map();
  for (const [node, box] of boxes) {
    const mark = svg("path", { transform: "translate(-5.6 -5.6) scale(.7)" });
    const edge =
      node.parent && svg("path", { class: "edge", d: route(boxes.get(node.parent), box) });
    const element = svg(
      "g",
      {
        class: "node",
        "data-path": node.path,
        transform: `translate(${box.x} ${box.y})`,
        onclick: () => select(node),
        ondblclick: () => toggle(node),
      },
      svg("title", null, tooltip(node)),
      body(node, box),
      svg(
        "g",
        { class: "mark", transform: `translate(1 ${2 - box.height / 2})` },
        svg("circle", { r: 6.5 }),
        mark,
      ),
      node.children.length > 0 && handle(node, box, toggle),
    );
    drawn.set(node, { element, edge, mark });
  }
  const caption =
    backgroundTop !== null &&
    svg("text", { class: "caption", y: backgroundTop + 2 }, "In the background");
  return { drawn, caption };
}

function body(node, { width, height, glyph, name, detail }) {
  const top = -height / 2;
  return [
    svg("rect", { class: "body", y: top, width, height, rx: node.children.length ? 6 : 10 }),
    node.colour &&
      svg("rect", {
        class: "stripe",
        x: 6,
        y: -top - 2,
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
    name && svg("text", { class: "name", x: PADDING, y: detail ? -2 : 4 }, name),
    detail && svg("text", { class: "detail", x: PADDING, y: 10 }, detail),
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
  const start = parent.x + parent.width;
  if (parent.y === child.y) return `M${start} ${parent.y}H${child.x}`;
  const trunk = start + GAP * 0.4;
  const turnDown = `M${start} ${parent.y}H${trunk - BEND}q${BEND} 0 ${BEND} ${BEND}`;
  return `${turnDown}V${child.y - BEND}q0 ${BEND} ${BEND} ${BEND}H${child.x}`;
}

function tooltip(node) {
  const lines = [node.name, node.label, ...node.written, node.note, `${node.file}:${node.line}`];
  return [...new Set(lines)].filter(Boolean).join("\n");
}
