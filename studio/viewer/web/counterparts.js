// Finds what became of each node when its tree was edited, though it was renamed, moved or changed.

/** The new path of each node of `old` that is still in `tree`, by its old path. */
export function counterparts(old, tree) {
  const [pairs, taken, contents] = [new Map(), new Set(), new Map()];
  const nameOf = (node) => (node.name === node.label ? null : node.name);
  const contentOf = (node) => {
    if (!contents.has(node))
      contents.set(node, `${node.label}|${node.written}(${node.children.map(wholeOf)})`);
    return contents.get(node);
  };
  const wholeOf = (node) => `${nameOf(node)}|${contentOf(node)}`;
  const sure = [wholeOf, nameOf, contentOf];
  const likely = [(node) => node.label, (node) => node.type];

  /** Pairs, in order, the nodes that `describe` gives the same for, if `fits` their numbers. */
  function pair(olds, news, describe, fits) {
    const found = Map.groupBy(
      news.filter((node) => !taken.has(node)),
      describe,
    );
    for (const [key, group] of Map.groupBy(
      olds.filter((node) => !pairs.has(node)),
      describe,
    )) {
      const others = found.get(key) ?? [];
      if (key === null || !fits(group.length, others.length)) continue;
      others.slice(0, group.length).forEach((other, index) => {
        pairs.set(group[index], other);
        taken.add(other);
      });
    }
  }

  function anywhere() {
    for (const describe of sure)
      pair(old.nodes, tree.nodes, describe, (olds, news) => olds === 1 && news === 1);
  }

  function amongSiblings(guesses) {
    const pairAll = (olds, news) => {
      for (const describe of sure) pair(olds, news, describe, () => true);
      for (const describe of guesses) pair(olds, news, describe, (olds, news) => olds === news);
    };
    pairAll(old.roots, tree.roots);
    for (const node of old.nodes)
      if (pairs.has(node)) pairAll(node.children, pairs.get(node).children);
  }

  anywhere();
  amongSiblings(likely);
  // With fewer left over, more of them are one of a kind.
  anywhere();
  amongSiblings([...likely, () => "what stands in its place"]);
  return new Map([...pairs].map(([node, other]) => [node.path, other.path]));
}
