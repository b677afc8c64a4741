// Draws a scene with the game's own art, or with plain shapes where there is none.

import { FONT, colour, hueOf } from "./theme.js";

// A game whose places are pixels would otherwise have sprites a pixel wide.
const SMALLEST_SPRITE = 16;
const NEAR = [0, -1, 1];

export async function loadArt(art) {
  const load = async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return createImageBitmap(image);
  };
  const ground = art.ground && { ...art.ground, image: await load(art.ground.picture) };
  if (ground) ground.rows = ground.rows.map((row) => [...row]);
  return { ...art, ground, image: await load(art.sheet) };
}

/** A tile's art may depend on its neighbours, so they must match too. */
function isSameAround(rows, others, x, y) {
  return NEAR.every((down) =>
    NEAR.every((right) => rows[y + down]?.[x + right] === others[y + down]?.[x + right]),
  );
}

export class Painter {
  /** `art` is null, or what `loadArt` gives. */
  constructor(pen, camera, art) {
    Object.assign(this, { pen, camera, art, size: camera.scale });
  }

  /** Where a place is on the canvas. */
  at(x, y = 0) {
    return [x * this.camera.scale + this.camera.x, y * this.camera.scale + this.camera.y];
  }

  box(low, high) {
    const [left, top] = this.at(low[0] - 0.5, (low[1] ?? 0) - 0.5);
    const [right, bottom] = this.at(high[0] - 0.5, (high[1] ?? 1) - 0.5);
    return [left, top, right - left, bottom - top];
  }

  /** Traces a path, then fills or strokes it. */
  shape(trace, { fill, stroke, width = 1.5, dash = [], alpha = 1 }) {
    const { pen } = this;
    pen.save();
    pen.beginPath();
    trace(pen);
    Object.assign(pen, {
      globalAlpha: alpha,
      fillStyle: fill,
      strokeStyle: stroke,
      lineWidth: width,
    });
    pen.setLineDash(dash);
    if (fill) pen.fill();
    if (stroke) pen.stroke();
    pen.restore();
  }

  rect(box, style, rounding = 0) {
    this.shape((pen) => pen.roundRect(...box, rounding), style);
  }

  circle(centre, radius, style) {
    this.shape((pen) => pen.arc(...centre, radius, 0, 2 * Math.PI), style);
  }

  /** A square around a place, with a dark edge so that it shows on any ground. */
  frame(place, half, stroke, rounding = 0) {
    const [x, y] = this.at(...place);
    const box = [x - half, y - half, 2 * half, 2 * half];
    this.rect(box, { stroke: colour("night"), width: 4 }, rounding);
    this.rect(box, { stroke, width: 2 }, rounding);
  }

  /** Through each of the points. */
  path(points, style) {
    this.shape((pen) => points.forEach((point) => pen.lineTo(...point)), style);
  }

  /** A name on a dark plate whose lower edge is at `y`, kept inside the canvas. */
  plate(text, x, y, ink) {
    const { pen } = this;
    pen.font = `600 10px ${FONT}`;
    const width = pen.measureText(text).width + 8;
    const left = Math.max(0, Math.min(this.camera.width - width, x - width / 2));
    const top = Math.max(0, y - 14);
    if (x < 0 || x > this.camera.width) return;
    this.rect([left, top, width, 14], { fill: colour("night"), alpha: 0.85 }, 4);
    pen.fillStyle = ink;
    pen.fillText(text, left + 4, top + 10.5);
  }

  /** Lays the picture of the whole ground, and over it each tile that differs at this tick. */
  tiles({ tiles, legend }) {
    const { pen, camera } = this;
    const ground = tiles.length > 0 && this.art?.ground;
    if (ground) {
      const { image, tileSize } = ground;
      pen.drawImage(image, ...this.box([0, 0], [image.width / tileSize, image.height / tileSize]));
    }
    const rows = tiles.map((row) => [...row]);
    const first = (offset) => Math.max(0, Math.floor(-offset / camera.scale));
    // Edges on whole device pixels leave no seams.
    const edge = (value, offset) =>
      Math.round(((value - 0.5) * camera.scale + offset) * devicePixelRatio) / devicePixelRatio;
    for (let y = first(camera.y); y < tiles.length && edge(y, camera.y) < camera.height; y++) {
      const letters = rows[y];
      for (let x = first(camera.x); x < letters.length && edge(x, camera.x) < camera.width; x++) {
        if (ground && isSameAround(rows, ground.rows, x, y)) continue;
        const [left, top] = [edge(x, camera.x), edge(y, camera.y)];
        const box = [left, top, edge(x + 1, camera.x) - left, edge(y + 1, camera.y) - top];
        this.#tile(legend[letters[x]] ?? letters[x], box, (x + y) % 2);
      }
    }
  }

  #tile(kind, box, isOdd) {
    const picture = this.art?.pictures[`${kind}/tile`];
    if (picture) {
      const { x, y, width, height } = picture;
      this.pen.drawImage(this.art.image, x + 1, y + 1, width - 2, height - 2, ...box);
    } else {
      this.pen.fillStyle = `hsl(${hueOf(kind)} 22% ${isOdd ? 22 : 24}%)`;
      this.pen.fillRect(...box);
    }
  }

  markers({ markers }) {
    for (const [kind, x, y, radius] of markers) {
      const style = { stroke: `hsl(${hueOf(kind)} 80% 85%)`, alpha: 0.55, width: 1 };
      if (radius) this.circle(this.at(x, y), Math.abs(radius) * this.size, style);
      else this.rect(this.box([x + 0.1, y + 0.1], [x + 0.9, y + 0.9]), style, 3);
    }
  }

  effects({ effects }) {
    for (const [, x, y, toX, toY] of effects) {
      if (toX !== null)
        this.path([this.at(x, y), this.at(toX, toY)], { stroke: "#fff3c4", alpha: 0.8 });
    }
  }

  /** `companionOf` gives the companion that a sprite is, if it is one. */
  sprites({ sprites, tiles }, companionOf) {
    if (!tiles.length) this.size = Math.max(this.size, SMALLEST_SPRITE);
    const layer = (sprite) => (this.art?.flat.includes(sprite.kind) ? 0 : 1);
    for (const sprite of sprites.toSorted(
      (one, other) => layer(one) - layer(other) || one.y - other.y,
    )) {
      this.#sprite(sprite, companionOf(sprite));
      if (sprite.health !== null && sprite.health < 1) this.#health(sprite);
    }
  }

  #sprite({ kind, state, angle, ...place }, companion) {
    const { pen, art, size } = this;
    const [x, y] = this.at(place.x, place.y);
    const steps = art?.angles[kind] ?? 1;
    const step = ((Math.floor((angle / (2 * Math.PI)) * steps + 0.5) % steps) + steps) % steps;
    const picture = art?.pictures[`${kind}/${state}/${companion?.index ?? ""}/${step}`];
    if (!picture) {
      const fill =
        companion?.colour ?? (kind === "player" ? colour("player") : `hsl(${hueOf(kind)} 60% 62%)`);
      return this.circle([x, y], size * 0.38, { fill, stroke: colour("night") });
    }
    const scale = size / art.tileSize;
    const { left, top, width, height } = picture;
    pen.save();
    pen.translate(x, y);
    pen.scale(art.flips.includes(kind) && Math.cos(angle) < 0 ? -scale : scale, scale);
    pen.drawImage(art.image, picture.x, picture.y, width, height, left, top, width, height);
    pen.restore();
  }

  #health(sprite) {
    const [x, y] = this.at(sprite.x, sprite.y);
    const [width, top] = [this.size * 0.7, y + this.size * 0.42];
    this.pen.fillStyle = colour("night");
    this.pen.fillRect(x - width / 2, top, width, 2);
    this.pen.fillStyle = colour(sprite.health > 0.3 ? "success" : "failure");
    this.pen.fillRect(x - width / 2, top, width * Math.max(0, sprite.health), 2);
  }
}
