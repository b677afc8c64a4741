"""`define`, and a file that takes its tree from an include."""

import json

import pytest

from pardner import Place, load

DEFINES = """
    variables: {x: {type: %s}, xs: [1, 2, 3], n: 10}
    define:
      hurt: me.health < 0.4
      pause: 500ms
      home: [3, 4]
      cold: winter
      quoted: "max(1, gold)"
      twice(n): n + n
      plus_n(k): k + n
      above(k): count(x > k for x in xs)
      total(ys, k): sum(y * k for y in ys)
      is_kind(who, kind): who.kind == kind
      free(action, p): can(action, p)
      same(v): v == v
      sqrt(v): 7
      nearest: foes[0]
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("not hurt", True),
        ("pause * 2", 1),
        ("distance(me, home)", 5),
        ("season != cold", True),
        ("quoted + 1", 101),
        ("twice(1 + 2) * 2", 12),
        ("twice(twice(n))", 40),
        ("sum(plus_n(n) for n in xs)", 36),
        ("sum(above(x) for x in xs)", 3),
        ("sum(total(xs, y) for y in xs)", 36),
        ("is_kind(nearest, bat) and nearest.health == 1", True),
        ("free(sow, home) and not free(drink, home)", True),
        ("same(random())", True),
        ("sqrt(4)", 7),
        ("known(twice(foe.health))", False),
    ],
)
def test_it_stands_for_its_text_and_captures_no_name(farm, expression, value):
    kind = "boolean" if isinstance(value, bool) else "number"
    game = farm(f"{DEFINES % kind}    tree:\n      set:\n        x: {expression}")
    game.hand.facts.foes = [farm.Foe(Place(1, 1), "bat")]
    assert (game.tick(), game.ada.variables["x"]) == ("s", value)


def test_it_compiles_to_what_its_text_would(tree, farm):
    named = tree("define:\n  low(x): x < 0.4\ntree: {check: low(me.health)}", farm.game)
    written = tree("tree: {check: me.health < 0.4}", farm.game)
    assert named.root.params.check.term.code == written.root.params.check.term.code


def test_it_serves_queries_opinions_rules_features_and_speech(farm):
    game = farm("""
        variables: {spot: {type: place}, bites: 0}
        define:
          dry: tile(it).damp < 0.25
          wet(p): tile(p).damp
          bad: event.health < 0.5
          biter: event.foe
          rich: gold > 50
          hello: Hello there
        events: [{event: bitten, if: bad, set: {bites: bites + 1}}]
        opinions:
          fear:
            poles: [bold, shy]
            per: biter
            observe: [{event: bitten, if: bad, change: 0.5}]
        learners:
          habits: {classifier: knn, features: [{has_gold: rich}]}
        tree:
          sequence:
            - {find: spot, among: legal(sow), where: dry, score: wet(it)}
            - say: "{spot} {bites} {opinion.fear[rat]} {rich} {hello}"
            - {ask_learned_classifier: habits}
    """)
    assert [each.code for each in game.ada.tree.warnings] == []
    for health in (0.9, 0.2):
        game.party.event("bitten", foe="rat", health=health, place=(0, 0))
    game.tick()
    assert game.ada.speech == "(2, 0) 1 1.5 true Hello there"


@pytest.mark.parametrize(
    ("defines", "use", "line", "said"),
    [
        ("a: a", "a", 2, "'a' uses itself: a -> a"),
        ("a: b\n  b: not a", "a", 3, "a -> b -> a"),
        ("a(x): a(x)", "raining", 2, "uses itself"),
        ("a: gld > 1", "a and a", 2, "did you mean 'gold'"),
        ("a: gld > 1", "raining", 2, "did you mean 'gold'"),
        ("a: gold", "a", 3, "'a' is a number"),
        ("a(xs): len(xs) > 0", "a(3)", 3, "a list is needed here, in 'a(xs)'"),
        ("a(x): x", "a(1, 2)", 3, "write a(x)"),
        ("a(x): x", "a", 3, "did you mean 'a(...)'"),
        ("a: raining", "a()", 3, "with no brackets"),
        ("a: it.x > 1", "a", 3, "only in the 'where'"),
        ("a: y > 1", "any(a for y in [1])", 2, "unknown name 'y'"),
        ("a:", "a", 2, "not defined as anything"),
        ("a(x, x): x", "raining", 2, "a parameter twice"),
        ("a(x): x\n  a(y): y", "raining", 3, "given twice"),
        ("time: 3", "raining", 2, "built in"),
        ("my name: 3", "raining", 2, "can't be the name"),
        ("v: 3", "raining", 2, "a variable as well"),
        ("a(x): x + x", "a(" * 14 + "gold" + ")" * 14 + " > 0", 2, "5,000 terms"),
    ],
)
def test_mistakes(problems, farm, defines, use, line, said):
    text = f"define:\n  {defines}\ntree: {{check: '{use}'}}\nvariables: {{v: 0}}"
    [problem] = problems(text, farm.game)
    assert said in str(problem)
    assert problem.line == line or "terms" in said


def test_a_long_chain_is_refused_and_does_not_crash(problems, farm):
    chain = "".join(f"  d{n}: d{n + 1} * gold\n" for n in range(400))
    for start in (0, 300):
        text = f"define:\n{chain}  d400: gold\ntree: {{wait: d{start}}}"
        assert {each.code for each in problems(text, farm.game)} == {"too-deep"}


def test_a_switch_is_no_constant_condition_and_an_unused_one_is_warned_of(tree):
    loaded = tree("define: {bold: true, spare: 3}\ntree: {wait: 1, if: bold}")
    assert [each.message for each in loaded.warnings] == ["the define 'spare' is never used"]


def test_an_including_file_replaces_one_and_takes_its_last_includes_tree(write, farm):
    write("first.yaml", "tree: {say: first}")
    write("parts.yaml", "define: {spare: 1}")
    base = "define:\n  far(p): p > 5\ntree: {say: '{far(3)}'}\nbackground: [do: shout]"
    write("base.yaml", base)
    write("middle.yaml", "include: [first.yaml, base.yaml]")
    game = farm("include: [middle.yaml, parts.yaml]\ndefine:\n  far(q): q > 2")
    game.tick()
    assert (game.ada.speech, game.hand.actions, game.ada.tree.warnings) == ("true", ["shout"], ())


def test_a_users_define_does_not_change_what_a_shipped_file_reads(write):
    own = load(write("pal.yaml", "include: [towers/script]\ndefine:\n  gold: 0\n  min(a, b): 0"))
    assert not {("define", "gold"), ("define", "min")} & own.used
    assert own.outline() == load("towers/script").outline()


def test_a_reload_takes_up_a_new_meaning_without_stopping_what_runs(farm, tree):
    text = "define: {calm: gold > %d}\ntree: {wait: 60, while: calm}"
    game = farm(text % 50)
    assert game.tick(5) == "rrrrr"
    game.party.reload(tree(text % 500, farm.game))
    assert game.tick() == "f"


def test_why_gives_the_name_and_its_value_and_opens_it_on_request(farm, pardner):
    game = farm("""
        variables: {spot: {type: place}}
        define:
          low(x): x < 0.4
          hurt: low(me.health) or raining
          dry: tile(it).damp < 0.25
        tree:
          selector:
            - {name: flee, if: hurt, wait: 1}
            - {name: look, find: spot, among: legal(sow), where: dry}
    """)
    game.tick()
    game.party.close()
    closed = pardner("why", game.path).out
    assert "hurt = false" in closed and "me.health" not in closed and "--open" in closed
    opened = pardner("why", game.path, "--open").out
    assert "hurt: low(me.health) or raining, with me.health = 1, low(me.health) = false" in opened
    assert "low(x): x < 0.4, with x = 1" in opened
    assert "dry: tile(it).damp < 0.25" in pardner("why", game.path, "--open", "--node", "look").out


def test_a_heading_is_the_way_that_one_last_moved_and_outlasts_a_save_and_a_reload(farm, tree):
    text = """
        variables: {mine: {type: place}, theirs: {type: place}}
        tree: {set: {mine: heading(me), theirs: heading(player)}}
    """
    game, later = farm(text), farm(text)
    seen = []
    for mine, theirs in [((0, 0), (5, 5)), ((3, 4), (5, 5)), ((3, 4), (5, 3)), ((3, 4), (5, 3))]:
        game.hand.facts.me.place = later.hand.facts.me.place = mine
        game.party.player = later.party.player = farm.Facts()
        game.party.player.me.place = theirs
        game.tick()
        seen.append((game.ada.variables["mine"], game.ada.variables["theirs"]))
    assert seen == [(None, None), ((0.6, 0.8), None), *[((0.6, 0.8), (0, -1))] * 2]
    later.party.restore(json.loads(json.dumps(game.party.save())))
    later.party.reload(tree(text.replace("mine: heading", "mine: 5 * heading"), farm.game))
    later.tick()
    assert (later.ada.variables["mine"], later.ada.variables["theirs"]) == ((3, 4), (0, -1))
