"""`pardner play`, with each test taking the place of the loop that runs the window's frames."""

import time

import pytest

from pardner import load
from pardner.engine.trace import Trace
from pardner.games.kit.window import Window, display, playing
from pardner.learners import Profiles

# isort: split
import pygame

TREE = """
game: towers
variables: {rounds: 0}
learners: {places: {locate_by: []}}
tree:
  selector:
    - name: later
      if: time >= 3
      sequence:
        - set: {rounds: rounds + 1}
        - {propose: build_wall, at: [6, 1]}
        - pick_location: places
        - {name: "<b>build", perform: }
    - {name: meanwhile, wait: 0.5}
"""
LEVEL = """
game: towers
gold: 900
arrivals: {first: 0, every: 0.5}
companions: [{name: Ann}, {name: Ben}]
map: |
  H.......,E
  T..P....,E
  Q.......,E
"""
FLAGS = ("--level", "level.yaml", "--trace", "t", "--json")


class Seat:
    def __init__(self, window):
        self.window = window
        window.frame(0)

    def until(self, happened):
        deadline = time.monotonic() + 30
        while not happened():
            assert time.monotonic() < deadline, "it never happened"
            self.window.frame(0.1)

    def run_to(self, tick):
        self.until(lambda: self.window.match.ticks >= tick)

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))
        # The second frame is laid out for what the first has changed.
        self.window.frame(0)
        self.window.frame(0)

    def press(self, key):
        self.post(pygame.KEYDOWN, key=key)

    def click(self, name):
        [*_, control] = (each for each in self.window.ui.controls if each.name == name)
        self.post(pygame.MOUSEBUTTONDOWN, pos=control.area.center, button=pygame.BUTTON_LEFT)

    @property
    def rows(self):
        names = (each.name for each in self.window.ui.controls)
        return [name.rpartition("/")[2] for name in names if name.startswith("tree/")]

    @property
    def texts(self):
        """All the text in one frame."""
        ui, drawn = self.window.ui, []
        ui.text = lambda text, *rest, **keys: drawn.append(text) or 0
        self.window.frame(0)
        del ui.text
        return " ".join(drawn)


@pytest.fixture
def play(pardner, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pal.yaml", TREE)
    write("level.yaml", LEVEL)

    def play(sit, *flags):
        def frames(new_match, overlays, to_menu):
            with display.opened("test"):
                surface = pygame.display.set_mode((720, 420), pygame.RESIZABLE)
                window = Window(surface, new_match, overlays, to_menu)
                sit(Seat(window))
                return window.match

        monkeypatch.setattr(playing, "play", frames)
        played = pardner("play", "pal.yaml", *FLAGS, *flags)
        assert played.code == 0, played.err
        return played.json

    return play


def test_tab_shows_each_companion_s_tree_opened_where_it_is_running(play):
    def sit(seat):
        seat.run_to(10)
        assert seat.rows == []
        seat.press(pygame.K_TAB)
        assert seat.rows == ["later", "meanwhile"]
        assert "'if: time >= 3' is false" in seat.texts and "rounds = 0" in seat.texts
        seat.click("tree/later")
        assert len(seat.rows) == 6
        seat.click("tree/later")
        seat.run_to(31)
        assert len(seat.rows) == 6
        assert "<b>build" in seat.texts and "build_wall at (6, 1)" in seat.texts
        seat.press(pygame.K_TAB)
        assert seat.rows
        seat.press(pygame.K_TAB)
        assert seat.rows == [] and seat.window.hud.map_area.left == 0

    play(sit)


def test_a_breakpoint_pauses_as_its_node_starts_and_not_while_it_is_only_tried(play):
    def sit(seat):
        window = seat.window
        seat.until(lambda: window.pace.paused)
        assert window.match.ticks == 31 and "Ann has started 'later'" in seat.texts
        seat.press(pygame.K_PERIOD)
        assert window.match.ticks == 32
        seat.click("break at tree/later")
        seat.press(pygame.K_p)
        seat.run_to(60)
        assert not window.pace.paused

    play(sit, "--break", "Later", "--companions", 1)


def test_a_breakpoint_at_a_line_stays_with_its_node_when_lines_move(play, write):
    line = 1 + next(at for at, text in enumerate(TREE.lstrip().splitlines()) if "later" in text)

    def sit(seat):
        seat.run_to(2)
        write("pal.yaml", "#\n#\n#\n" + TREE)
        seat.window.match.party.reload(load("pal.yaml"))
        seat.until(lambda: seat.window.pace.paused)
        assert "Ann has started 'later'" in seat.texts

    play(sit, "--break", f"pal.yaml:{line}", "--companions", 1)


def test_a_breakpoint_can_be_set_with_the_mouse(play):
    def sit(seat):
        seat.run_to(8)
        seat.press(pygame.K_F3)
        seat.click("break at tree/meanwhile")
        seat.until(lambda: seat.window.pace.paused)
        assert seat.window.match.ticks < 20

    play(sit)


def test_an_unknown_breakpoint_is_refused(play, pardner):
    played = pardner("play", "pal.yaml", *FLAGS, "--ticks", 1, "--break", "latr")
    assert played.code == 2 and "did you mean 'later'?" in played.err


def test_saves_reload_in_the_window_and_the_run_replays_without_them(
    play, write, pardner, tmp_path
):
    def sit(seat):
        party = seat.window.match.party
        seat.run_to(35)
        write("pal.yaml", TREE.replace("build_wall", "build_wal"))
        seat.until(lambda: "unknown action 'build_wal'" in seat.texts)
        seat.run_to(party.ticks + 5)
        write("pal.yaml", TREE.replace("build_wall", "build_trench"))
        seat.until(lambda: party.companions[0].action == "build_trench")
        assert "Not reloaded" not in seat.texts
        assert party.companions[0].variables["rounds"] > 1

    result = play(sit)
    (tmp_path / "pal.yaml").unlink()
    assert pardner("replay", "t", "--json").json["digest"] == result["digest"]


def test_a_rewind_repeats_the_match_whatever_was_saved_and_unlearns_the_rest(play, write, pardner):
    def order(seat, x):
        seat.window.send({"kind": "order", "action": "build_trench", "x": x, "y": 2})

    def sit(seat):
        window = seat.window
        order(seat, 3)
        seat.run_to(35)
        ticks, digest = window.match.ticks, window.match.result()["digest"]
        order(seat, 4)
        write("pal.yaml", TREE.replace("time >= 3", "time >= 1"))
        write("level.yaml", "broken")
        seat.until(lambda: "Reloaded pal.yaml" in seat.texts)
        seat.until(lambda: window.match.party.history.counts().get("build_trench") == 2)
        window.rewind(ticks)
        assert window.match.result()["digest"] == digest
        seat.run_to(ticks + 2)

    result = play(sit, "--profile", "Mum")
    assert Profiles().load("Mum").history("towers").counts().get("build_trench") == 1
    with Trace("t") as trace:
        assert [note["agent"] for note in trace.notes() if note["kind"] == "reload"] == [
            "Ann",
            "Ben",
        ]
    assert pardner("replay", "t", "--json").json["digest"] == result["digest"]


def test_f5_saves_and_f9_comes_back_with_the_tree_as_it_is_now(play, write, pardner):
    def sit(seat):
        seat.press(pygame.K_F9)
        assert "nothing has been saved yet" in seat.texts
        seat.run_to(35)
        seat.press(pygame.K_F5)
        saved = seat.window.match.result()
        seat.run_to(50)
        write("pal.yaml", "broken")
        seat.press(pygame.K_F9)
        assert "the tree has errors" in seat.texts and seat.window.match.ticks >= 50
        write("pal.yaml", TREE)
        seat.press(pygame.K_p)
        seat.press(pygame.K_F9)
        assert seat.window.match.result() == saved
        assert "Loaded." in seat.texts
        seat.press(pygame.K_p)
        seat.run_to(45)

    result = play(sit)
    assert pardner("replay", "t", "--json").json["digest"] == result["digest"]


def test_a_rewind_starts_from_a_snapshot_and_leaves_a_whole_trace(play, pardner, monkeypatch):
    monkeypatch.setattr("pardner.games.kit.window.rewinding.SNAPSHOT_TICKS", 100)

    def sit(seat):
        window, match, steps = seat.window, seat.window.match, []
        window.send({"kind": "order", "action": "build_trench", "x": 3, "y": 2})
        while match.ticks < 215:
            window.step()
            if match.ticks == 110:
                digest = match.result()["digest"]
        step = match.step
        monkeypatch.setattr(match, "step", lambda inputs: steps.append(step(inputs)))
        window.rewind(110)
        assert (match.result()["digest"], len(steps)) == (digest, 10)
        window.send({"kind": "order", "action": "build_trench", "x": 4, "y": 2})
        seat.run_to(130)

    result = play(sit)
    assert pardner("replay", "t", "--json").json["digest"] == result["digest"]
    assert "Ann" in pardner("why", "t", "--tick", 50).out


def test_a_restart_that_a_flag_no_longer_fits_waits_in_the_window(play, write):
    def sit(seat):
        write("pal.yaml", TREE.replace("rounds", "turns"))
        seat.press(pygame.K_F2)
        assert "can't set rounds" in seat.texts
        write("pal.yaml", TREE)
        seat.press(pygame.K_F2)
        seat.run_to(3)

    play(sit, "--set", "rounds=4")


def test_a_click_on_the_heat_map_says_why_that_tile_lost(play, write):
    tree = """
        game: towers
        variables: {spot: {type: place}}
        tree:
          sequence:
            - {name: old idea, enabled: false, sequence: [wait: 1]}
            - name: far east
              find: spot
              among: around(place(4, 1), 2)
              where: it.y < 2
              score: 2 * it.x - it.y
            - wait: 60
    """
    write("pal.yaml", tree)

    def sit(seat):
        def click(*tile):
            pixel = seat.window.view.camera.to_pixel(*tile)
            seat.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
            return seat.texts

        seat.run_to(30)
        seat.press(pygame.K_p)
        seat.press(pygame.K_TAB)
        assert "off old idea" in seat.texts
        assert "(4, 2): 'it.y < 2' removed it." in click(4, 2)
        assert "(3, 1): It scored about 5, to 11" in click(3, 1)
        assert "(8, 0): It was not among the candidates." in click(8, 0)
        assert not seat.window.pending

    play(sit)
