// Moves a node by dragging it: before or after another, or into a composite.

import { lineage } from "viewer/data.js";
import { drag, html } from "viewer/dom.js";

const THRESHOLD = 6;
const [EDGE, PAN_STEP, PAN_MILLISECONDS] = [22, 14, 30];
// The share of a composite's height, at its top and at its bottom, that means "beside it".
const RIM = 0.27;

export function allowDragging(holder, editor) {
  const nodeOf = (element) => editor.picture.byPath.get(element?.dataset.path);

  function targetAt({ clientX: x, clientY: y }, moving) {
    const frame = holder.getBoundingClientRect();
    if (x < frame.left || x > frame.right || y < frame.top || y > frame.bottom) return null;
    let best = null;
    for (const element of holder.querySelectorAll(".node")) {
      const box = element.querySelector(".body").getBoundingClientRect();
      const across = Math.max(box.left - x, 0, x - box.right);
      const distance = across / 3 + Math.max(box.top - y, 0, y - box.bottom);
      if (!best || distance < best.distance) best = { node: nodeOf(element), box, distance };
    }
    const { node, box } = best;
    if (!node || lineage(node).some((each) => moving.includes(each))) return null;
    const depth = (y - box.top) / box.height;
    const isRoot = !node.parent && !node.background;
    if (node.isComposite && (isRoot || Math.abs(depth - 0.5) < 0.5 - RIM))
      return { ...best, where: "inside" };
    return isRoot ? null : { ...best, where: depth < 0.5 ? "before" : "after" };
  }

  const isAdding = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

  /** From the selected node to this one, if they are siblings. */
  function upTo(node) {
    const siblings = node.parent?.children ?? [];
    const [from, to] = [siblings.indexOf(editor.node), siblings.indexOf(node)];
    return from < 0 ? [node] : siblings.slice(Math.min(from, to), Math.max(from, to) + 1);
  }

  function begin(start) {
    const node = nodeOf(start.target.closest(".node"));
    if (!node || start.button || start.target.closest(".handle")) return;
    // Otherwise the view would be dragged.
    start.stopPropagation();
    editor.focus.tree();
    if (isAdding(start)) return editor.toggle(...(start.shiftKey ? upTo(node) : [node]));
    if (!editor.selected.includes(node)) editor.select(node);
    if (node.isEmpty) return;
    const count = editor.selected.length;
    const [ghost, mark] = [
      html("div", { class: "ghost" }, count > 1 ? `${count} nodes` : node.name),
      html("div", { class: "drop" }),
    ];
    let [pointer, target] = [null, null];
    const stop = new AbortController();

    function follow(event) {
      if (stop.signal.aborted) return;
      if (
        !pointer &&
        Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < THRESHOLD
      )
        return;
      if (!pointer) document.body.append(mark, ghost);
      [pointer, target] = [event, targetAt(event, editor.selected)];
      ghost.style.translate = `${event.clientX + 14}px ${event.clientY + 12}px`;
      ghost.dataset.where = target ? `${target.where} ${target.node.name}` : "";
      mark.dataset.where = target?.where ?? "";
      const { left, top, width, height } = target?.box ?? {};
      mark.style.cssText = target
        ? `left:${left}px;top:${top}px;width:${width}px;height:${height}px`
        : "";
    }

    const panning = setInterval(() => {
      const stage = holder.querySelector(".stage");
      const { top, bottom } = stage.getBoundingClientRect();
      const way = pointer && (pointer.clientY > bottom - EDGE) - (pointer.clientY < top + EDGE);
      const all = stage.querySelector(".diagram > g").getBoundingClientRect();
      if (!way || (way > 0 ? all.bottom < bottom - EDGE : all.top > top + EDGE)) return;
      stage.dispatchEvent(new WheelEvent("wheel", { deltaY: way * PAN_STEP }));
      follow(pointer);
    }, PAN_MILLISECONDS);

    function end(isDropped) {
      stop.abort();
      clearInterval(panning);
      ghost.remove();
      mark.remove();
      // The tree may have been drawn again since the drag began.
      const drop = isDropped && target && editor.node && targetAt(pointer, editor.selected);
      if (drop)
        editor.change("move", { ...editor.place, to: drop.node.address, where: drop.where });
      target = null;
    }

    addEventListener("keydown", (event) => event.key === "Escape" && end(false), stop);
    drag(follow, () => end(true));
  }

  holder.addEventListener("pointerdown", begin, { capture: true });
  const isOwn = (event) => isAdding(event) && event.target.closest(".node");
  holder.addEventListener("click", (e) => isOwn(e) && e.stopPropagation(), { capture: true });
}
