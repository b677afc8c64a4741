// Gives the scene at a tick. Scenes come in compressed chunks that each begin with a whole one.

import { positionOf, unpacked } from "./data.js";

const CHUNKS_KEPT = 40;

export class Scenes {
  #chunks = new Map();
  #isUnpacking = false;

  constructor(series, onReady, last = null) {
    this.last = last;
    this.series = series;
    this.onReady = onReady;
  }

  /** Until a chunk has been unpacked, the last scene stands in, and `onReady` is called after. */
  at(tick) {
    const position = positionOf(this.series.ticks, tick);
    if (position < 0) return null;
    if (this.#chunks.has(position)) this.last = replay(this.#chunks.get(position), tick);
    const missing = [position, position + 1].find((each) => !this.#chunks.has(each));
    if (missing < this.series.values.length && !this.#isUnpacking) this.#unpack(missing);
    return this.last;
  }

  async #unpack(position) {
    this.#isUnpacking = true;
    const entries = await unpacked(this.series.values[position]);
    this.#isUnpacking = false;
    if (this.#chunks.size >= CHUNKS_KEPT) this.#chunks.delete(this.#chunks.keys().next().value);
    this.#chunks.set(position, entries);
    this.last = this.last ?? replay(entries, entries[0][0]);
    this.onReady();
  }
}

function replay(entries, tick) {
  const scene = { tick, tiles: [], legend: {}, markers: [], effects: [], stats: {} };
  const sprites = new Map();
  for (const [when, changes] of entries) {
    if (when > tick) break;
    if (changes.tiles) scene.tiles = [...changes.tiles];
    for (const [y, row] of changes.rows ?? []) scene.tiles[y] = row;
    for (const id of changes.gone ?? []) sprites.delete(id);
    for (const sprite of changes.sprites ?? []) sprites.set(sprite[0], sprite);
    for (const part of ["legend", "markers", "stats"]) scene[part] = changes[part] ?? scene[part];
    if (when === tick) scene.effects = changes.effects ?? [];
  }
  scene.sprites = [...sprites.values()].map(([id, kind, x, y, health, angle, state, label]) => {
    return { id, kind, x, y, health, angle, state, label };
  });
  return scene;
}
