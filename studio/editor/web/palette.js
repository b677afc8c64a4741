// The searchable list of nodes to add.

import { clamp, html, put } from "viewer/dom.js";
import { ask, busyWith } from "./editor.js";
import { dialog } from "./naming.js";
import { prose } from "./prose.js";

/** Gives {entry, place}, or null. It opens at once, so that no key is lost while it fills. */
export function chooseNode(title, places, suits) {
  return dialog("palette", title, (finish) => {
    const search = html("input", {
      type: "text",
      placeholder: "Search",
      autofocus: "",
      "aria-label": "Search",
    });
    const list = html("div", { role: "listbox", tabindex: -1 });
    const help = html("div", { class: "help" });
    const radios = places.map((_, index) =>
      html("input", { type: "radio", name: "place", checked: !index && "" }),
    );
    let [entries, found, current] = [[], [], 0];
    const choose = (entry) =>
      entry && finish({ entry, place: places[radios.findIndex((each) => each.checked)] });

    function highlight(position) {
      current = clamp(position, 0, found.length - 1);
      const options = [...list.querySelectorAll("[role=option]")];
      options.forEach((option, index) => (option.ariaSelected = index === current));
      const entry = found[current];
      put(help, entry && [html("h3", null, entry.label), prose(entry.doc)]);
      return options[current];
    }

    function fill() {
      const wanted = search.value.trim().toLowerCase();
      found = matching(entries, wanted);
      const row = (entry, index) => [
        !wanted && entry.group !== found[index - 1]?.group && html("h4", null, entry.group),
        html(
          "div",
          { role: "option", onclick: () => choose(entry), onpointermove: () => highlight(index) },
          html("code", null, entry.label),
          html("span", null, entry.doc.replaceAll("`", "")),
        ),
      ];
      put(
        list,
        found.length ? found.map(row) : html("p", { class: "empty" }, "No node matches that."),
      );
      list.scrollTop = 0;
      highlight(0);
    }

    const filled = busyWith(ask("palette")).then((reply) => {
      entries = (reply.entries ?? []).filter(suits);
      fill();
    });
    search.addEventListener("input", fill);
    const onkeydown = (event) => {
      const step = event.target === search && { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) highlight(current + step)?.scrollIntoView({ block: "nearest" });
      else if (event.key === "Enter") filled.then(() => choose(found[current]));
      else return;
      event.preventDefault();
    };
    const where = places.map(({ text }, index) =>
      html("label", null, radios[index], html("span", null, text)),
    );
    return html(
      "div",
      { onkeydown },
      search,
      places.length > 0 &&
        html("div", { class: "places", role: "radiogroup", "aria-label": "Where" }, where),
      html("div", { class: "choices" }, list, help),
    );
  });
}

/** Those whose labels have every word come first, and of those the shortest. */
function matching(entries, wanted) {
  if (!wanted) return entries;
  const words = wanted.split(/[\s:]+/).filter(Boolean);
  const rank = ({ label, doc }) => {
    const has = (text) => words.every((word) => text.toLowerCase().includes(word));
    const isAtStart = label.split(/\W+/).some((part) => part.startsWith(words[0]));
    if (has(label)) return label.length + (isAtStart ? 0 : 100);
    return has(`${label} ${doc}`) ? 1000 : Infinity;
  };
  return entries
    .filter((each) => rank(each) < Infinity)
    .sort((one, other) => rank(one) - rank(other));
}
