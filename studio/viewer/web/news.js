// The live page's banner. It asks `pardner watch` for news, and fetches each new run.

import { html, put, whenDifferent } from "./dom.js";
import { counted } from "./words.js";

const [POLL_MILLISECONDS, RETRY_MILLISECONDS, PATIENCE_MILLISECONDS] = [300, 1000, 20_000];
const FOLLOWING_MILLISECONDS = 50;
const RUNNING_MILLISECONDS = 100;
const SILENCE = {
  state: "stopped",
  status: "The server is not answering. This page will carry on when it does.",
  problems: [],
};

/** `show` takes a run's data. `getStore` gives null until there has been a run. */
export function newsBanner(first, { show, getStore }) {
  const element = html("aside", { class: "news", role: "status" });
  // It lasts from one run to the next, and so stays open.
  const warnings = html("details");
  let [shown, isGlimpse] = [first.id, false];
  // It is changed in place, as a click is lost if the link beside it is replaced halfway through.
  const status = html("b");

  function draw({ status: words, ...rest }) {
    status.textContent = words;
    drawRest(rest);
  }

  const drawRest = whenDifferent(({ state, score, difference, problems }) => {
    element.dataset.state = state;
    const line = html(
      "p",
      null,
      html("i"),
      status,
      score && html("span", { class: `score ${score.trend}` }, score.text),
      difference && link(difference),
    );
    const list = html("div", { class: "problems" }, problems.map(problem));
    if (problems.some((each) => each.severity === "error")) return put(element, line, list);
    put(warnings, html("summary", null, counted(problems.length, "warning")), list);
    put(element, line, problems.length > 0 && warnings);
  });

  function link({ tick, agent: name, text }) {
    if (tick === null) return html("span", null, text);
    const onclick = async () => {
      if (element.dataset.state === "running") await glimpse();
      const store = getStore();
      const agent = store.run.agents.find((each) => each.name === name) ?? store.agent;
      store.visit(tick, { agent, path: null });
    };
    return html("button", { class: "difference", onclick }, text);
  }

  /** Shows the start of a match that is still being played, unless the whole comes first. */
  async function glimpse() {
    const before = shown;
    const run = await ask("glimpse").catch(() => ({}));
    if (!run.run || shown !== before) return;
    await show(run);
    isGlimpse = true;
  }

  async function poll() {
    let news;
    try {
      news = await ask("news");
      if (news.edition !== first.edition) return location.reload();
      // A server that has just started has no run yet, and the last one stays until it has.
      if (news.id && (news.id !== shown || (isGlimpse && news.state !== "running"))) {
        isGlimpse = false;
        const run = await ask("run");
        if (run.id) await show(run);
        shown = run.id ?? shown;
      }
    } catch {
      news = SILENCE;
    }
    draw(news);
    const usual = news.state === "running" ? RUNNING_MILLISECONDS : POLL_MILLISECONDS;
    const pause = first.follows ? FOLLOWING_MILLISECONDS : usual;
    setTimeout(poll, news === SILENCE ? RETRY_MILLISECONDS : pause);
  }

  draw(first);
  poll();
  return element;
}

async function ask(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function problem({ severity, text }) {
  return html("pre", { class: severity }, text);
}
