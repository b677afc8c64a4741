// Lays a tree out from left to right. A parent stands level with its first child, so priority
// reads downwards as in the file, and opening a branch moves only what lies below it.

import { shortened, widthOf } from "./words.js";

export const ROW = 38;
export const GAP = 22;
export const PADDING = 9;
const GLYPHS = ["sequence", "selector", "parallel"];
const GLYPH_WIDTH = 28;
const [NAME_FONT, DETAIL_FONT] = ["600 12px", "10px"];
const [WIDEST_LEAF, WIDEST_PARENT, ROOM_FOR_DETAIL] = [215, 150, 74];

/** What a node's box says, and how large it is. */
export function face(node) {
  if (node.face) return node.face;
  const keys = Object.entries(node.keys).map(([key, value]) => `${key}: ${value}`);
  let [name, kind] = [node.name, node.name === node.label ? "" : node.label];
  if (!kind && node.type === "subtree") [name, kind] = [name.replace("subtree: ", ""), "subtree"];
  if (!kind && !keys.length && GLYPHS.includes(node.type)) {
    return (node.face = { glyph: node.type, width: GLYPH_WIDTH, height: 26 });
  }
  const isLeaf = !node.children.length;
  name = shortened(name, NAME_FONT, isLeaf ? WIDEST_LEAF : WIDEST_PARENT);
  const room = isLeaf ? WIDEST_LEAF : Math.max(widthOf(name, NAME_FONT), ROOM_FOR_DETAIL);
  const detail = shortened([kind, ...keys].filter(Boolean).join(" · "), DETAIL_FONT, room);
  const width = Math.ceil(Math.max(widthOf(name, NAME_FONT), widthOf(detail, DETAIL_FONT)));
  return (node.face = { name, detail, width: width + 2 * PADDING, height: detail ? 32 : 26 });
}

/** A box for each node that shows, by node. `y` is the box's middle. */
export function layOut(roots, isOpen) {
  const boxes = new Map();
  let y = ROW / 2;
  let backgroundTop = null;
  const place = (node, x) => {
    const box = { ...face(node), x, y, isFolded: node.children.length > 0 && !isOpen(node) };
    boxes.set(node, box);
    if (!node.children.length || box.isFolded) y += ROW;
    else for (const child of node.children) place(child, x + box.width + GAP);
  };
  for (const root of roots) {
    if (root.background && backgroundTop === null) {
      backgroundTop = y;
      y += ROW * 0.7;
    }
    place(root, 0);
  }
  const width = [...boxes.values()].reduce((most, box) => Math.max(most, box.x + box.width), 0);
  return { boxes, backgroundTop, width: width + GAP, height: y - ROW / 2 };
}

/** The nodes that start open: whole levels, for as long as they fit in `rows`. */
export function openToFit(roots, rows) {
  const open = new Set();
  let used = roots.length;
  for (let level = roots; level.length; level = level.flatMap((node) => node.children)) {
    used += level.reduce((sum, node) => sum + Math.max(0, node.children.length - 1), 0);
    if (used > rows && level !== roots) break;
    for (const node of level) open.add(node);
  }
  return open;
}
