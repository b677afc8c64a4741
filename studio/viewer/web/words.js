// Times, numbers and text that must fit.

import { FONT } from "./theme.js";

const ruler = document.createElement("canvas").getContext("2d");

export function clock(seconds, decimals = 1) {
  const scale = 10 ** decimals;
  const units = Math.floor(seconds * scale + 1e-6);
  const rest = ((units % (60 * scale)) / scale).toFixed(decimals);
  return `${Math.floor(units / (60 * scale))}:${rest.padStart(decimals ? decimals + 3 : 2, "0")}`;
}

export function number(value) {
  return typeof value === "number"
    ? value.toLocaleString("en-GB", { maximumFractionDigits: 2 })
    : value;
}

export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** `size` is the start of a CSS font, such as "600 12px". */
export function widthOf(text, size) {
  ruler.font = `${size} ${FONT}`;
  return ruler.measureText(text).width;
}

/** Breaks text into lines between its words, and inside only those that are too long for one. */
export function wrapped(text, size, width) {
  const lines = [""];
  for (const word of text.split(/(?<= )/)) {
    for (const part of widthOf(word, size) > width ? word : [word]) {
      if (lines.at(-1) && widthOf(lines.at(-1) + part.trimEnd(), size) > width) lines.push("");
      lines[lines.length - 1] += part;
    }
  }
  return lines.map((line) => line.trimEnd());
}

export function shortened(text, size, width) {
  if (widthOf(text, size) <= width) return text;
  const letters = [...text];
  letters.length = Math.ceil((letters.length * width) / widthOf(text, size));
  while (letters.length && widthOf(`${letters.join("")}…`, size) > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}
