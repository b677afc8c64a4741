// What was run, and which companion is being looked at.

import { valueAt } from "./data.js";
import { html, put, whenChanged } from "./dom.js";
import { icon, iconButton, inkedButton } from "./icons.js";
import { number } from "./words.js";

/** What to know before sending a link to someone. */
function reach(link) {
  const { protocol, hostname, pathname, hash } = new URL(link);
  const file = decodeURIComponent(pathname.split("/").at(-1));
  const sharing = `To share it, send ${file}, to be opened with ${hash} after its address.`;
  if (protocol === "file:") return ` It works only on this computer. ${sharing}`;
  const isLocal = ["127.0.0.1", "localhost"].includes(hostname);
  return isLocal ? " It works only on this computer, while Pardner is running." : "";
}

export function figure([name, value]) {
  return html("span", null, `${name} `, html("b", null, number(value)));
}

export function header(store, showKeys) {
  const [title, about] = [html("h1"), html("p")];
  const companions = html("nav", { "aria-label": "Companions" });

  const describe = whenChanged((run) => {
    document.title = `${run.title} · Pardner`;
    title.title = title.textContent = run.title;
    const facts = Object.entries(run.about).filter(([, value]) => value !== null);
    put(about, facts.map(figure));
    const button = (agent) => inkedButton(agent, () => store.set({ agent }));
    put(companions, run.agents.map(button));
  });
  store.subscribe(() => {
    describe(store.run);
    store.run.agents.forEach((agent, index) => {
      const button = companions.children[index];
      button.ariaPressed = agent === store.agent;
      button.classList.toggle("absent", !valueAt(agent.steps, store.tick));
    });
    document.body.style.setProperty("--agent", store.agent?.colour ?? "");
  });

  async function copyLink() {
    const { link } = store;
    try {
      await navigator.clipboard.writeText(link);
      store.set({ notice: `The link to tick ${store.tick} has been copied.${reach(link)}` });
    } catch {
      store.set({ notice: `The browser would not copy it. The link is ${link}` });
    }
  }

  return html(
    "header",
    { class: "top" },
    html("span", { class: "brand" }, "Pardner"),
    title,
    companions,
    about,
    html("button", { class: "chip", onclick: copyLink }, icon("link"), "Copy link"),
    iconButton("keys", "Keys (?)", showKeys),
  );
}
