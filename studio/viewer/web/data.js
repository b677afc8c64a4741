// Reads the run. A series is {ticks, values}: each value holds from its tick until the next.

import { branchColour, companionColour } from "./theme.js";

export async function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** The position of the last of the sorted `ticks` that is not after `tick`, or -1. */
export function positionOf(ticks, tick) {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ticks[middle] <= tick) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function valueAt(series, tick) {
  return series.values[positionOf(series.ticks, tick)];
}

/** The nearest of the sorted `ticks` after (1) or before (-1) `tick`, if there is one. */
export function neighbour(ticks, tick, direction) {
  return ticks[direction > 0 ? positionOf(ticks, tick) + 1 : positionOf(ticks, tick - 1)];
}

export function marksAt({ marks, markTicks }, tick) {
  return marks.slice(positionOf(markTicks, tick - 1) + 1, positionOf(markTicks, tick) + 1);
}

/** The one at the least `distance`, of those that are within `reach`. */
export function nearest(things, distance, reach = Infinity) {
  const near = things.filter((each) => distance(each) <= reach);
  return near.sort((one, other) => distance(one) - distance(other))[0];
}

/** A node and the nodes above it, from its root down. */
export function lineage(node) {
  return node.parent ? [...lineage(node.parent), node] : [node];
}

export async function readRun(data) {
  const run = { ...(await unpacked(data.run)), scenes: data.scenes, art: data.art };
  Object.values(run.trees).forEach(linkTree);
  for (const agent of run.agents) {
    agent.colour = companionColour(agent.index);
    for (const pattern of agent.patterns) pattern.tree = run.trees[pattern.tree];
    agent.steps.values = agent.steps.values.map((number) => agent.patterns[number] ?? null);
  }
  run.markTicks = run.marks.map((mark) => mark.tick);
  return run;
}

export function linkTree(tree) {
  const { nodes } = tree;
  nodes.forEach((node, index) => {
    node.index = index;
    node.written = Object.entries(node.keys).map(([key, value]) => `${key}: ${value}`);
    node.children = node.children.map((child) => nodes[child]);
    node.isOff = node.enabled === false || Boolean(node.parent?.isOff);
    for (const child of node.children) child.parent = node;
  });
  for (const node of nodes.toReversed()) {
    node.size = node.children.reduce((sum, child) => sum + child.size, 1);
  }
  tree.roots = nodes.filter((node) => !node.parent);
  tree.byPath = new Map(nodes.map((node) => [node.path, node]));
  colourBranches(nodes[0]);
}

/** Colours the nodes that a pattern's `branch` can be. */
function colourBranches(root) {
  const below = (node) => {
    const children = node.children.filter((child) => !child.isOff);
    if (children.length > 1 && node.type !== "parallel") return children;
    return children.length ? children.flatMap(below) : [node];
  };
  below(root).forEach((node, position) => (node.colour = branchColour(position)));
}
