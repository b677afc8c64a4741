// What the timeline shows. A lane has `spans` {first, end, colour, text} and `marks` {tick, kind, text}.

import { nodeHistory, stretches } from "./moments.js";
import { NOT_REACHED, colour } from "./theme.js";

export const PLAYERS = ["demonstration", "answer", "lift", "wait_a_bit", "accept_all", "forget"];
const OF_PATTERNS = ["order", "order_done", "resume", "event_dropped"];
const OWN = ["intent", "request", "fault", "reload", ...OF_PATTERNS];

export function runLanes(run) {
  const marksOf = (kinds) => run.marks.filter((mark) => kinds.includes(mark.kind));
  const own = Map.groupBy(marksOf(OWN), (mark) => mark.agent);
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
  const others = [
    { name: "Player", spans: [], marks: marksOf(PLAYERS) },
    { name: "Retraining", spans: [], marks: marksOf(["training"]) },
    { name: "Faults", spans: [], marks: marksOf(["fault"]) },
  ];
  return [...companions, ...others.filter((lane) => lane.marks.length)];
}

/** What the Log has been narrowed to, or what taught a habit. */
export function foundLane(marks) {
  return { name: "Found", spans: [], marks: marks.map((mark) => ({ ...mark, kind: "found" })) };
}

/** It is there even with no node, so that selecting one moves nothing. */
export function nodeLane(run, agent, node) {
  if (!agent || !node)
    return { name: "Node", spans: [], marks: [], hint: "Select a node to see all its ticks here" };
  const history = nodeHistory(run, agent, node.path);
  const spans = history.spans
    .filter((each) => each.value !== NOT_REACHED)
    .map(({ first, end, value }) => {
      return {
        first,
        end,
        text: value,
        colour: colour(value === "failure" ? "failure-dim" : value),
        isDark: value === "failure",
      };
    });
  const marks = history.flips.map(([tick, text]) => ({ tick, kind: "flip", text }));
  return { name: node.name, isNode: true, spans: longestFirst(spans), marks };
}

/** Drawn in this order, a span of one tick is never painted over. */
function longestFirst(spans) {
  return spans.sort((one, other) => other.end - other.first - (one.end - one.first));
}
