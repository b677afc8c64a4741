import json
import math
import os
import textwrap
from dataclasses import dataclass, field
from typing import Literal

import pytest
from hypothesis import HealthCheck, settings

from pardner import Action, Event, Game, Job, LoadError, Party, Place, Refusal, load
from pardner.engine.trace import Trace
from pardner.studio.cli import main

pytest_plugins = ["dask_cluster", "random_trees", "twins"]

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PARDNER_HOME", str(tmp_path / "home"))


@pytest.fixture
def write(tmp_path):
    """Writes text (dedented) or bytes to a file in the test's folder, and gives its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    return write


@pytest.fixture
def tree(write):
    return lambda text, game=None, **options: load(write("tree.yaml", text), game, **options)


@pytest.fixture
def problems(tree):
    """The errors in a tree that must not load."""

    def problems(text, game=None):
        with pytest.raises(LoadError) as refusal:
            tree(text, game)
        return refusal.value.problems

    return problems


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def pardner(capsys):
    """Runs the command line in this process."""

    def pardner(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as leaving:
            main([str(argument) for argument in arguments])
        return Outcome(leaving.value.code or 0, *capsys.readouterr())

    return pardner


# A small game of the tests' own, in which every job takes two ticks.
GATE, WELL = Place(0, 0), Place(9, 9)


@dataclass
class Actor:
    place: Place | None = GATE
    health: float = 1.0


@dataclass
class Foe:
    place: Place | None
    kind: Literal["rat", "bat"] = "rat"
    health: float = 1.0


@dataclass
class FarmFacts:
    me: Actor = field(default_factory=Actor)
    gold: int = 100
    raining: bool = False
    season: Literal["spring", "winter"] = "spring"
    foe: Foe | None = None
    foes: list[Foe] = field(default_factory=list)
    well: Place | None = WELL


@dataclass
class Soil:
    damp: float
    fenced: bool


FARM = Game(
    "farm",
    FarmFacts,
    [
        Action("sow", place=True),
        Action("water", place=True),
        Action("drink", place=True, learn_place=False),
        Action("chase", place=True),
        Action("rest"),
        Action("shout", channel="voice", params={"volume": 1.0}),
        Action("name", channel="voice", params={"word": str}),
    ],
    [Event("bitten", fields={"foe": str, "health": float, "place": Place}), Event("dawn")],
    tile=Soil,
    sight=True,
    walking=True,
    refusals=["gold", "occupied"],
)


class Farmhand:
    def __init__(self):
        self.facts = FarmFacts()
        self.jobs = []
        self.log = []
        self.refuses, self.word = {}, None
        self.blocked = set()
        self.impossible = set()

    def places(self, action, region):
        if action in self.impossible:
            return []
        if action == "drink":
            return [place for place in [self.facts.well] if region is None or place in region]
        everywhere = (Place(x, y) for x in range(10) for y in range(10))
        return (tile for tile in (region.tiles() if region else everywhere) if self._free(tile))

    def tile(self, place):
        return (
            Soil(place[0] / 10, place in self.blocked)
            if 0 <= min(place) <= max(place) < 10
            else None
        )

    def sees(self, a, b):
        return not any(
            math.dist(a, each) + math.dist(each, b) < math.dist(a, b) + 0.1 for each in self.blocked
        )

    def walk(self, a, b):
        return None if b in self.blocked else abs(a[0] - b[0]) + abs(a[1] - b[1])

    def _free(self, tile):
        return tile not in self.blocked and 0 <= min(tile) <= max(tile) < 10

    def start(self, intent):
        if intent.action in self.refuses:
            return Refusal(self.refuses[intent.action], self.word)
        self.log.append(("start", intent.action, [job.status for job in self.jobs]))
        self.jobs.append(Job(intent))
        self.jobs[-1].ticks_left = 2
        return self.jobs[-1]

    def work(self):
        for job in self.jobs:
            job.ticks_left -= 1
            if job.ticks_left == 0:
                job.succeed()

    @property
    def started(self):
        return [(job.intent.action, job.intent.place) for job in self.jobs]

    @property
    def actions(self):
        return [job.intent.action for job in self.jobs]


class Farm:
    """A traced party on the farm. `ada` is the first companion, and `hand` her body."""

    def __init__(self, tree, path, companions, **options):
        self.party = Party(tree, (10, 10), trace=path, **options)
        self.path, self.hands = path, {}
        for name in ("Ada", "Bo", "Cy")[:companions]:
            self.join(name)

    def join(self, name):
        self.hands[name] = Farmhand()
        return self.party.join(name, self.hands[name])

    @property
    def ada(self):
        return self.party.companions[0]

    @property
    def hand(self):
        return self.hands["Ada"]

    def show(self, action, at=None, **facts):
        self.party.saw(FarmFacts(**facts), action, at)

    def tick(self, count=1):
        """Gives the first letter of Ada's root's status on each tick."""
        letters = ""
        for _ in range(count):
            for hand in self.hands.values():
                hand.work()
            self.party.tick()
            letters += self.ada.root.status.name[0].lower() if self.party.companions else ""
        return letters

    def steps(self, agent="Ada"):
        """Ends the run. Gives each tick's nodes, as the trace has them."""
        self.party.close()
        with Trace(self.path) as trace:
            return [step.nodes for step in trace.steps() if step.agent == agent]

    def notes(self, kind):
        self.party.close()
        with Trace(self.path) as trace:
            return [note for note in trace.notes() if note["kind"] == kind]

    def reason(self, type_, agent="Ada"):
        """Ends the run. Gives why a node of this type last failed."""
        nodes = [node for nodes in self.steps(agent) for node in nodes if node["type"] == type_]
        return [node["reason"] for node in nodes if node["status"] == "failure"][-1]


@pytest.fixture
def farm(tree, tmp_path):
    """Makes a `Farm` from a tree's text. It has the game and the class of foes as attributes."""
    made = []

    def farm(text, companions=1, **options):
        made.append(Farm(tree(text, FARM), tmp_path / f"{len(made)}.trace", companions, **options))
        return made[-1]

    farm.game, farm.Foe, farm.Facts, farm.Hand = FARM, Foe, FarmFacts, Farmhand
    yield farm
    for each in made:
        each.party.close()
