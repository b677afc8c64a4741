// Makes elements. Text only ever goes in as text nodes, so nothing a user wrote becomes markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  put(element, children);
  return element;
}

/** Replaces an element's children, leaving out those that are null, false or empty. */
export function put(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  element.replaceChildren(fragment);
}

export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/** Wraps `draw` so that it runs only when one of its arguments differs from last time.
 * Each call gives what it gave when it last ran. */
export function whenChanged(draw) {
  let [last, result] = [null, undefined];
  return (...values) => {
    if (last && values.every((value, index) => value === last[index])) return result;
    last = values;
    return (result = draw(...values));
  };
}

/** Like `whenChanged`, for plain data that is made afresh each time. */
export function whenDifferent(draw) {
  const parsed = whenChanged((text) => draw(...JSON.parse(text)));
  return (...values) => parsed(JSON.stringify(values));
}

/** Like `put` for elements, but leaves those that stay where they are, which spares a layout. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

export const STOP = { "data-stop": "", tabindex: -1 };

/** Lets Up and Down move the focus among an element's `STOP`s, and Enter follow one. */
export function stepThrough(element) {
  element.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && target.matches("[data-stop]:not(button)")) target.click();
    const direction = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!direction || target.matches("select")) return;
    const stops = [...element.querySelectorAll("[data-stop]")];
    const current = stops.indexOf(target.closest("[data-stop]"));
    const { top } = element.getBoundingClientRect();
    const isInView = (stop) => stop.getBoundingClientRect().top >= top;
    const next = current < 0 ? direction > 0 && stops.find(isInView) : stops[current + direction];
    // Past the last of them, the keys scroll as usual.
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

/** An element's size, kept to hand: to ask for it while drawing would force a layout. */
export function sizeOf(element, onResize) {
  let known = null;
  const measure = () => (known = [element.clientWidth, element.clientHeight]);
  new ResizeObserver(() => element.clientWidth && measure() && onResize()).observe(element);
  return {
    get width() {
      return (known ?? measure())[0];
    },
    get height() {
      return (known ?? measure())[1];
    },
  };
}

/** Calls `move` with each pointer event of the drag that `event` begins, and then `end`. */
export function drag(move, end = () => {}) {
  const stop = new AbortController();
  const finish = () => {
    stop.abort();
    end();
  };
  addEventListener("pointermove", move, stop);
  addEventListener("pointerup", finish, stop);
  addEventListener("pointercancel", finish, stop);
}

/** Clears a canvas, fits it to its box, and gives a pen that draws in CSS pixels. */
export function penFor(canvas, size) {
  const ratio = devicePixelRatio;
  const width = Math.round(size.width * ratio);
  const height = Math.round(size.height * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, size.width, size.height);
  return pen;
}

export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
