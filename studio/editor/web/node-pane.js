// The form for the selected node, with the value that each expression has at this moment.

import { html, put, whenChanged } from "viewer/dom.js";
import { ask, busyWith, editorOf } from "./editor.js";
import { isTypedIn, liveForm } from "./form.js";
import { prose } from "./prose.js";

const REST_MILLISECONDS = 120;

export const pane = { key: "node", name: "Node", panel: "reasons", order: 1, make: nodeView };

function nodeView(store) {
  const editor = editorOf(store);
  const [head, fields] = [html("div", { class: "about" }), html("div")];
  const body = html("div", null, head, fields);
  const hint = html(
    "div",
    { class: "empty" },
    prose(
      "Select a node to change it, or press `A` to add one. Drag a node to move it.\n\n" +
        "The game, variables, learners, opinions and orders are under File. `?` lists the keys.",
    ),
  );
  const element = html("div", { class: "view form node-form" }, hint, body);
  const values = valueWatcher(editor);
  const options = { watch: values.watch, finish: () => editor.focus.tree() };

  const load = liveForm(editor, fields, options, ({ type, composites, doc, copyOf }) => {
    const { file, line } = editor.node ?? {};
    const [gist, ...more] = prose(doc);
    const locked = copyOf
      ? `This is a copy of &${copyOf}. Change that.`
      : editor.fileCalled(file)?.locked;
    put(
      head,
      html(
        "header",
        null,
        title(type, locked ? [] : composites),
        html("span", { class: "summary" }, `${file}:${line}`),
      ),
      more.length ? html("details", null, html("summary", null, [...gist.childNodes]), more) : gist,
      locked && html("p", { class: "locked" }, locked),
    );
  });

  function title(type, composites = []) {
    if (!editor.node || !composites.includes(type)) return html("h2", null, type ?? "Unknown node");
    const { place } = editor.node;
    const onchange = ({ target }) => {
      editor.change("retype", { ...place, composite: target.value });
    };
    const option = (each) => html("option", { selected: each === type && "" }, each);
    return html("select", { "aria-label": "Its type", onchange }, composites.map(option));
  }

  editor.focus.form = async ({ onlyIfIncomplete } = {}) => {
    const { node } = editor;
    // A form that is in sight takes the keyboard at once, or the next keys would go astray.
    const loading = load(node.file, node.address, editor.choice);
    if (loading || !fields.offsetParent) {
      const drawn = new Promise((resolve) => store.open(pane.key, resolve));
      await busyWith(Promise.all([loading, drawn]));
    }
    const wanting = fields.querySelector(".wanting textarea, .group:has(> .notes .error) textarea");
    const input = wanting ?? (onlyIfIncomplete ? null : fields.querySelector("textarea"));
    input?.focus();
  };

  function draw() {
    const { node } = editor;
    if (isTypedIn(editor, fields)) return;
    body.hidden = !node || node.isEmpty;
    hint.hidden = !body.hidden;
    if (body.hidden) return;
    load(node.file, node.address, editor.choice);
    values.draw();
  }

  return { element, draw };
}

function valueWatcher(editor) {
  const { store } = editor;
  const watched = new Map();
  let timer = 0;

  async function refresh(element, read) {
    const { tick, agent } = store;
    const given = { ...read(), path: editor.runPath, agent: agent?.name, tick };
    const question = JSON.stringify(given);
    if (element.question === question) return;
    element.question = question;
    const { value, reads } = given.text && store.pattern ? await ask("value", given) : {};
    if (element.question !== question) return;
    element.classList.remove("stale");
    element.title =
      value === undefined ? "" : `For ${agent.name} at ${store.clock(tick)}\n${reads.join("\n")}`;
    put(
      element,
      value !== undefined && [html("b", { "data-value": value }, value), reads.join(" · ")],
    );
  }

  function soon() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const [element, read] of watched) {
        if (element.isConnected) refresh(element, read);
        else watched.delete(element);
      }
    }, REST_MILLISECONDS);
  }

  // While the run plays, the values fade and wait.
  const moved = whenChanged(() => {
    for (const element of watched.keys()) {
      element.classList.add("stale");
      element.question = null;
    }
    soon();
  });
  return {
    watch(element, read) {
      watched.set(element, read);
      soon();
    },
    draw: () => moved(store.tick, store.agent),
  };
}
