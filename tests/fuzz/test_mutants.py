"""A damaged file is refused with a message, or else it works. It never crashes or hangs."""

import json
import shutil
import sqlite3
import zlib
from pathlib import Path

import pytest

from pardner import LoadError, Party, Place, load
from pardner.games.kit.setup import playable_of
from pardner.studio.study.planning import plan_study
from pardner.studio.study.tuning import Tuning

HERE = Path(__file__).parent
PROJECT = HERE.parent.parent
SAMPLES = PROJECT / "tests" / "learners" / "samples"
TREE = (HERE / "every_part.yaml").read_text("utf-8")
EXPRESSIONS = [
    "clamp(gold * 2, 0, costs[-1]) % 3 >= min(foes[0].health, random(1, 2)) or not raining",
    "distance((me + foe) / 2, level.round[0]) < abs(round(-time, 1)) if known(foe) else false",
    "season in [spring, 'winter'] and foe != random(foes) and place(1, 2).x == len(foes)",
    "known(argument + well) and argument.y > 0 and word == foe.kind",
]
LEVEL_PARTS = """
format: 1
places: {post: [2, 3]}
routes: {round: [[1, 1], [2, 2]]}
companions: [{name: Ada, tree: tree.yaml, variables: {pause: 2}}, {name: Bo}]
"""
TESTS = """
format: 1
tree: towers/companion
facts: {me: {place: [4, 6], health: 1}, gold: 100}
tests:
  - name: heals
    opinions: {leader: lead}
    variables: {reserve: 10}
    jobs_take: 0.2s
    steps:
      - facts: {me.health: 0.1}
      - {expect: {runs: self-preservation, does: heal}, within: 0.2s}
      - {event: player_heals, with: {health: 0.5}}
      - {player_does: build_wall, at: [2, 3], times: 2}
      - {never: {does: build_tower}, for: 0.2s}
      - impossible: [mine]
      - wait: 0.1
  - name: plays
    level: level.yaml
    player: typical
    seeds: 1
    seconds: 0.2
    checks: [{never: {does: heal}}, {at_end: score >= 0, in_seeds: 50%}]
"""


def accepted(outcome):
    assert outcome.code in (0, 1, 2)
    assert outcome.code == 0 or outcome.out or outcome.err, "it failed without a word"
    assert "\x1b" not in outcome.out + outcome.err
    return outcome.code == 0


def loads_and_runs(path, farm):
    try:
        tree = load(path, farm.game)
    except LoadError as error:
        assert error.problems and str(error)
        assert all(problem.hint for problem in error.problems), error
        return False
    if tree.root is None:
        return True
    with Party(tree, (10, 10), background_training=False, routes={"round": [(1, 2)]}) as party:
        hand = farm.Hand()
        party.join("Ada", hand)
        for _ in range(3):
            party.tick()
            hand.work()
            hand.facts.foe = farm.Foe(Place(3, 4))
            hand.facts.foes = [hand.facts.foe, farm.Foe(None)]
            party.saw(hand.facts, "sow", at=Place(1, 1))
            party.event("bitten", foe="rat", health=0.5, place=Place(2, 2))
    return True


def test_the_sample_tree_is_sound(farm):
    assert loads_and_runs(HERE / "every_part.yaml", farm)


def test_trees(fuzz, write, farm):
    fuzz(120, lambda mutate: loads_and_runs(write("tree.yaml", mutate.of_yaml(TREE)), farm))


def test_expressions(fuzz, write, farm):
    def attempt(mutate):
        expression = mutate.of_text(mutate.choice(EXPRESSIONS)).decode(errors="replace")
        subtree = {"params": {"argument": [1, 2], "word": "rat"}, "tree": {"check": expression}}
        tree = {
            "variables": {"costs": [5, 7]},
            "subtrees": {"a": subtree},
            "tree": {"subtree": "a"},
        }
        return loads_and_runs(write("tree.yaml", json.dumps(tree, ensure_ascii=False)), farm)

    fuzz(250, attempt)


@pytest.mark.parametrize("game", ["towers", "caves", "turret"])
def test_levels(fuzz, write, pardner, game):
    tree = write("tree.yaml", f"game: {game}\nvariables: {{pause: 1}}\ntree: {{wait: pause}}")
    texts = [path.read_text("utf-8") for path in playable_of(load(tree).game).levels.values()]

    def attempt(mutate):
        text = mutate.choice(texts)
        has_parts = any(f"\n{key}:" in text for key in ("format", "places", "routes", "companions"))
        level = write("level.yaml", mutate.of_yaml(text if has_parts else text + LEVEL_PARTS))
        return accepted(pardner("run", tree, "--level", level, "--ticks", 2))

    fuzz(15, attempt)


def test_tree_tests(fuzz, write, pardner):
    write("level.yaml", "map: |\n  H..E\n  T.PE\n  Q..E\narrivals: {first: 0}")
    assert pardner("test", write("my.test.yaml", TESTS)).code == 0
    fuzz(15, lambda mutate: accepted(pardner("test", write("my.test.yaml", mutate.of_yaml(TESTS)))))


@pytest.mark.parametrize(
    ("sample", "read"), [("classifiers-small.yaml", plan_study), ("tune-reserve.yaml", Tuning)]
)
def test_studies(fuzz, write, sample, read):
    text = (PROJECT / "studies" / sample).read_text("utf-8")

    def attempt(mutate):
        try:
            read(write("study.yaml", mutate.of_yaml(text)))
        except LoadError as error:
            assert error.problems and str(error)
            return False
        return True

    fuzz(15, attempt)


def test_logs(fuzz, write, pardner):
    text = (SAMPLES / "history_1.csv").read_text("utf-8")
    header, *rows = text.splitlines(keepends=True)
    # One episode, long enough to score.
    text = header + "".join(f"1{row[1:]}" for row in rows * 5)

    def attempt(mutate):
        log = write("log.csv", mutate.of_text(text))
        learner = mutate.choice(["knn", "bayes"])
        return accepted(pardner("learn", log, "--classifier", learner, "--jobs", 1))

    fuzz(30, attempt)


def test_profiles(fuzz, write, pardner):
    text = (SAMPLES / "profile_1.json").read_text("utf-8")
    tree = write(
        "tree.yaml",
        """
        game: towers
        opinions:
          leader: {poles: [follow, lead], ask: Who?}
          danger: {poles: [harmless, deadly], per: me.name, ask: Who?}
        learners: {habits: {classifier: knn}, places: {locate_by: [gold]}, combos: {ngram: 2}}
        tree: {wait: 1}
        """,
    )

    def attempt(mutate):
        file = write("mum.json", mutate.of_json(text))
        return (
            accepted(pardner("profile", "import", file, "--force"))
            and accepted(pardner("profile", "show", "mum"))
            and accepted(pardner("profile", "export", "mum", "mum.csv", "--force"))
            and accepted(pardner("run", tree, "--profile", "mum", "--ticks", 2))
        )

    fuzz(30, attempt)


def damage_a_cell(path, mutate):
    """Damage that keeps the checksums right, as a faulty writer's would."""
    database = sqlite3.connect(path)
    table = mutate.choice(["meta", "trees", "sources", "chunks", "chunks", "chunks"])
    rows = database.execute(f"SELECT rowid, * FROM {table}")
    columns, row = [each[0] for each in rows.description], mutate.choice(rows.fetchall())
    if table != "sources" and mutate.random() < 0.8:
        data = mutate.of_data(json.loads(zlib.decompress(row[-1])))
        column, value = columns[-1], zlib.compress(json.dumps(data).encode())
    else:
        column = mutate.choice([name for name in columns[1:] if name != "id"])
        value = mutate.choice([-1, 7, 2**62, 0.5, "x", b"x"])
    with database:
        database.execute(
            f"UPDATE OR IGNORE {table} SET {column} = ? WHERE rowid = ?", [value, row[0]]
        )
    database.close()


def test_traces(fuzz, write, pardner):
    sound = write("sound.trace", b"")
    assert pardner("run", "towers/random", "--ticks", 230, "--trace", sound).code == 0
    commands = [["trace"], ["trace", "--json"], ["why"], ["view", "--out", "page.html"], ["replay"]]

    def attempt(mutate):
        if mutate.random() < 0.2:
            write("my.trace", mutate.of_bytes(sound.read_bytes()))
        else:
            damage_a_cell(shutil.copy(sound, "my.trace"), mutate)
        return accepted(pardner(*mutate.choice(commands), "my.trace"))

    fuzz(25, attempt)
