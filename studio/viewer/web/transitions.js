// @ts-check
// Draws the transitions of a `states`, as arrows between its children in a gutter to their left.

import { svg } from "./dom.js";

const TRACK = 7;
const MOST_TRACKS = 8;
const CLEARANCE = 6;
const BEND = 4;

/** Each is {from, to, when, track}. Two share a track only if they pass no state in common. */
function transitionsOf(machine) {
  if (machine.transitions) return machine.transitions;
  const all = machine.children.flatMap((from, start) =>
    (from.to ?? []).flatMap(([name, when]) => {
      const end = machine.children.findIndex((each) => each.name === name);
      const [low, high] = [Math.min(start, end), Math.max(start, end)];
      return end < 0 ? [] : [{ from, to: machine.children[end], when, low, high, track: -1 }];
    }),
  );
  for (const own of all.toSorted((a, b) => a.high - a.low - (b.high - b.low))) {
    const crossed = all.filter((each) => each.low <= own.high && own.low <= each.high);
    const taken = new Set(crossed.map((each) => each.track));
    do own.track++;
    while (taken.has(own.track));
  }
  return (machine.transitions = all);
}

/** The room that a node needs before its children. */
export function gutter(node) {
  const tracks = node.type === "states" ? transitionsOf(node).map((each) => each.track + 1) : [];
  return tracks.length && CLEARANCE + TRACK * Math.min(MOST_TRACKS, Math.max(...tracks));
}

/** What a state's box says of its transitions. */
export function waysOut(node) {
  return (node.to ?? []).map(([name, when]) => `→ ${name}  ${when}`.trim());
}

/** An arrow leaves a state below the edge from its parent, and arrives above that. */
export function arrows(boxes) {
  const machines = [...boxes.keys()].filter((node) => node.type === "states");
  const shown = machines.flatMap(transitionsOf).filter(({ from }) => boxes.has(from));
  return shown.map(({ from, to, when, track }) => {
    const [start, end] = [boxes.get(from), boxes.get(to)];
    const x = start.x - CLEARANCE - TRACK * ((track % MOST_TRACKS) + 1);
    const [leaves, arrives] = [start.y + 9, end.y - 7];
    const bend = BEND * Math.sign(arrives - leaves);
    const out = `M${start.x} ${leaves}H${x + BEND}q${-BEND} 0 ${-BEND} ${bend}`;
    const back = `V${arrives - bend}q0 ${bend} ${BEND} ${bend}H${end.x - 1}m-4 -3l4 3l-4 3`;
    const title = svg("title", null, `${from.name} → ${to.name}\n${when}`);
    return { from, element: svg("path", { class: "transition", d: out + back }, title) };
  });
}
