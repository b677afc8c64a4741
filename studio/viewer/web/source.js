// The tree's files, with the lines of this tick lit and the whole run's coverage in the margin.

import { html, put, whenChanged } from "./dom.js";
import { PATHS, icon } from "./icons.js";
import { STATUSES } from "./theme.js";
import { counted, number } from "./words.js";

// Where copies of a subtree share a line, the first of these that any of them has is shown.
const PRECEDENCE = ["running", "interrupted", "success", "failure"];
const PARTS = /^(\s*(?:- )*)([\w -]+:(?= |$))?(.*?)((?:^|\s)#.*)?$/;

export function sourceView(store) {
  const element = html("div", { class: "view source" });
  const summary = html("span", { class: "summary" });
  let rows = [];

  const build = whenChanged((tree, agent) => {
    const coverage = agent?.coverage ?? {};
    const reached = tree.nodes.filter((node) => coverage[node.path]);
    const files = tree.files.map((file) => ({ file, rows: rowsOf(file, tree, coverage, store) }));
    put(
      element,
      files.map((each) => [html("h3", null, each.file.name), each.rows.map((row) => row.element)]),
    );
    rows = files.flatMap((each) => each.rows).filter((row) => row.nodes.length);
    summary.textContent = `${reached.length} of ${counted(tree.nodes.length, "node")} reached`;
  });

  const light = whenChanged((pattern, selected) => {
    for (const row of rows) {
      const statuses = row.nodes.map((node) => pattern?.statuses[node.index]);
      const status = PRECEDENCE.find((each) => statuses.includes(each)) ?? "";
      row.element.classList.toggle("selected", row.nodes.includes(selected));
      if (row.element.dataset.status === status) continue;
      row.element.dataset.status = status;
      if (row.isFirst) put(row.mark, PATHS[status] && icon(status));
    }
  });

  const scroll = whenChanged((node) => {
    rows.find((row) => row.nodes.includes(node))?.element.scrollIntoView({ block: "nearest" });
  });

  function draw() {
    const { tree, pattern, node } = store;
    build(tree, store.agent);
    light(pattern, node, rows);
    scroll(node ?? tree.nodes[pattern?.branch], rows);
  }

  return { key: "yaml", name: "YAML", element, tools: [summary], draw };
}

function rowsOf(file, tree, coverage, store) {
  const starts = Map.groupBy(
    tree.nodes.filter((node) => node.file === file.name),
    (node) => node.line,
  );
  // The nodes whose lines are being read, innermost last, each with the column of its keys.
  let open = [];
  return file.lines.map((text, index) => {
    const [, indent, key, value, comment] = text.match(PARTS) ?? ["", "", "", text];
    const starting = starts.get(index + 1);
    const hasCode = Boolean(key || value.trim());
    if (hasCode) open = open.filter((each) => each.column <= text.search(/\S/));
    if (starting) open.push({ nodes: starting, column: Math.max(indent.length, 1) });
    const nodes = (hasCode || starting ? open.at(-1)?.nodes : null) ?? [];
    const mark = html("span", { class: "mark" });
    // A click goes on to the next of the nodes that share the line.
    const onclick = () =>
      nodes.length && store.select(nodes[(nodes.indexOf(store.node) + 1) % nodes.length]);
    const element = html(
      "div",
      { class: `row ${nodes.length ? "has-node" : ""}`, onclick },
      margin(starting ?? [], coverage),
      html("span", { class: "number" }, index + 1),
      mark,
      html("code", null, indent, html("b", null, key), value, html("i", null, comment)),
    );
    return { element, mark, nodes, isFirst: Boolean(starting) };
  });
}

function margin(nodes, coverage) {
  if (!nodes.length) return html("span", { class: "coverage" });
  const countOf = (status) =>
    nodes.reduce((sum, node) => sum + (coverage[node.path]?.[status] ?? 0), 0);
  const counts = STATUSES.map((status) => [status, countOf(status)]).filter(([, count]) => count);
  if (!counts.length) return html("span", { class: "coverage never" }, "never reached");
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  const title = counts.map(([status, count]) => `${status}: ${counted(count, "tick")}`).join("\n");
  const parts = counts.map(([status, count]) =>
    html("i", { "data-status": status, style: `flex:${count / total}` }),
  );
  return html(
    "span",
    { class: "coverage", title },
    number(total),
    html("span", { class: "split" }, parts),
  );
}
