// Finds the ticks worth jumping to.

import { NOT_REACHED } from "./theme.js";

/** A companion's ticks as stretches {first, end, value}, joined while `read` gives the same. */
export function stretches(run, agent, read) {
  const { ticks, values } = agent.steps;
  const found = [];
  values.forEach((pattern, position) => {
    const [first, end] = [ticks[position], ticks[position + 1] ?? run.ticks];
    const value = pattern ? read(pattern) : null;
    if (found.length && found.at(-1).value === value) found.at(-1).end = end;
    else found.push({ first, end, value });
  });
  return found.filter((each) => each.value !== null && each.value !== undefined);
}

export const isDecision = (mark) => ["intent", "request"].includes(mark.kind);

/** When it starts an action, asks the player, or turns to another leaf. */
export function decisions(run, agent) {
  if (!agent.decisions) {
    const turns = stretches(run, agent, (pattern) => pattern.active.join());
    const isOwn = (mark) => mark.agent === agent.name && isDecision(mark);
    const marks = run.marks.filter(isOwn);
    agent.decisions = sorted([
      ...turns.map((each) => each.first),
      ...marks.map((each) => each.tick),
    ]);
  }
  return agent.decisions;
}

/** The statuses of the node with this path, and the ticks on which it or its conditions changed. */
export function nodeHistory(run, agent, path) {
  agent.histories ??= new Map();
  if (!agent.histories.has(path)) {
    const spans = stretches(run, agent, (pattern) => {
      const node = pattern.tree.byPath.get(path);
      return node && (pattern.statuses[node.index] ?? NOT_REACHED);
    });
    const flips = stretches(run, agent, (pattern) => pattern.tree).flatMap((stay) => {
      const all = agent.flips[stay.value.byPath.get(path)?.index] ?? [];
      return all.filter(([tick]) => stay.first <= tick && tick < stay.end);
    });
    const totals = new Map();
    for (const { first, end, value } of spans)
      totals.set(value, (totals.get(value) ?? 0) + end - first);
    const changes = sorted([...spans.map((each) => each.first), ...flips.map(([tick]) => tick)]);
    agent.histories.set(path, { spans, totals, flips, changes });
  }
  return agent.histories.get(path);
}

function sorted(ticks) {
  return [...new Set(ticks)].sort((one, other) => one - other);
}
