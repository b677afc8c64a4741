// Puts an explanation together from the pieces that Python worded. It mirrors `Biography.lines`
// in studio/why/, and a browser test holds the two equal.

import { lineage, positionOf, valueAt } from "./data.js";
import { NOT_REACHED } from "./theme.js";

/** The lines that say why `agent` did what it did, or how the node with this index fared. */
export function explain(run, agent, tick, node = null) {
  function* expand(piece, pattern, tick, depth, recalled) {
    for (const item of (run.pieces[piece] ?? []).map((number) => run.items[number])) {
      const deeper = depth + item.depth;
      if ("kind" in item) {
        yield { ...item, depth: deeper, tick: item.tick ?? recalled };
      } else if ("slot" in item) {
        const series = agent.slots[item.slot];
        if (series) yield* expand(valueAt(series, tick), pattern, tick, deeper, null);
      } else if ("blocker" in item) {
        const above = lineage(pattern.tree.nodes[item.blocker]);
        const top = above.find((each) => !pattern.statuses[each.index]);
        const [forItself, forDescendant] = pattern.blockers[top.index];
        yield* expand(
          top.index === item.blocker ? forItself : forDescendant,
          pattern,
          tick,
          deeper,
          null,
        );
      } else {
        const [then, when] = lastReached(agent.steps, item.outcome, pattern, tick);
        const since = when === tick ? recalled : when;
        if (then) yield* expand(then.outcomes[item.outcome], then, when, deeper, since);
      }
    }
  }

  const pattern = valueAt(agent.steps, tick);
  let piece = pattern?.why ?? valueAt(agent.absence, tick);
  if (pattern && node !== null)
    piece = pattern.tree.cards[node][pattern.statuses[node] ?? NOT_REACHED];
  const lines = [...expand(piece, pattern, tick, 0, null)];
  const isHeading = (line) => !line || line.kind === "heading";
  return lines.filter((line, index) => !(isHeading(line) && isHeading(lines[index + 1])));
}

function lastReached(steps, node, now, tick) {
  for (let position = positionOf(steps.ticks, tick); position >= 0; position--) {
    const pattern = steps.values[position];
    if (pattern?.tree !== now.tree) break;
    if (pattern.statuses[node]) return [pattern, tick];
    tick = steps.ticks[position] - 1;
  }
  return [];
}
