// @ts-check

/** Where a caret belongs once its text has been changed around it, above and below perhaps:
 * the place whose surroundings agree best with those that it had. */
export function caretIn(text, old, caret) {
  const column = caret - (old.slice(0, caret).lastIndexOf("\n") + 1);
  const inLines = [...text.matchAll(/^.*$/gm)].map((m) => m.index + Math.min(column, m[0].length));
  let [best, most] = [0, -1];
  for (const at of [caret, caret + text.length - old.length, ...inLines]) {
    if (at < 0 || at > text.length) continue;
    let [before, after] = [0, 0];
    while (before < at && text[at - before - 1] === old[caret - before - 1]) before++;
    while (at + after < text.length && text[at + after] === old[caret + after]) after++;
    // What stands on both sides says more than a long stretch on one.
    const agreement = Math.sqrt(before + 1) * Math.sqrt(after + 1);
    if (agreement > most) [best, most] = [at, agreement];
  }
  return best;
}
