// Says what changed for a node on one of the ticks that "Next change" stops at, and why.

import { positionOf, valueAt } from "./data.js";
import { nodeHistory } from "./moments.js";
import { line } from "./queries.js";
import { NOT_REACHED } from "./theme.js";
import { counted } from "./words.js";

const MOST_CAUSES = 4;
const STATES = { running: "running", success: "succeeding", failure: "failing" };
const TURNS = { running: "runs", success: "succeeds", failure: "fails" };

const changed = (text) => [line("heading", "", "What changed"), line("change", "", text)];
const reason = (text, node) => ({ ...line("reason", "", text), node });

/** Lines to stand above and below the node's explanation. None if nothing changed on this tick. */
export function changeLines(store) {
  const { run, agent, node, tick, pattern } = store;
  const { spans, changes } = nodeHistory(run, agent, node.path);
  const before = valueAt(agent.steps, tick - 1);
  if (!pattern || changes[positionOf(changes, tick)] !== tick) return [[], []];
  if (before?.tree !== pattern.tree) {
    const text = before ? "The tree was reloaded." : `This is ${agent.name}'s first tick.`;
    return [changed(text), []];
  }
  const span = spans.findLast((each) => each.first < tick);
  const [was, now] = [span.value, pattern.statuses[node.index] ?? NOT_REACHED];
  const text =
    was === now
      ? `It is still ${STATES[now] ?? now}, but its condition turned.`
      : `It was ${STATES[was] ?? was} for ${counted(tick - span.first, "tick")}, and now ${TURNS[now] ?? `is ${now}`}.`;
  const then = store.lines(node, tick - 1).filter((each) => each.kind !== "headline");
  const end = then.findIndex((each) => each.kind === "heading");
  return [
    [...changed(text), ...causes(store, before).slice(0, MOST_CAUSES)],
    was === NOT_REACHED || was === "failure" || was === now
      ? [line("heading", "", "The tick before"), ...(end < 0 ? then : then.slice(0, end))]
      : [],
  ];
}

/** The conditions that turned and the leaves that ended, of those that can bear on the node. */
function causes({ agent, node, tick, pattern, tree }, before) {
  const root = tree.roots.findLast((each) => each.index <= node.index);
  const isInside = (other) => other.index >= node.index;
  // Its own come first, and then the nearest of those that have priority over it.
  const earlier = tree.nodes.slice(root.index, node.index + node.size);
  const nodes = [
    ...earlier.filter(isInside),
    ...earlier.filter((each) => !isInside(each)).reverse(),
  ];
  const turned = nodes.flatMap((other) =>
    (agent.flips[other.index] ?? [])
      .filter(([when]) => when === tick)
      .map(([, text]) => reason(`${text}.`, other.index)),
  );
  const ended = (first, second, when) =>
    nodes
      .filter((other) => !other.children.length && first?.tree === tree)
      .filter(({ index }) => first.statuses[index] === "running")
      .filter(({ index }) => ["success", "failure"].includes(second.statuses[index]))
      .map(({ name, index }) =>
        reason(`'${name}' ended in ${second.statuses[index]}${when}.`, index),
      );
  const now = [...turned, ...ended(before, pattern, "")];
  return now.length ? now : ended(valueAt(agent.steps, tick - 2), before, " the tick before");
}
