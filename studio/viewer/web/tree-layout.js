// Lays a tree out from left to right. A parent stands level with its first child, so priority
// reads downwards as in the file, and opening a branch moves only what lies below it. A branch
// that is too wide for that has its children below it, indented.

import { gutter, waysOut } from "./transitions.js";
import { shortened, widthOf, wrapped } from "./words.js";

export const ROW = 38;
export const GAP = 22;
export const PADDING = 9;
export const [NAME_LINE, DETAIL_LINE] = [14, 12];
const INDENT = 26;
const SPACING = 6;
const HANDLE = 38;
const SIGNS = { sequence: "→", selector: "?", parallel: "⇉" };
const CONDITIONS = ["if", "while", "until", "score", "goal", "needs", "gives", "for_each"];
// A parent has room for few keys, and these say least about what it does.
const QUIET_KEYS = ["reactive", "interrupts", "with"];
const ROWS_FOR_ACTIVE_BRANCH = 6;
const GLYPH_WIDTH = 28;
const [NAME_FONT, DETAIL_FONT] = ["600 12px", "10px"];
const [WIDEST, ROOM_FOR_DETAIL] = [250, 140];

/** What a node's box says, and how large it is. Its name and its conditions are never cut. */
export function face(node) {
  if (node.face) return node.face;
  const isLeaf = !node.children.length;
  const isAmong = (keys) => (text) => keys.includes(text.split(":")[0]);
  const conditions = node.written.filter(isAmong(CONDITIONS));
  const hidden = [...(isLeaf ? [] : QUIET_KEYS), ...(node.to ? ["to"] : [])];
  const keys = node.written.filter((text) => !conditions.includes(text) && !isAmong(hidden)(text));
  let [name, kind] = [node.name, node.name === node.label ? "" : node.label];
  if (!kind && node.type === "subtree") [name, kind] = [name.replace("subtree: ", ""), "subtree"];
  if (!kind && !keys.length && !conditions.length && node.type in SIGNS) {
    return (node.face = {
      glyph: node.type,
      names: [],
      details: [],
      width: GLYPH_WIDTH,
      height: 26,
    });
  }
  if (kind && node.type === "check") {
    conditions.unshift(kind);
    kind = "";
  }
  if (keys.length || conditions.length) kind = SIGNS[kind] ?? kind;
  const joint = isLeaf ? " · " : "  ";
  const names = wrapped(name, NAME_FONT, WIDEST);
  const widest = (lines, font) => Math.max(0, ...lines.map((line) => widthOf(line, font)));
  const whole = [kind, ...conditions, ...keys].filter(Boolean).join(joint);
  let details = [whole];
  if (!conditions.length) {
    const room = isLeaf ? WIDEST : Math.max(widest(names, NAME_FONT), ROOM_FOR_DETAIL);
    details = [shortened(whole, DETAIL_FONT, room)];
  } else if (widthOf(whole, DETAIL_FONT) > WIDEST) {
    const sign = kind.length === 1 ? `${kind}${joint}` : "";
    details = [
      ...conditions.flatMap((text, index) =>
        wrapped((index ? "" : sign) + text, DETAIL_FONT, WIDEST),
      ),
      shortened(
        [!sign && kind !== "subtree" && kind, ...keys].filter(Boolean).join(joint),
        DETAIL_FONT,
        WIDEST,
      ),
    ];
  }
  details.push(...waysOut(node).flatMap((text) => wrapped(text, DETAIL_FONT, WIDEST)));
  details = details.filter(Boolean);
  const width = Math.ceil(Math.max(widest(names, NAME_FONT), widest(details, DETAIL_FONT)));
  const height =
    names.length * NAME_LINE + details.length * DETAIL_LINE + (details.length ? 6 : 12);
  return (node.face = { names, details, width: width + 2 * PADDING, height });
}

/** The least width that a node's children can be given, when all below it is open. */
function roomBelow(node) {
  const least = (child) =>
    child.children.length
      ? Math.max(face(child).width + HANDLE, INDENT + roomBelow(child))
      : face(child).width;
  return (node.roomBelow ??= node.children.reduce(
    (most, child) => Math.max(most, gutter(node) + least(child)),
    0,
  ));
}

/** A box for each node that shows, by node. `y` is where its edges meet it, and `top` its top. */
export function layOut(roots, isOpen, room) {
  const boxes = new Map();
  let y = SPACING / 2;
  let backgroundTop = null;
  const place = (node, x) => {
    const { width, height } = face(node);
    const isFolded = node.children.length > 0 && !isOpen(node);
    const isAbove = x + width + GAP + roomBelow(node) > room;
    const top = y + Math.max(0, ROW - SPACING - height) / 2;
    const bottom = y + Math.max(ROW, height + SPACING);
    boxes.set(node, { ...face(node), x, y: y + (ROW - SPACING) / 2, top, isFolded, isAbove });
    if (isAbove) y = bottom;
    const inner = x + (isAbove ? INDENT : width + GAP) + gutter(node);
    if (!isFolded) for (const child of node.children) place(child, inner);
    y = Math.max(y, bottom);
  };
  for (const root of roots) {
    if (root.background && backgroundTop === null) {
      backgroundTop = y + ROW / 2;
      y += ROW * 0.8;
    }
    place(root, 0);
  }
  const right = (box) => box.x + box.width + (box.isFolded ? HANDLE : 0);
  const width = [...boxes.values()].reduce((most, box) => Math.max(most, right(box)), 0);
  return { boxes, backgroundTop, width, height: y };
}

/** The nodes that start open: all if they fit in `height`, or else the highest that do. */
export function openToFit(roots, room, height) {
  const heightWith = (isOpen) => layOut(roots, isOpen, room).height;
  const spare = heightWith(() => true) <= height ? height : height - ROW * ROWS_FOR_ACTIVE_BRANCH;
  const open = new Set();
  const waiting = [...roots];
  for (const node of waiting) {
    if (node !== roots[0] && heightWith((each) => each === node || open.has(each)) > spare) break;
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
