// The game's world at this tick. A game with no scene gets a plain map of its bounds.

import { Camera } from "./camera.js";
import { marksAt, nearest } from "./data.js";
import { clamp, html, penFor, put, whenChanged, whenDifferent } from "./dom.js";
import { figure } from "./header.js";
import { iconButton, toggleButton } from "./icons.js";
import { shownQuery } from "./queries.js";
import { Scenes } from "./scenes.js";
import { colour } from "./theme.js";
import { verdictCard } from "./why-pane.js";
import { drawAsked, drawHeat, heatKey, placeNear } from "./world-heat.js";
import { Painter, loadArt } from "./world-painter.js";
import { diamond, drawPlan, drawRegions } from "./world-thoughts.js";

// A map whose tiles would be smaller than this is followed at a closer scale instead.
const [SMALLEST_TILE, FOLLOWING_TILE] = [15, 20];
// Sprites in the top row stand taller than their tiles.
const HEADROOM = 0.4;
// The least and the most that the view is wider than tall.
const SHAPES = [1.4, 2.2];
const PICKING_DISTANCE = 18;
const BLANK = { tiles: [], legend: {}, sprites: [], markers: [], effects: [], stats: {} };

export const pane = {
  key: "world",
  name: "World",
  panel: "world",
  order: 10,
  suits: (run) => run.scenes.ticks.length > 0 || run.marks.some((mark) => mark.place),
  make: worldView,
};

function worldView(store) {
  const canvas = html("canvas", { role: "img", "aria-label": "The world" });
  const key = heatKey(store);
  const stage = html("div", { class: "stage" }, canvas);
  const stats = html("footer", { class: "stats" });
  // While this fills the window, it hides the pane that would give the answer.
  const answer = html("div", { class: "answer" });
  const drawAnswer = whenChanged((query, at) =>
    put(answer, query && at && verdictCard(store, query, at)),
  );
  const camera = new Camera(stage, () => store.set());
  const companionOf = (sprite) => run.agents.find((agent) => agent.name === sprite.label);
  const shows = { heat: true, regions: true };
  let [run, scenes, art, scene, follows] = [null, null, null, BLANK, null];
  // The query on show, and the one whose map that has.
  let [query, mapped] = [null, null];

  // The last run's scene and art stand in until the new one's are ready, so nothing flickers.
  const load = whenChanged(async (next) => {
    [run, scenes] = [next, new Scenes(next.scenes, () => store.set(), scenes?.last)];
    const loaded = next.art && (await loadArt(next.art));
    if (run === next) art = loaded;
    store.set();
  });

  function frame(own) {
    const { left, top, width, height } = extent(scene, run.bounds);
    stage.style.aspectRatio = clamp(width / (height + 2 * HEADROOM), ...SHAPES);
    const whole = Math.min(camera.width / width, camera.height / (height + 2 * HEADROOM));
    camera.limits = [whole / 2, Math.max(whole * 8, 64)];
    const isLarge = scene.tiles.length > 0 && whole < SMALLEST_TILE;
    follow.ariaPressed = follows ?? isLarge;
    const focus = (follows ?? isLarge) && (own ?? scene.sprites.find(isPlayer));
    if (camera.isTouched && !follows) return;
    const middle = [left + width / 2 - 0.5, top + height / 2 - 0.5];
    if (!focus) return camera.centre(...middle, whole);
    const scale = camera.isTouched
      ? camera.scale
      : Math.max(FOLLOWING_TILE, whole * 1.5 * !isLarge);
    const slack = (size, room) => Math.max(0, (size - room / scale) / 2);
    const [right, down] = [slack(width, camera.width), slack(height, camera.height)];
    const x = clamp(focus.x, middle[0] - right, middle[0] + right);
    camera.centre(x, clamp(focus.y, middle[1] - down, middle[1] + down), scale);
  }

  function paint(own) {
    const painter = new Painter(penFor(canvas, camera.size), camera, art);
    const ground = painter.box(run.bounds.low, run.bounds.high);
    if (!scene.tiles.length) painter.rect(ground, { fill: colour("card"), stroke: colour("edge") });
    painter.tiles(scene);
    if (shows.regions) drawRegions(painter, run, store.tick, scene.sprites.find(isPlayer));
    if (mapped) drawHeat(painter, query, mapped);
    painter.markers(scene);
    painter.sprites(scene, companionOf);
    painter.effects(scene);
    if (store.agent) drawPlan(painter, store.lines(), store.agent, own, store.pointed);
    if (mapped && store.at) drawAsked(painter, store.at);
    for (const sprite of scene.sprites.filter((each) => each.label)) {
      const [x, y] = painter.at(sprite.x, sprite.y);
      painter.plate(
        sprite.label,
        x,
        y - painter.size * 0.7,
        companionOf(sprite)?.colour ?? colour("text"),
      );
    }
    for (const { kind, place } of store.found ?? [])
      if (kind === "demonstration" && place) diamond(painter, ...painter.at(...place), 4);
    for (const { kind, place, text } of marksAt(run, store.tick).reverse()) {
      if (kind !== "demonstration" || !place) continue;
      const [x, y] = painter.at(...place);
      diamond(painter, x, y, 7);
      painter.plate(text, x, y - 10, colour("player"));
    }
  }

  const drawStats = whenDifferent((values) => put(stats, Object.entries(values).map(figure)));

  function draw() {
    load(store.run);
    scene = scenes.at(store.tick) ?? BLANK;
    const own = scene.sprites.find((sprite) => companionOf(sprite) === store.agent);
    query = shows.heat ? shownQuery(store) : null;
    mapped = query && store.agent.queries[query.mapped];
    key.draw(run, mapped, mapped !== query);
    drawAnswer(element.closest(".enlarged") && query, store.at);
    frame(own);
    paint(own);
    drawStats(scene.stats);
    canvas.dataset.tick = scene.tick ?? "";
  }

  canvas.addEventListener("click", (event) => {
    if (camera.wasDragged) return;
    const inTiles = (pixels) => pixels / camera.scale;
    const point = [event.offsetX - camera.x, event.offsetY - camera.y].map(inTiles);
    const reach = inTiles(PICKING_DISTANCE);
    // On a heat map, every click asks about a tile.
    if (!mapped) {
      const distance = ({ x, y }) => Math.hypot(x - point[0], y - point[1]);
      const sprite = nearest(scene.sprites.filter(companionOf), distance, reach);
      return sprite && store.set({ agent: companionOf(sprite) });
    }
    const at = placeNear(mapped, point, reach);
    store.set({ at: String(at) === String(store.at) ? null : at, asked: query });
    store.open("why");
  });
  function setFollowing(isOn) {
    [follows, camera.isTouched] = [isOn, false];
    store.set();
  }
  const layer = (name, title) =>
    toggleButton(name, title, true, (isOn) => {
      shows[name] = isOn;
      store.set();
    });
  const follow = toggleButton("follow", "Follow the companion", false, setFollowing);
  const tools = [
    layer("heat", "Show the heat map of a query"),
    layer("regions", "Show the learned regions"),
    follow,
    iconButton("fit", "Show the whole map", () => setFollowing(false)),
  ];
  const element = html("div", { class: "view" }, stage, answer, key.element, stats);
  return { element, tools, draw };
}

function extent({ tiles }, { low, high }) {
  if (tiles[0]) return { left: 0, top: 0, width: [...tiles[0]].length, height: tiles.length };
  const [left, top = 0] = low;
  return { left, top, width: high[0] - left, height: (high[1] ?? 1) - top };
}

function isPlayer(sprite) {
  return sprite.id === "player" || sprite.kind === "player";
}
