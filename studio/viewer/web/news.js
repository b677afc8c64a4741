// The live page's banner. It asks `pardner watch` for news, and reloads when there is a new run.

import { html, put, whenChanged } from "./dom.js";
import { counted } from "./words.js";

const POLL_MILLISECONDS = 300;

/** `store` is null until a run has succeeded. */
export function newsBanner(first, store) {
  const element = html("aside", { class: "news", role: "status" });

  const show = whenChanged((text) => {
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
    const list = problems.length > 0 && html("div", { class: "problems" }, problems.map(problem));
    const summary = html("summary", null, counted(problems.length, "warning"));
    const hasErrors = problems.some((each) => each.severity === "error");
    put(element, line, list && (hasErrors ? list : html("details", null, summary, list)));
  });

  function link({ tick, agent: name, text }) {
    if (tick === null || !store) return html("span", null, text);
    const agent = store.run.agents.find((each) => each.name === name) ?? store.agent;
    return html(
      "button",
      { class: "difference", onclick: () => store.visit(tick, { agent, path: null }) },
      text,
    );
  }

  async function poll() {
    try {
      const news = await (await fetch("news")).json();
      if (news.run !== first.run) return location.reload();
      show(JSON.stringify(news));
      setTimeout(poll, POLL_MILLISECONDS);
    } catch {
      show(
        JSON.stringify({ state: "stopped", status: "pardner watch has stopped.", problems: [] }),
      );
    }
  }

  show(JSON.stringify(first));
  poll();
  return element;
}

function problem({ severity, text }) {
  return html("pre", { class: severity }, text);
}
