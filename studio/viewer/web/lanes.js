// What the timeline shows. A lane has `spans` {first, end, colour, text} and `marks` {tick, mark, text}.

import { nodeHistory, stretches } from "./moments.js";
import { NOT_REACHED, TICKED, branchColour, colour } from "./theme.js";

export function runLanes(run) {
  const drawn = run.marks.filter((each) => each.mark);
  // What has a lane of its own is also on its companion's, if one of its nodes noted it.
  const own = Map.groupBy(drawn, (each) => (!each.lane || each.path) && each.agent);
  const companions = run.agents.map((agent) => {
    const branches = stretches(
      run,
      agent,
      (pattern) => pattern.tree.nodes[pattern.branch] ?? "none",
    );
    const spans = branches.map(({ first, end, value }) => {
      if (value === "none")
        return { first, end, colour: colour("card"), text: "no branch", isDark: true };
      return { first, end, colour: value.colour ?? colour("muted"), text: value.name };
    });
    return {
      name: agent.name,
      agent,
      spans: longestFirst(spans),
      marks: own.get(agent.name) ?? [],
    };
  });
  const lanes = companions.flatMap((lane) => [lane, ...stateLanes(run, lane.agent)]);
  const named = Map.groupBy(drawn, (each) => each.lane);
  const others = [...named.keys()].filter(Boolean).sort();
  return [...lanes, ...others.map((name) => ({ name, spans: [], marks: named.get(name) }))];
}

/** One for each `states` that runs at once, but for one whose states are its branches. */
function stateLanes(run, agent) {
  const lanes = new Map();
  for (const { first, end, value: pattern } of stretches(run, agent, (each) => each)) {
    const isCurrent = (node) => TICKED.includes(pattern.statuses[node.index]);
    const states = pattern.tree.nodes.filter((node) => node.parent?.type === "states");
    for (const [key, state] of states.filter((each) => !each.colour && isCurrent(each)).entries()) {
      if (!lanes.has(key)) lanes.set(key, { name: `${agent.name}'s state`, spans: [], marks: [] });
      const { spans } = lanes.get(key);
      const ink = branchColour(state.parent.children.indexOf(state));
      if (spans.at(-1)?.end === first && spans.at(-1).state === state) spans.at(-1).end = end;
      else spans.push({ first, end, state, colour: ink, text: state.name });
    }
  }
  return [...lanes.values()].map((lane) => ({ ...lane, spans: longestFirst(lane.spans) }));
}

/** What the Log has been narrowed to, or what taught a habit. */
export function foundLane(marks) {
  return { name: "Found", spans: [], marks: marks.map((mark) => ({ ...mark, kind: "found", mark: "found" })) };
}

/** It is there even with no node, so that selecting one moves nothing. */
export function nodeLane(run, agent, node) {
  if (!agent || !node)
    return { name: "Node", spans: [], marks: [], hint: "Select a node to see all its ticks here" };
  const history = nodeHistory(run, agent, node.path);
  const spans = history.spans
    .filter((each) => each.value !== NOT_REACHED)
    .map(({ first, end, value: text }) => {
      const isDark = text === "failure";
      return { first, end, text, isDark, colour: colour(isDark ? "failure-dim" : text) };
    });
  const marks = history.flips.map(([tick, text]) => ({ tick, mark: "flip", text }));
  return { name: node.name, isNode: true, spans: longestFirst(spans), marks };
}

/** Drawn in this order, a span of one tick is never painted over. */
function longestFirst(spans) {
  return spans.sort((one, other) => other.end - other.first - (one.end - one.first));
}
