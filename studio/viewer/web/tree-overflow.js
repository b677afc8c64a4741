// Says how many nodes lie above and below what the tree's pane shows, and pages to them.

import { html } from "./dom.js";

const PAGE = 0.7;

export function overflowHints(camera) {
  const hints = [-1, 1].map((direction) => {
    const onclick = () => camera.pan(0, -direction * PAGE * camera.height);
    return html("button", { class: `chip beyond ${direction < 0 ? "above" : "below"}`, onclick });
  });

  function draw(layout) {
    const boxes = [...layout.boxes.values()];
    const onScreen = (y) => y * camera.scale + camera.y;
    const counts = [
      boxes.filter((box) => onScreen(box.top) < 0).length,
      boxes.filter((box) => onScreen(box.top + box.height) > camera.height).length,
    ];
    hints.forEach((hint, index) => {
      const text = `${"↑↓"[index]} ${counts[index]} more`;
      hint.hidden = !counts[index];
      if (hint.textContent !== text) hint.textContent = text;
    });
  }

  return { elements: hints, draw };
}
