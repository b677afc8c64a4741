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
    if (!node || lineage(node).includes(moving)) return null;
    const depth = (y - box.top) / box.height;
    const isRoot = !node.parent && !node.background;
    if (node.isComposite && (isRoot || Math.abs(depth - 0.5) < 0.5 - RIM))
      return { ...best, where: "inside" };
    return isRoot ? null : { ...best, where: depth < 0.5 ? "before" : "after" };
  }

  function begin(start) {
    const node = nodeOf(start.target.closest(".node"));
    if (!node || start.button || start.target.closest(".handle")) return;
    // Otherwise the view would be dragged.
    start.stopPropagation();
    editor.select(node);
    editor.focus.tree();
    if (node.isEmpty) return;
    const { picture } = editor;
    const [ghost, mark] = [
      html("div", { class: "ghost" }, node.name),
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
      [pointer, target] = [event, targetAt(event, node)];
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
      if (!way) return;
      stage.dispatchEvent(new WheelEvent("wheel", { deltaY: way * PAN_STEP }));
      follow(pointer);
    }, PAN_MILLISECONDS);

    function end(isDropped) {
      stop.abort();
      clearInterval(panning);
      ghost.remove();
      mark.remove();
      const { where, node: other } = (isDropped && target) || {};
      const given = where && { file: node.file, address: node.address, to: other.address, where };
      if (given) editor.change("move", () => (editor.picture === picture ? given : null));
      target = null;
    }

    addEventListener("keydown", (event) => event.key === "Escape" && end(false), stop);
    drag(follow, () => end(true));
  }

  holder.addEventListener("pointerdown", begin, { capture: true });
}
