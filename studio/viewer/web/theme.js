// What a canvas needs of the style sheet, and the colours that tell things apart.

const style = getComputedStyle(document.documentElement);
const BRANCHES = [
  "#e58a7b",
  "#e6bf6a",
  "#a5cf7c",
  "#62c6b8",
  "#b79cf0",
  "#7f9ccb",
  "#e796c3",
  "#c9a583",
  "#8fd0ea",
  "#c4c97a",
];
// The same as in the game's window.
const COMPANIONS = [
  "#48d8c4",
  "#ff88b8",
  "#f7923a",
  "#b692ff",
  "#b0de5c",
  "#a6e2fa",
  "#ceb484",
  "#e8504c",
];
const GOLDEN_ANGLE = 137.5;
const known = new Map();

export const FONT = style.fontFamily;
export const STATUSES = ["running", "success", "failure", "interrupted"];
export const TICKED = ["running", "success", "failure"];
export const NOT_REACHED = "not reached";

/** The one to show for several copies of a subtree's node. */
export function leadingStatus(statuses) {
  return ["running", "interrupted", "success", "failure"].find((each) => statuses.includes(each));
}

export function colour(name) {
  if (!known.has(name)) known.set(name, style.getPropertyValue(`--${name}`).trim());
  return known.get(name);
}

export function branchColour(position) {
  return (
    BRANCHES[position] ?? `hsl(${(position * GOLDEN_ANGLE) % 360} 28% ${position % 2 ? 56 : 78}%)`
  );
}

export function companionColour(index) {
  return COMPANIONS[index % COMPANIONS.length];
}

export function hueOf(name) {
  return [...name].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 360, 7);
}
