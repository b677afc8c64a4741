// Pan and zoom, for the tree and the world. A point p of the picture is shown at p * scale + (x, y).

import { clamp, drag, sizeOf } from "./dom.js";

const DRAG_THRESHOLD = 4;
const ZOOM_PER_PIXEL = 0.002;
const PIXELS_PER_LINE = 30;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  limits = [0.1, 3];
  /** True once the user has moved it. */
  isTouched = false;

  /** With `wheelPans`, the wheel scrolls, and zooms only with Ctrl or a pinch. */
  constructor(element, onMove, { wheelPans = false } = {}) {
    this.element = element;
    this.onMove = onMove;
    this.size = sizeOf(element, onMove);
    element.addEventListener("pointerdown", (event) => this.#drag(event));
    element.addEventListener("wheel", (event) => this.#wheel(event, wheelPans), { passive: false });
  }

  get width() {
    return this.size.width;
  }

  get height() {
    return this.size.height;
  }

  centre(x, y, scale = this.scale) {
    Object.assign(this, { scale, x: this.width / 2 - x * scale, y: this.height / 2 - y * scale });
  }

  /** Moves no further than it must to show a box. Where it can't, the box's start wins. */
  reveal({ x, y, width, height }, margin) {
    const shift = (start, size, offset, room) => {
      const low = margin - start * this.scale;
      return Math.max(low, Math.min(offset, room - margin - (start + size) * this.scale));
    };
    this.x = shift(x, width, this.x, this.width);
    this.y = shift(y, height, this.y, this.height);
  }

  zoom(factor, atX = this.width / 2, atY = this.height / 2) {
    const scale = clamp(this.scale * factor, ...this.limits);
    const grown = scale / this.scale;
    this.#moved({ scale, x: atX - (atX - this.x) * grown, y: atY - (atY - this.y) * grown });
  }

  pan(right, down) {
    this.#moved({ x: this.x + right, y: this.y + down });
  }

  #moved(changes) {
    Object.assign(this, changes, { isTouched: true });
    this.onMove();
  }

  #drag(start) {
    if (start.button === 2) return;
    const { x, y } = this;
    this.wasDragged = false;
    drag((event) => {
      const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      this.wasDragged ||= Math.hypot(right, down) > DRAG_THRESHOLD;
      if (this.wasDragged) this.#moved({ x: x + right, y: y + down });
    });
  }

  #wheel(event, wheelPans) {
    event.preventDefault();
    const unit = event.deltaMode ? PIXELS_PER_LINE : 1;
    const [right, down] = [event.deltaX * unit, event.deltaY * unit];
    if (wheelPans && !event.ctrlKey && !event.metaKey) {
      this.pan(-right, -down);
      return;
    }
    const box = this.element.getBoundingClientRect();
    this.zoom(Math.exp(-down * ZOOM_PER_PIXEL), event.clientX - box.left, event.clientY - box.top);
  }
}
