// Which of a tree's nodes, as they are written, no companion reached in the whole run.

/** The same for every copy of a subtree's node, and different for two nodes on one line. */
function writtenAs(node) {
  const { parent } = node;
  if (!parent) return `${node.file}|${node.path}`;
  if (parent.type === "subtree") return `${node.file}|${parent.label}`;
  return `${writtenAs(parent)}|${parent.children.indexOf(node)}`;
}

function reachedBy(agents, tree) {
  const reached = new Set();
  for (const { patterns, coverage } of agents) {
    // Coverage is by path, so `tree` stands for each of its own versions.
    const trees = new Set(
      patterns.map((each) => (each.tree.name === tree.name ? tree : each.tree)),
    );
    for (const { nodes } of trees)
      for (const node of nodes) if (coverage[node.path]) reached.add(writtenAs(node));
  }
  return reached;
}

/** A subtree's node was reached if any copy of it was. */
export function neverReached(run, tree) {
  const reached = reachedBy(run.agents, tree);
  return tree.nodes.filter((node) => !node.isOff && !reached.has(writtenAs(node)));
}
