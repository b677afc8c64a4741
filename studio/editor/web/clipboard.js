// @ts-check
// Nodes go to and from the clipboard as YAML, so a code editor can be at the other end.

import { ask, busyWith } from "./editor.js";

/** Gives whether the nodes at that place are on the clipboard. */
export async function copy(editor, { file, base, address, others }) {
  const reply = ask("copy", { file, base, addresses: [address, ...others] });
  // Safari lets the clipboard be written only at the moment of the key press.
  const text = reply.then(({ text, refused }) =>
    refused ? Promise.reject(new Error(refused)) : new Blob([text], { type: "text/plain" }),
  );
  try {
    await busyWith(navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]));
  } catch {
    editor.say(`Not copied, as ${(await reply).refused ?? "the browser did not allow it"}.`);
    return false;
  }
  editor.say(`Copied ${others.length ? `${others.length + 1} nodes` : "the node"} as YAML.`);
  return true;
}

/** After the selected node; inside it if it is a root, or a composite with nothing in it yet. */
export function paste(editor, text) {
  return editor.change("paste", () => {
    const node = editor.selected.at(-1) ?? editor.picture.nodes[0];
    const isInside = node.isComposite && !node.children.length;
    const where = isInside || !(node.parent || node.background) ? "inside" : "after";
    return { ...node.place, where, text };
  });
}
