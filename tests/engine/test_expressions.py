import json
import logging

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pardner import LoadError, Place

TYPES = {bool: "boolean", int: "number", float: "number", str: "text", Place: "place"}


@pytest.fixture
def value_of(farm):
    def value_of(expression, kind):
        game = farm(
            f"variables: {{x: {{type: {kind}}}, mood: calm, costs: [5, 7]}}\n"
            f"tree:\n  set:\n    x: {expression}",
            places={"gate": (1, 2)},
            routes={"round": [(0, 0), (3, 4)]},
        )
        game.hand.facts.foes = [farm.Foe(Place(3, 4), "bat"), farm.Foe(None)]
        assert game.tick() == "s"
        return game.ada.variables["x"]

    return value_of


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - 4 / 2", 5),
        ("-gold % 7", 5),
        ("010", 10),
        ("1e-1", 0.1),
        ("90%", 0.9),
        ("min(3, gold, 2) + max(costs) + abs(-1)", 10),
        ("round(2.345, 1) + round(0.9)", 3.3),
        ("clamp(gold, 0, 10)", 10),
        ("costs[-1] + len(foes)", 9),
        ("distance(me, foes[0])", 5),
        ("distance(place(0, 0, 2), place(0, 0))", 2),
        ("me.index + time", 0),
        ("otherwise(foe.health, 3) + otherwise(gold, 3)", 103),
        ("otherwise(foe.kind, bat)", "bat"),
        ("otherwise(foes[1], well)", Place(9, 9)),
        ("otherwise(foes[1], foes[0]).kind", "bat"),
        ("sqrt(gold) + pow(2, -1) + pow(-2, 3)", 2.5),
        ("curve(7.5, [0, 5, 10], [1, 0.2, 0])", 0.1),
        ("curve(-1, costs, [1, 2]) + curve(gold, costs, [10, 20]) + curve(5, [5], [100])", 121),
        ("direction(me, foes[0])", Place(0.6, 0.8)),
        ("angle(place(1, 0), place(-2, -2)) + angle(well, well)", 135),
        ("angle(place(0, 0, 1), place(3, 0))", 90),
        ("turned(place(2, 1, 5), 90) == place(-1, 2, 5)", True),
        ("known(direction(me, me)) or known(angle(me, well))", False),
        ("1 if raining else 2", 2),
        ("well.x + level.round[1].y", 13),
        ("0 < gold <= 100 and not raining", True),
        ("season == spring", True),
        ("spring == season", True),
        ("season != 'spring' or False", False),
        ("season in [winter, spring]", True),
        ("mood not in (calm, cross)", False),
        ("foes[0].kind == bat", True),
        ("foes[0] == place(3, 4)", True),
        ("7 in costs", True),
        ("known(level.round) and known(level.gate)", True),
        ("yes", True),
        ('"gold > 5"', True),
        ("angry", "angry"),
        ("no", "no"),
        ("010", "010"),
        ("very angry", "very angry"),
        ('"gold"', "gold"),
        ("mood", "calm"),
        ("go if you can", "go if you can"),
        ("raining == no", True),
        ("me.name", "Ada"),
        ("wet if raining else dry", "dry"),
        ("2 * well - level.gate", Place(17, 16)),
        ("(me + foes[0]) / 2", Place(1.5, 2)),
        ("[3, gold]", Place(3, 100)),
        ("3, 4", Place(3, 4)),
        ("foes[0]", Place(3, 4)),
    ],
)
def test_values(value_of, expression, value):
    assert value_of(expression, TYPES[type(value)]) == pytest.approx(value)


@pytest.mark.parametrize(
    "expression",
    [
        "foe.health + 1",
        "-foe.health",
        "min(1, foe.health)",
        "distance(me, foe)",
        "costs[2]",
        "none",
        "null",
    ],
)
def test_arithmetic_on_an_absent_value_is_absent(value_of, expression):
    assert value_of(expression, "number") is None


@pytest.mark.parametrize(
    "expression",
    [
        "foe.health > 0",
        "foe.health <= 0",
        "foe.health != 1",
        "foe.kind == foe.kind",
        "foe.kind not in [rat]",
        "known(foe)",
        "known(foes[1])",
        "known(plan.action)",
        "known(level.nowhere)",
    ],
)
def test_a_test_of_an_absent_value_is_false(value_of, expression):
    assert value_of(expression, "boolean") is False


@pytest.mark.parametrize(
    ("expression", "message", "hint"),
    [
        ("glod > 1", "unknown name 'glod'", "'gold'"),
        ("health > 1", "unknown name 'health'", "'me.health'"),
        ("me.helth > 1", "unknown name 'me.helth'", "'health'"),
        ("season == wintr", "'wintr' is not a value", "'winter'"),
        ("plan.action == sew", "'sew' is not a value", "'sow'"),
        ("gold", "is a number, but true or false", "gold > 0"),
        ("foe", "is an entity", "known(foe)"),
        ("gold > raining", "a number is needed", "1 if raining else 0"),
        ("season + 1 > 0", "'season' is text", "a number"),
        ("foe == none", "always false", "known(foe)"),
        ("gold = 1", "can't read", "'=='"),
        ("raining && raining", "can't read", "'and'"),
        ("me.health < 50%", "can't read", "0.5"),
        ("gold > 0,5", "comma", "0.5"),
        ("dist(me, foe) > 1", "unknown function 'dist'", "'distance'"),
        ("clamp(1) > 1", "can't take 1 value", "clamp(x, low, high)"),
        ("event.foe == rat", "only in a rule for an event", "events"),
        ("gold ** 9 > 1", "not allowed", "pow(x, 2)"),
        ("curve(gold, [0, 5], [1]) > 0", "two lists of one length", "curve(x, [0"),
        ("curve(gold, [5, 0], [1, 2]) > 0", "must rise", "curve(x, [0"),
        ("otherwise(gold, raining) > 0", "a number is needed", "1 if raining else 0"),
        ("gold > 1e99", "too large", "1e15"),
        ("gold > 1#0", "can't have '#'", "a space"),
        ("foe != null", "unknown name 'null'", "known(x)"),
        ("random > 0.5", "unknown name 'random'", "random(...)"),
        ("raining & raining", "not allowed", "'and'"),
        ("season == return", "can't read", "in quotes"),
        ("gold > 010", "can't read", "no 0 before it"),
    ],
)
def test_mistakes(problems, farm, expression, message, hint):
    [problem] = problems(f"tree:\n  check: {expression}", farm.game)
    assert problem.line == 2
    assert message in problem.message
    assert hint in problem.hint


def test_asking_whether_a_route_is_known_does_not_make_it_a_place(tree):
    loaded = tree("tree: {check: known(level.round) and len(level.round) > 1}")
    assert list(loaded.level_names) == [("routes", "round")]


def test_a_mistake_is_placed_within_its_expression(problems, farm):
    [problem] = problems("tree:\n  check: season == 'spring' and glod > 1", farm.game)
    assert (problem.line, problem.column) == (2, 33)


@pytest.mark.parametrize(
    "expression",
    [
        "__import__('os').getcwd() == 1",
        "known(me.__class__)",
        "known(foes[0].__dict__)",
        "known(season.upper)",
        "known(c.facts)",
        "known(open('x'))",
        "known({x for x in foes})",
        "known([x for x in foes for y in foes])",
        "known(lambda: 1)",
        "known(f'{gold}')",
        "known((y := 1))",
        "known(foes[0:1:2])",
        "len(foes * 9999) > 0",
        "known('a' * 9999)",
        "1 << 9999 > 0",
        "known(max(*foes))",
    ],
)
def test_nothing_reaches_python(problems, farm, expression):
    assert problems(json.dumps({"tree": {"check": expression}}), farm.game)


def test_the_deepest_expression_allowed_runs(value_of, problems):
    assert value_of("abs(" * 49 + "gold" + ")" * 49, "number") == 100
    assert value_of("+".join(["gold"] * 50), "number") == 5000
    for too_deep in ("abs(" * 50 + "1" + ")" * 50, "(" * 400 + "1" + ")" * 400, "-" * 900 + "time"):
        assert problems(f"tree: {{wait: {too_deep}}}")[0].code == "too-deep"
    assert "1,000 characters" in problems(f"tree:\n  wait: max({'1, ' * 400}1)")[0].message


def test_a_fault_fails_its_node_and_is_reported_once(farm, caplog):
    game = farm("""
        variables: {x: 2}
        tree:
          selector:
            - check: gold / (gold - 100) > 1
            - set:
                x: x * x
    """)
    with caplog.at_level(logging.WARNING):
        assert game.tick(8) == "sssssfff"
    assert [(fault.line, fault.message.split(" in ")[0]) for fault in game.party.faults] == [
        (4, "division by zero"),
        (6, "a number beyond ±1e15"),
    ]
    assert len(caplog.records) == 2
    assert [note["line"] for note in game.notes("fault")] == [4, 6]
    assert game.reason("check").startswith("fault: division by zero")


@pytest.mark.parametrize(
    "node",
    [
        "{wait: -HUGE}",
        "{utility: [{wait: 1, score: HUGE}], stickiness: 0.5}",
        "{random: [{wait: 1, weight: HUGE}]}",
        "{do: sow, at: well * 1e15 * 1e15}",
        "{say: 'a {1 / 1e-300}'}",
    ],
)
def test_no_value_grows_huge(farm, node):
    game = farm(f"tree: {node.replace('HUGE', ' * '.join(['1e15'] * 30))}")
    game.tick(2)
    [fault] = game.party.faults
    assert "beyond ±1e15" in fault.message


ATOMS = st.sampled_from(
    [
        "0",
        "1",
        "2.5",
        "1e15",
        "gold",
        "time",
        "raining",
        "season",
        "spring",
        "'x'",
        "none",
        "true",
        "foe",
        "foes",
        "me",
        "well",
        "foe.health",
        "foe.kind",
        "plan.place",
        "plan.action",
        "level.gate",
        "random()",
        "[]",
    ]
)
FORMS = st.sampled_from(
    [
        *(
            f"({{}} {op} {{}})"
            for op in ["+", "-", "*", "/", "%", "<", "==", "!=", "in", "and", "or"]
        ),
        *(f"{name}({{}}, {{}})" for name in ["min", "round", "place", "distance", "random"]),
        *(
            f"{name}({{}})"
            for name in ["abs", "len", "known", "max", "random", "round", "not", "-"]
        ),
        *("{}[{}]", "[{}, {}]", "({}).x", "({}).health", "({} if raining else {})"),
    ]
)
EXPRESSIONS = st.recursive(ATOMS, lambda e: st.builds(str.format, FORMS, e, e), max_leaves=5)


def test_any_expression_is_refused_or_runs(farm):
    @settings(max_examples=400)
    @given(EXPRESSIONS)
    def holds(expression):
        try:
            game = farm(
                json.dumps({"tree": {"say": f"{{{expression}}}", "if": f"known({expression})"}})
            )
        except LoadError as error:
            assert all(problem.hint for problem in error.problems)
            return
        game.tick()
        game.hand.facts.foes = [foe := farm.Foe(Place(1, 1))]
        game.hand.facts.foe = foe
        assert game.tick() in "sf"
        game.party.close()

    holds()


@pytest.mark.parametrize(
    "test",
    [
        "known(me.health)",
        "me.health != 1",
        "known(max(1, me.health))",
        "known(clamp(me.health, 0, 1))",
        "known(well)",
        "known(foe)",
        "known(distance(me, foe))",
        "count(each.health for each in foes) > 1",
        "max(each.health for each in foes) != 0.5",
    ],
)
def test_a_nan_fact_is_absent(farm, test):
    game, nan = farm(f"tree:\n  check: {test}"), float("nan")
    facts = game.hand.facts
    facts.me.health, facts.well, facts.foe = nan, Place(nan, 1), farm.Foe(Place(1, nan), health=nan)
    facts.foes = [facts.foe, farm.Foe(Place(1, 1), health=0.5)]
    assert (game.tick(3), game.party.faults) == ("fff", [])


def test_a_for_reads_what_does_not_vary_once_but_afresh_each_time(farm):
    game = farm(
        """
        variables: {near: 0, wet: 0}
        tree:
          set:
            near: count(x < walk(well, place(gold, 0)) for x in [1, 5, 9])
            wet: sum(x * gold for x in [1, 2]) + sum(x * time for x in [0, 0])
        """
    )
    asked = []
    game.hand.walk = lambda a, b: asked.append(b) or b[0]
    game.party.leave("Ada")
    ada = game.party.join("Ada", game.hand)
    for gold, near in (2, 1), (7, 2):
        game.hand.facts.gold = gold
        game.tick()
        assert ada.variables == {"near": near, "wet": 3 * gold}
    assert asked == [(2, 0), (7, 0)]
