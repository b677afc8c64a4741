"""One world, played through a party in this process and through the server."""

import math
from dataclasses import dataclass, field
from random import Random
from typing import Literal

import pytest

from pardner import Action, Event, Game, Job, Party, Place, Refusal, load

TREE = """
variables:
  spot: {type: place}
  foe: {type: entity}
orders:
  hold: {at: place}
opinions:
  nerve:
    poles: [timid, bold]
    observe: [{event: pecked, change: event.harm / 10}]
events:
  - {event: pecked, set: {foe: event.by}}
learners:
  habits: {classifier: knn}
  combos: {ngram: 2}
  spots: {placer: auto, retrain_every: 25}
  areas: {locate_by: [raining]}
tree:
  selector:
    - {name: no seeds, if: refusal == seeds, cooldown: 6s, do: rest}
    - while: order.name == hold
      sequence: [{do: shoo, at: order.place}, order_done]
    - name: revenge
      if: known(foe.place) and opinion.nerve > 1.1
      cooldown: 5s
      sequence: [{propose: shoo, at: foe}, claim, perform]
    - name: hungry crow
      cooldown: 9s
      sequence:
        - {find: foe, among: crows, where: it.hunger > 0.7, score: "-distance(me, it)"}
        - {do: shoo, at: foe}
    - name: damp ground
      cooldown: 12s
      sequence:
        - find: spot
          among: around(me, 2)
          where: can(sow, it)
          score: tile(it).damp + random() / 10
        - {do: sow, at: spot}
    - name: copy
      interrupts: false
      sequence:
        - random: [ngram_shortcut: combos, ask_learned_classifier: habits]
        - selector: [{pick_location: spots, if: raining}, pick_location: areas]
        - claim
        - {ask_player: , patience: 1s}
        - perform
    - wait: 0.5
background:
  - sequence:
      - on_event: pecked
      - {say: [Ouch!, Shoo!], result: success}
      - {do: shout, with: {volume: me.seeds}}
"""
NAMES = ("Ada", "Bo", "Cy")
TILES = [Place(x, y) for x in range(12) for y in range(12)]


@dataclass(eq=False)
class Crow:
    place: Place | None
    hunger: float


@dataclass
class Hand:
    place: Place
    seeds: float = 2


@dataclass
class Facts:
    me: Hand
    raining: bool = False
    season: Literal["spring", "winter"] = "spring"
    crows: list[Crow] = field(default_factory=list)
    nearest: Crow | None = None


@dataclass
class Soil:
    damp: float


ACTIONS = [
    *(Action(name, place=True, learn_place=name != "shoo") for name in ("sow", "pick", "shoo")),
    Action("rest"),
    Action("shout", channel="voice", params={"volume": 1}),
]
PECKED = Event("pecked", fields={"by": Crow, "harm": float})
FIELD = Game("field", Facts, ACTIONS, [PECKED], tile=Soil, refusals=["seeds"])


class World:
    def __init__(self, seed):
        self.random, self.raining, self.flowers = Random(seed), False, set()
        self.hands = {name: Hand(Place(at, 5.5)) for at, name in enumerate(("player", *NAMES))}
        self.damp = {tile: self.random.random() for tile in TILES}
        self.crows = {number: Crow(Place(number, 0.25), 0) for number in range(3)}

    def facts(self, name):
        me, crows = self.hands[name], list(self.crows.values())
        nearest = min(crows, key=lambda crow: math.dist(crow.place, me.place))
        return Facts(me, self.raining, "spring", crows, nearest)

    def legal(self, action):
        return [
            tile
            for tile in TILES
            if action == "shoo" or (tile in self.flowers) == (action != "sow")
        ]

    def refuses(self, name, action):
        return action == "sow" and not self.hands[name].seeds

    def do(self, name, action, place):
        hand = self.hands[name]
        if place is not None:
            hand.place = place
        if action in ("sow", "pick"):
            if place not in self.legal(action):
                return False
            self.flowers ^= {place}
        hand.seeds = {"sow": hand.seeds - 1, "rest": 2}.get(action, hand.seeds)
        return True

    def step(self):
        """Gives the crow that has left, if one has."""
        random = self.random
        self.raining ^= random.random() < 0.03
        self.damp[random.choice(TILES)] = random.random()
        for crow in self.crows.values():
            crow.place = Place(*((part + random.random() / 4) % 11 for part in crow.place))
            crow.hunger = (crow.hunger + random.random() / 30) % 1
        if random.random() < 0.03:
            self.crows[max(self.crows) + 1] = Crow(Place(5, 5), 0)
            self.crows.pop(number := min(self.crows)).place = None
            return number
        return None


class Body:
    def __init__(self, world, name, started):
        self.world, self.name, self.started = world, name, started

    @property
    def facts(self):
        return self.world.facts(self.name)

    def places(self, action, region):
        legal = self.world.legal(action)
        if region is None:
            return legal
        return sorted(filter(region.__contains__, legal), key=lambda p: math.dist(p, region.point))

    def can(self, action, place):
        return place in self.world.legal(action)

    def tile(self, place):
        return Soil(self.world.damp[place]) if place in self.world.damp else None

    def start(self, intent):
        is_refused = self.world.refuses(self.name, intent.action)
        self.started.append((self.name, job := Job(intent), is_refused))
        return Refusal("no seeds", "seeds") if is_refused else job


class InProcess:
    def __init__(self, world, tree, seed):
        self.world, self.started = world, []
        self.party = Party(load(tree, FIELD), (12, 12), seed=seed, background_training=False)
        for name in NAMES:
            self.party.join(name, Body(world, name, self.started))

    def saw(self, action, at):
        self.party.saw(self.world.facts("player"), action, at)

    def tick(self, gone, pecker, order, answer):
        party = self.party
        if pecker is not None:
            party.event("pecked", by=self.world.crows[pecker], harm=1)
        if order:
            party.order("hold", "Bo", order)
        for request in party.requests[:1] if answer else ():
            party.answer(request.id, answer)
        self.started.clear()
        party.tick()
        return self.started, [(each.branch, each.speech) for each in party.companions]

    def end(self, job, is_done):
        job.succeed() if is_done else job.fail("too late")


class Remote(Job):
    """A job as a game in another program would hold it."""

    def __init__(self, start):
        super().__init__(self)
        self.number, self.action = start["job"], start["action"]
        self.place, self.params = start.get("place"), start.get("params", {})
        self.place = self.place and Place(*self.place)


class Served:
    """It sends every number as a float, and only what has changed."""

    def __init__(self, world, client, seed):
        self.world, self.client, self.jobs, self.states, self.requests = world, client, {}, {}, []
        assert client.hello(TREE, seed=float(seed))["kind"] == "ready"
        self.sent, self.message = {}, {"join": [{"name": name} for name in NAMES]}

    def crow(self, crow):
        [number] = (key for key, each in self.world.crows.items() if each is crow)
        return {"id": float(number), "place": crow.place, "hunger": crow.hunger}

    def own(self, name):
        facts = self.world.facts(name)
        me = {"place": list(map(float, facts.me.place)), "seeds": float(facts.me.seeds)}
        return {"me": me, "nearest": self.crow(facts.nearest)}

    def changed(self, key, values):
        before, self.sent[key] = self.sent.get(key, {}), values
        return {name: value for name, value in values.items() if value != before.get(name)}

    def add(self, part, item):
        self.message.setdefault(part, []).append(item)

    def saw(self, action, at):
        self.add("saw", {"action": action, "at": at, "facts": self.own("player")})

    def tick(self, gone, pecker, order, answer):
        world, crows = self.world, list(map(self.crow, self.world.crows.values()))
        if gone is not None:
            self.add("gone", float(gone))
        if pecker is not None:
            self.add("events", {"name": "pecked", "fields": {"by": {"id": pecker}, "harm": 1.0}})
        if order:
            self.add("orders", {"name": "hold", "to": "Bo", "at": order})
        for request in self.requests[:1] if answer else ():
            self.add("answers", {"request": float(request["request"]), "answer": answer})
        damp = self.changed("tiles", dict(world.damp))
        common = {"raining": world.raining, "season": "spring", "crows": crows}
        message, self.message = self.message, {}
        reply = self.client.tick(
            facts=self.changed("facts", common),
            player=self.changed("player", self.own("player")),
            companions={name: {"facts": self.changed(name, self.own(name))} for name in NAMES},
            places=self.changed("places", {a: world.legal(a) for a in ("sow", "pick", "shoo")}),
            tiles=[{"at": at, "facts": {"damp": value}} for at, value in damp.items()],
            **message,
        )
        return self.hear(reply)

    def hear(self, reply):
        assert not reply.keys() & {"errors", "problems", "questions"}, reply
        for number in reply.get("cancel", ()):
            self.jobs[number].cancel()
        for move in reply.get("moved", ()):
            self.jobs[move["job"]].place = move["place"] and Place(*move["place"])
        started = []
        for start in reply.get("start", ()):
            self.jobs[start["job"]] = job = Remote(start)
            if is_refused := self.world.refuses(start["companion"], job.action):
                self.add("ended", {"job": job.number, "status": "refused", "word": "seeds"})
            started.append((start["companion"], job, is_refused))
        self.requests = reply.get("requests", self.requests)
        self.states |= {each["companion"]: each for each in reply.get("states", ())}
        return started, [(each["branch"], each["speech"]) for each in self.states.values()]

    def end(self, job, is_done):
        status = "success" if is_done else "failure"
        self.add("ended", {"job": float(job.number), "status": status})


def play(world, party, ticks=350):
    """Gives all that the companions decided."""
    random, log, working = world.random, [], []
    for tick in range(ticks):
        if tick % 8 == 7:
            action = "sow" if world.raining or not world.flowers else "pick"
            at = random.choice(world.legal(action)[:20])
            party.saw(action, at)
            world.do("player", action, at)
        gone = world.step()
        pecker = random.choice(list(world.crows)) if random.random() < 0.04 else None
        order = random.choice(TILES) if random.random() < 0.01 else None
        answer = random.choice(["yes"] * 6 + ["not_now"] + [None] * 8)
        started, states = party.tick(gone, pecker, order, answer)
        for name, job, is_refused in started:
            intent = job.intent
            log.append((tick, name, intent.action, intent.place, dict(intent.params), is_refused))
            working += [] if is_refused else [(tick + 3, name, job)]
        for due, name, job in working:
            if due == tick:
                log.append((tick, name, job.status, job.running and job.intent.place))
            if due == tick and job.running:
                party.end(job, world.do(name, job.intent.action, job.intent.place))
        log.append(states)
    return log


@pytest.mark.parametrize("seed", range(2))
def test_a_game_through_the_server_makes_the_same_decisions_as_in_process(client, write, seed):
    client.checks_replies = False
    here, there = World(seed), World(seed)
    expected = play(here, InProcess(here, write("own.yaml", TREE), seed))
    assert play(there, Served(there, client, seed)) == expected

    branches = {branch for each in expected if type(each) is list for branch, _ in each}
    assert branches >= {"no seeds", "revenge", "hungry crow", "damp ground", "copy"}
    assert {each[2] for each in expected if type(each) is tuple} >= {*FIELD.actions, "cancelled"}
