// The tree's files, with the lines of this tick lit and the whole run's coverage in the margin.

import { caretIn } from "./caret.js";
import { neverReached } from "./coverage.js";
import { html, put, whenChanged } from "./dom.js";
import { PATHS, icon } from "./icons.js";
import { STATUSES, leadingStatus } from "./theme.js";
import { counted, number } from "./words.js";

const PARTS = /^(\s*(?:- +)*)([\w .-]+:(?= |$))?(.*?)((?:^|\s)#.*)?$/;
const [ROOM_ABOVE, ROOM_BELOW] = [40, 160];

export const pane = { key: "yaml", name: "YAML", panel: "trees", order: 20, make: sourceView };

function sourceView(store) {
  const unreached = html("details", { class: "unreached" });
  const files = html("div", { class: "files" });
  const element = html("div", { class: "view source" }, unreached, files);
  const summary = html("span", { class: "summary" });
  let [rows, everyRow, isLoading] = [[], [], false];
  const textOf = (rows) => rows.map((row) => `${row.text}\n`).join("");

  /** Gives a function that scrolls the line that is now at the top back to there. */
  function holdLine() {
    const top = everyRow.findIndex((row) => row.elements[0].offsetTop >= element.scrollTop);
    if (top < 0 || !element.scrollTop) return () => {};
    const [old, at] = [textOf(everyRow), textOf(everyRow.slice(0, top)).length];
    const gap = everyRow[top].elements[0].offsetTop - element.scrollTop;
    return () => {
      const text = textOf(everyRow);
      const row = everyRow[text.slice(0, caretIn(text, old, at)).split("\n").length - 1];
      if (row) element.scrollTop = row.elements[0].offsetTop - gap;
    };
  }

  const build = whenChanged((tree, agent) => {
    const [never, restoreLine] = [neverReached(store.run, tree), holdLine()];
    const all = tree.files.map((file) => rowsOf(file, tree, never, store));
    put(
      files,
      tree.files.map(({ name }, index) => [
        html("h3", null, name),
        all[index].map((row) => row.elements),
      ]),
    );
    everyRow = all.flat();
    rows = everyRow.filter((row) => row.nodes.length);
    const missed = all.flat().filter((row) => row.missed);
    const title = missed.length
      ? `${counted(missed.length, "line")} that nobody reached`
      : "Every line was reached";
    put(unreached, html("summary", null, title), html("div", null, missed.map(link)));
    const reached = tree.nodes.filter((node) => agent?.coverage[node.path]).length;
    const enabled = tree.nodes.filter((node) => !node.isOff).length;
    summary.textContent = agent
      ? `${agent.name}'s ticks: ${reached} of ${counted(enabled, "node")} reached`
      : "No companion joined";
    restoreLine();
  });

  function link(row) {
    const onclick = () => {
      store.select(row.missed.node);
      reveal(row);
    };
    return html("button", { onclick }, html("span", { class: "when" }, row.spot), row.missed.text);
  }

  // Not `scrollIntoView`, which would also move it sideways, and a narrow window's whole page.
  function reveal(row) {
    const top = row?.elements[0].offsetTop;
    const lowest = top + Math.min(ROOM_BELOW, element.clientHeight / 2) - element.clientHeight;
    if (row)
      element.scrollTop = Math.min(
        top - ROOM_ABOVE - unreached.offsetHeight,
        Math.max(element.scrollTop, lowest),
      );
  }

  const light = whenChanged((pattern, selected) => {
    for (const { nodes, elements, mark, isFirst } of rows) {
      const [line] = elements;
      const status = leadingStatus(nodes.map((node) => pattern?.statuses[node.index])) ?? "";
      line.classList.toggle("selected", nodes.includes(selected));
      if (line.dataset.status === status) continue;
      line.dataset.status = status;
      if (isFirst) put(mark, PATHS[status] && icon(status));
    }
  });

  const scroll = whenChanged((node) => {
    if (!isLoading) reveal(rows.find((row) => row.nodes.includes(node)));
  });
  store.onLoad(() => {
    isLoading = true;
    store.set({}, () => (isLoading = false));
  });

  function draw() {
    const { tree, pattern, node } = store;
    build(tree, store.agent);
    light(pattern, node, rows);
    scroll(node ?? tree.nodes[pattern?.branch]);
  }

  const toggle = () => store.open(element.hidden ? pane.key : "tree");
  return { element, tools: [summary], draw, shortcuts: [["Y", "Tree or YAML", { y: toggle }]] };
}

/** A line of YAML, with its key and its comment marked. */
export function typeset(text) {
  const [, indent, key, value, comment] = text.match(PARTS) ?? ["", "", "", text];
  return [indent, html("b", null, key), value, html("i", null, comment)];
}

/** `never` are the nodes that nobody reached. A row's `missed` says what of it that holds for. */
function rowsOf(file, tree, never, store) {
  const byLine = (nodes) =>
    Map.groupBy(
      nodes.filter((node) => node.file === file.name),
      (node) => node.line,
    );
  const [starts, neverAt] = [byLine(tree.nodes), byLine(never)];
  // The nodes whose lines are being read, innermost last, each with the column of its keys.
  let open = [];
  return file.lines.map((text, index) => {
    const line = index + 1;
    const [, indent, key, value] = text.match(PARTS) ?? ["", "", "", text];
    const starting = starts.get(line);
    const hasCode = Boolean(key || value.trim());
    if (hasCode) open = open.filter((each) => each.column <= text.search(/\S/));
    if (starting) open.push({ nodes: starting, column: Math.max(indent.length, 1) });
    const nodes = (hasCode || starting ? open.at(-1)?.nodes : null) ?? [];
    const mark = html("span", { class: "mark" });
    // A click goes on to the next of the nodes that share the line, and leaves the keys to the page.
    const onclick = () => {
      if (!nodes.length) return;
      store.select(nodes[(nodes.indexOf(store.node) + 1) % nodes.length]);
      document.activeElement.blur();
    };
    const unreached = neverAt.get(line) ?? [];
    const unused = file.unused.filter((each) => each.first === line);
    const names = [
      ...new Set(unreached.map((node) => node.name)),
      ...unused.map((each) => `the unused subtree ${each.name}`),
    ].join(", ");
    const isUnused =
      !starting && file.unused.some((each) => each.first <= line && line <= each.last);
    // In flow style, a line may hold nodes that were reached beside ones that were not.
    const isMixed = Boolean(names && starting) && unreached.length < starting.length;
    const verdict = names && !isMixed && (unused.length ? "never used" : "never reached");
    const isOff = nodes.length > 0 && nodes.every((node) => node.isOff);
    const kinds = [nodes.length && "has-node", isUnused && "unused", isOff && "off"];
    const elements = [
      html(
        "div",
        { class: ["row", ...kinds.filter(Boolean)].join(" "), onclick },
        verdict
          ? html("span", { class: "coverage never" }, verdict)
          : isOff
            ? html("span", { class: "coverage off" }, starting && "switched off")
            : margin(starting, store.agent),
        html("span", { class: "number" }, line),
        mark,
        html("code", null, typeset(text)),
      ),
      isMixed && html("div", { class: "partly" }, `↳ never reached: ${names}`),
    ];
    const missed = names && { text: names, node: unreached[0] };
    return {
      text,
      elements,
      mark,
      nodes,
      missed,
      spot: `${file.name}:${line}`,
      isFirst: Boolean(starting),
    };
  });
}

function margin(nodes, agent) {
  if (!nodes) return html("span", { class: "coverage" });
  // The line's ticks are those of its outermost nodes.
  const outermost = nodes.filter((node) => !nodes.includes(node.parent));
  const countOf = (status) =>
    outermost.reduce((sum, node) => sum + (agent.coverage[node.path]?.[status] ?? 0), 0);
  const counts = STATUSES.map((status) => [status, countOf(status)]).filter(([, count]) => count);
  if (!counts.length) {
    const title = `Another companion reached it, but ${agent.name} did not`;
    return html("span", { class: "coverage others", title }, `not by ${agent.name}`);
  }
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
