// The part of the page's address after "#": a tick, a companion, a node, a tab and a place.

import { number } from "./words.js";

const TABS = ["tree", "yaml"];
const PLACE = /^-?\d+(\.\d+)?(,-?\d+(\.\d+)?){1,2}$/;
const KEYS = ["tick", "agent", "node", "tab", "at"];

export function addressOf({ tick, agent, path, tabs, at }) {
  const address = new URLSearchParams({ tick });
  if (agent) address.set("agent", agent.name);
  if (path) address.set("node", path);
  if (TABS.slice(1).includes(tabs.trees)) address.set("tab", tabs.trees);
  if (at) address.set("at", at.join());
  return `#${address}`;
}

/** The nearest place that the run has, and in `notice` what it does not have. */
export function placeAt(address, run) {
  const given = new URLSearchParams(address.slice(1));
  const wrongs = [...given.keys()]
    .filter((key) => !KEYS.includes(key))
    .map((key) => `'${key}' is none of ${KEYS.join(", ")}`);
  const read = (key, find, wrong) => {
    const found = given.has(key) ? find(given.get(key)) : null;
    if (given.has(key) && (found ?? null) === null) wrongs.push(wrong(given.get(key)));
    return found ?? null;
  };
  const tick = read(
    "tick",
    (text) => (/^\d+$/.test(text) ? Number(text) : null),
    (text) => `'${text}' is not a tick`,
  );
  if (tick >= run.ticks)
    wrongs.push(`there is no tick ${number(tick)}, as the last is ${number(run.ticks - 1)}`);
  const named = read(
    "agent",
    (name) => run.agents.find((each) => each.name === name),
    (name) => `no companion is called '${name}'`,
  );
  const agent = named ?? run.agents[0] ?? null;
  const trees = agent?.patterns.map((pattern) => pattern.tree) ?? Object.values(run.trees);
  const path = read(
    "node",
    (path) => (trees.some((tree) => tree.byPath.has(path)) ? path : null),
    (path) => `${agent ? `${agent.name}'s` : "the"} tree has no node '${path}'`,
  );
  const tab = read(
    "tab",
    (name) => TABS.find((each) => each === name),
    (name) => `there is no tab '${name}'`,
  );
  const at = read(
    "at",
    (text) => (PLACE.test(text) ? text.split(",").map(Number) : null),
    (text) => `'${text}' is not a place`,
  );
  return {
    at,
    tick: Math.min(tick ?? agent?.steps.ticks[0] ?? 0, run.ticks - 1),
    agent,
    path,
    tab: tab ?? TABS[0],
    notice: wrongs.length ? `This link does not fit the run: ${wrongs.join("; ")}.` : "",
  };
}
