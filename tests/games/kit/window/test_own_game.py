"""A game that the window knows nothing about: first bare, then with a screen of its own."""

import re
from pathlib import Path

import pygame
import pytest

from pardner import LoadError, load
from pardner.engine.contract import Effect, Game, Marker, Refusal, Scene, Sprite
from pardner.games import Level
from pardner.games.kit.playable import Playable
from pardner.games.kit.window import Art, Screen

SIDE = 100
PAINT = {"floor": (10, 120, 10), "fog": (5, 5, 40)}


class Facts:
    hunger: float = 0.0


class Dog:
    facts = Facts()

    def places(self, action, region):
        return []

    def start(self, intent):
        return Refusal("asleep")


class Field:
    outcome, score = None, 0

    def __init__(self, stage):
        self.x, self.heard, self.rows = 50, [], ["?" * SIDE] * SIDE
        self.name = stage.companions[0]
        stage.party.player = Facts()
        stage.party.join(self.name, Dog())

    def metrics(self):
        return {}

    def step(self, inputs):
        self.heard += inputs
        for given in inputs:
            self.x += given.get("dx", 0)
            if given["kind"] == "light":
                self.rows = [*self.rows[:48], "." * SIDE, *self.rows[49:]]

    def scene(self):
        sprites = [Sprite(1, "sheep", self.x, 50, 0.5), Sprite(2, "dog", 52, 53, label=self.name)]
        markers = [Marker("pen", 47, 53, radius=2, text="home"), Marker("goal", 46, 47)]
        effects = [Effect("bleat", 45, 53, text="baa"), Effect("shot", 44, 54, 45, 55)]
        legend = {".": "floor", "?": "fog"}
        return Scene(self.rows, legend, sprites, markers, effects, {"flock": 1, "sky": "clear"})


class Scrolling(Screen):
    art = Art()
    art.tile(*PAINT)(lambda pen, tile: pen.fill(PAINT[tile.kind]))
    tiles_down = 12
    focus = 1
    asking = False
    amount = 0.0

    @property
    def holds_time(self):
        return self.asking

    def inputs(self):
        return [{"kind": "walk", "dx": 1}] if pygame.K_d in self.window.held else []

    def draw_hud(self, ui, area):
        if self.asking:
            track = ui.dialog(400, 200).inflate(-100, -170)
            ui.slider(track, "amount", self.amount, lambda share: setattr(self, "amount", share))


@pytest.fixture
def field(open_window, tmp_path):
    def open_field(screen=None, world=Field, tree="wait: 1", kind=Level, **options):
        playable = Playable(world, level=kind, screen=screen and (lambda: screen))
        game = Game("field", Facts, ticks_per_second=30, playable=lambda: playable)
        (tmp_path / "dog.yaml").write_text(f"tree:\n  {tree}\n", encoding="utf-8")
        return open_window(load(tmp_path / "dog.yaml", game), **options)

    return open_field


def test_a_game_with_no_art_is_shown_in_plain_shapes(field):
    watcher = field()
    watcher.resize((1600, 1200))
    watcher.ticks(3)
    assert watcher.colour_at((50, 50)) != watcher.colour_at((20, 20))
    assert list(watcher.window.hud.plates.places) == ["Ada"]


def test_a_game_with_no_scene_still_runs(field):
    class Unseen(Field):
        def scene(self):
            return None

    watcher = field(world=Unseen)
    watcher.ticks(3)
    assert watcher.shows("Pause")


def test_any_speech_fits_on_the_map(field):
    watcher = field(Scrolling, tree='say: "\\0 é \\U0001F411 ' + "W" * 300 + ' and so on"')
    watcher.ticks(2)
    hud = watcher.window.hud
    assert watcher.match.party.companions[0].speech
    assert hud.map_area.contains(hud.plates.places["Ada"])


def test_the_camera_follows_and_stops_at_the_edge(field):
    person = field(Scrolling)
    camera = person.window.view.camera
    assert camera.to_tile(camera.area.center) == (50, 50)
    person.hold(pygame.K_d)
    person.ticks(60)
    person.release(pygame.K_d)
    person.ticks(45)
    assert camera.to_tile((camera.area.right - 1, camera.area.centery)) == (SIDE - 1, 50)


def test_tiles_that_change_are_repainted(field):
    person = field(Scrolling)
    assert person.colour_at((54, 48)) == pytest.approx(PAINT["fog"], abs=4)
    person.window.send({"kind": "light"})
    person.ticks(1)
    assert person.colour_at((54, 48)) == pytest.approx(PAINT["floor"], abs=4)


def test_a_question_holds_time_and_takes_a_slider(field):
    person = field(Scrolling)
    person.window.screen.asking = True
    start = person.match.ticks
    person.frame(0.1)
    person.click("amount")
    assert person.window.screen.amount == pytest.approx(0.5, abs=0.01)
    person.drag("amount", (60, 50))
    assert person.window.screen.amount == 1
    assert person.match.ticks == start


def test_rewinding_returns_to_an_earlier_state_again_and_again(field):
    person = field(Scrolling)
    person.hold(pygame.K_d)
    moments = []
    for _ in range(3):
        person.ticks(5)
        moments.append((person.match.ticks, person.match.world.x))
    for ticks, x in reversed(moments[:2]):
        person.window.rewind(ticks)
        assert (person.match.ticks, person.match.world.x) == (ticks, x)


def test_an_overlay_takes_events_gives_inputs_and_pauses(field):
    class Tool:
        queued, frames = (), 0

        def handle(self, window, event):
            self.queued = [{"kind": "poke"}] if event.type == pygame.KEYDOWN else self.queued
            return event.type == pygame.KEYDOWN

        def inputs(self, window):
            queued, self.queued = self.queued, ()
            return queued

        def draw_under(self, window):
            pass

        def pauses(self, window):
            return window.match.ticks == 5

        def draw(self, window):
            self.frames += 1

    tool = Tool()
    person = field(overlays=[tool])
    person.press(pygame.K_m)
    person.until(lambda: person.window.pace.paused)
    assert person.match.ticks == 5
    assert person.match.world.heard == [{"kind": "poke"}]
    assert tool.frames
    assert not person.window.speaker.muted


def test_the_screen_in_the_manual_works(field):
    page = (Path(__file__).parents[4] / "docs/reference/party.md").read_text(encoding="utf-8")
    names = {}
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1], names)
    person = field(names["Pasture"])
    person.window.speaker.open(person.window.screen.sounds)
    person.press(pygame.K_SPACE)
    person.ticks(1)
    person.window.speaker.close()
    assert person.match.world.heard == [{"kind": "whistle"}]


def test_with_quick_frames_tiles_are_at_most_a_frame_late(field):
    person = field(Scrolling)
    person.window.send({"kind": "light"})
    while not person.match.world.heard:
        person.frame(0.01)
    person.frame(0.01)
    assert person.colour_at((54, 48)) == pytest.approx(PAINT["floor"], abs=4)


class Centred(Level):
    @property
    def size(self):
        return (-30, -20), (30, 20)


def among(dog, *sprites):
    class Among(Field):
        def scene(self):
            return Scene(sprites=[*sprites, Sprite("dog", "dog", *dog, label=self.name)])

    return Among


@pytest.mark.parametrize("rows", [None, 12])
def test_negative_places_are_in_view_and_can_be_named(field, write, rows):
    screen = type("Following", (Screen,), {"tiles_down": rows, "focus": "dog"})
    level = str(write("west.yaml", "places: {den: [-20, -10]}"))
    watcher = field(screen, among((-20, -10)), "say: '{level.den}'", Centred, level=level)
    watcher.ticks(60)
    assert watcher.window.view.camera.area.collidepoint(watcher.pixel((-20, -10)))
    assert watcher.colour_at((-20, -10)) != watcher.colour_at((-20, -7))
    assert "-20" in watcher.match.party.companions[0].speech


def test_a_place_beyond_the_corners_is_refused(field, write):
    with pytest.raises(LoadError, match=r"which is from \[-30, -20\] up to \[30, 20\]"):
        field(kind=Centred, level=str(write("west.yaml", "places: {den: [-31, 0]}")))


@pytest.mark.parametrize("reach", [0, 9], ids=["alone", "in a crowd"])
def test_a_name_plate_hides_no_enemy(field, reach):
    class Near(Screen):
        art = Art()
        art.sprite("wolf")(lambda pen, look: pen.disc((250, 0, 0), 0, 0, 0.3))
        tiles_down, focus = 16, "dog"

    span = range(-reach, reach + 1)
    spots = [(20 + x, 9 + y) for x in span for y in span if (x, y) != (0, 1)]
    watcher = field(Near, among((20, 10), *(Sprite(str(at), "wolf", *at, 1) for at in spots)))
    watcher.ticks(60)
    window = watcher.window
    plate = window.ui.pixels(window.hud.plates.places["Ada"])
    beneath = [at for at in spots if plate.collidepoint(watcher.pixel(at))]
    assert bool(beneath) == bool(reach)
    for at in [*beneath, (20, 9)]:
        red, green, _ = watcher.colour_at(at)
        assert red > 200 > 60 > green
