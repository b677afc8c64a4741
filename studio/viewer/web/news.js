// The live page's banner. It asks `pardner watch` for news, and fetches each new run.

import { html, put, whenChanged } from "./dom.js";
import { counted } from "./words.js";

const [POLL_MILLISECONDS, RETRY_MILLISECONDS, PATIENCE_MILLISECONDS] = [300, 1000, 20_000];
const FOLLOWING_MILLISECONDS = 50;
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
  let shown = first.id;

  const draw = whenChanged((text) => {
    const { state, status, score, difference, problems } = JSON.parse(text);
    element.dataset.state = state;
    const line = html(
      "p",
      null,
      html("i"),
      html("b", null, status),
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
    const onclick = () => {
      const store = getStore();
      const agent = store.run.agents.find((each) => each.name === name) ?? store.agent;
      store.visit(tick, { agent, path: null });
    };
    return html("button", { class: "difference", onclick }, text);
  }

  async function poll() {
    let news;
    try {
      news = await ask("news");
      if (news.edition !== first.edition) return location.reload();
      // A server that has just started has no run yet, and the last one stays until it has.
      if (news.id && news.id !== shown) {
        const run = await ask("run");
        if (run.id) await show(run);
        shown = run.id ?? shown;
      }
    } catch {
      news = SILENCE;
    }
    draw(JSON.stringify(news));
    const pause = first.follows ? FOLLOWING_MILLISECONDS : POLL_MILLISECONDS;
    setTimeout(poll, news === SILENCE ? RETRY_MILLISECONDS : pause);
  }

  draw(JSON.stringify(first));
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
