// Says why the page did not do quite what was asked.

import { html, put, whenChanged } from "./dom.js";
import { iconButton } from "./icons.js";

export function notice(store) {
  const element = html("div", { class: "notice", role: "status" });
  const close = iconButton("close", "Dismiss (Esc)", () => store.set({ notice: "" }));
  const draw = whenChanged((text) =>
    put(element, text && html("p", null, html("span", null, text), close)),
  );
  store.subscribe(() => draw(store.notice));
  return element;
}
