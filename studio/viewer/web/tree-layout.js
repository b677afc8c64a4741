// Lays a tree out from left to right. A parent stands level with its first child, so priority
// reads downwards as in the file, and opening a branch moves only what lies below it.

import { shortened, widthOf } from "./words.js";

export const ROW = 38;
export const GAP = 22;
export const PADDING = 9;
const SIGNS = { sequence: "→", selector: "?", parallel: "⇉" };
// A parent has room for few keys, and these say least about what it does.
const QUIET_KEYS = ["reactive", "interrupts", "with"];
const ROWS_FOR_ACTIVE_BRANCH = 4;
const GLYPH_WIDTH = 28;
const [NAME_FONT, DETAIL_FONT] = ["600 12px", "10px"];
const [WIDEST_LEAF, WIDEST_PARENT, ROOM_FOR_DETAIL] = [200, 150, 92];

/** What a node's box says, and how large it is. */
export function face(node) {
  if (node.face) return node.face;
  const isLeaf = !node.children.length;
  const keys = node.written.filter((text) => isLeaf || !QUIET_KEYS.includes(text.split(":")[0]));
  let [name, kind] = [node.name, node.name === node.label ? "" : node.label];
  if (!kind && node.type === "subtree") [name, kind] = [name.replace("subtree: ", ""), "subtree"];
  if (!kind && !keys.length && node.type in SIGNS) {
    return (node.face = { glyph: node.type, width: GLYPH_WIDTH, height: 26 });
  }
  if (!isLeaf && keys.length) kind = SIGNS[kind] ?? kind;
  name = shortened(name, NAME_FONT, isLeaf ? WIDEST_LEAF : WIDEST_PARENT);
  const room = isLeaf ? WIDEST_LEAF : Math.max(widthOf(name, NAME_FONT), ROOM_FOR_DETAIL);
  const detail = shortened(
    [kind, ...keys].filter(Boolean).join(isLeaf ? " · " : "  "),
    DETAIL_FONT,
    room,
  );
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

/** The nodes that start open: all if they fit in `rows`, or else the highest that do. */
export function openToFit(roots, rows) {
  const leaves = (node) => node.children.reduce((sum, child) => sum + leaves(child), 0) || 1;
  const fitsWhole = roots.reduce((sum, root) => sum + leaves(root), 0) <= rows;
  let spare = rows - roots.length - (fitsWhole ? 0 : ROWS_FOR_ACTIVE_BRANCH);
  const open = new Set();
  const waiting = [...roots];
  for (const node of waiting) {
    const needed = Math.max(0, node.children.length - 1);
    if (needed > spare && node !== roots[0]) break;
    spare -= needed;
    open.add(node);
    waiting.push(...node.children);
  }
  // To open a node that shows only one more folded node would tell nothing.
  for (const node of [...open].reverse()) {
    const [only, ...others] = node.children;
    if (only?.children.length && !others.length && !open.has(only)) open.delete(node);
  }
  return open;
}
