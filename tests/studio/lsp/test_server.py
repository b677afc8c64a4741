import json
from pathlib import Path

import pytest

from pardner.behaviours.plugins.registry import vocabulary
from pardner.behaviours.shipped import LIBRARY
from pardner.engine.tree.loading import read_scope

HEAD = """\
game: towers
variables: {reserve: 60, spot: {type: place}, mood: {one_of: [calm, angry]}}
shared: {alarm: false}
opinions: {care: {poles: [rash, wary], ask: Careful}}
orders: {hold: {key: h}}
learners: {habits: {classifier: knn}, combos: {ngram: 2}}
subtrees: {rest: {params: {seconds: 1}, tree: {wait: seconds}}}
"""
IN_LIST = HEAD + "tree:\n  sequence:\n    - wait: 1\n    - {}\n    - wait: 2\n"


@pytest.mark.parametrize(
    ("node", "offered", "not_offered"),
    [
        ("‸", "selector do find name", "reactive score"),
        ("sel‸", "selector", ""),
        ("do: ‸", "mine heal", "reserve"),
        ("do: move\n      ‸", "at with cooldown", "do selector interrupts"),
        ("{do: move, a‸", "at", "do"),
        ("selector:\n        - wait: 1\n          in‸", "interrupts", "weight"),
        ("check: ‸", "gold reserve distance shared", "it event"),
        ("check: gold > 3 and me.‸", "health place name", "gold"),
        ('check: "distance(me, player.‸', "place", ""),
        ("{check: max(1, res‸", "reserve", "cooldown"),
        ("{check: towers[0].‸", "x y", "gold"),
        ("check: any(t.‸ for t in towers)", "x y", "gold"),
        ("check: plan.‸", "action confidence", "gold"),
        ("check: shared.‸", "alarm", "reserve"),
        ("check: mood == ‸", "calm angry", "gold"),
        ("check: order.name in [‸", "hold", "gold"),
        ("check: leans(care, ‸", "rash wary", "care"),
        ("check: can(‸", "build_tower", "gold"),
        ("{find: spot, among: towers, where: tile(it).‸}", "traffic", "gold"),
        ("pick_location: x\n      score: it.‸", "likeness x y", ""),
        ("on_event: ‸", "player_heals", "mine"),
        ("on_event: player_heals\n    - say: At {event.‸", "health", "gold"),
        ("ask_learned_classifier: ‸", "habits", "combos"),
        ("ask_learned_classifier: habits\n      among: [mine, ‸", "heal", "habits"),
        ("consult_opinion: care\n      is: ‸", "rash wary", "care"),
        ("subtree: ‸", "rest", "habits"),
        ("subtree: rest\n      with: {‸", "seconds", "reserve"),
        ("set:\n        ‸", "reserve shared.alarm", "gold"),
        ("wait: [1\n    - say: a: b\n    - do: ‸", "mine", ""),
    ],
)
def test_completion_in_a_half_typed_tree(client, node, offered, not_offered):
    labels = {each["label"] for each in client.open(IN_LIST.replace("{}", node)).ask("completion")}
    assert set(offered.split()) <= labels
    assert not set(not_offered.split()) & labels


@pytest.mark.parametrize(
    ("name", "text", "offered"),
    [
        ("pal.yaml", "game: ‸", "turret"),
        ("pal.yaml", "game: towers\nlea‸", "learners"),
        ("pal.yaml", "game: towers\ninclude: [towers/op‸", "towers/opinions"),
        ("pal.yaml", "learners:\n  a:\n    ‸", "placer"),
        ("pal.yaml", "learners:\n  a: {ngram: 2, ‸}", "min_count"),
        ("pal.yaml", "subtrees:\n  a:\n    params: {far: 1}\n    tree:\n      wait: ‸", "far"),
        ("pal.yaml", "tree:\n  states:\n    - {name: calm, wait: 1, t‸}", "to"),
        ("pal.yaml", "tree:\n  states:\n    - {name: calm, wait: 1, to: [{state: ‸}]}", "calm"),
        ("pal.yaml", "tree:\n  states:\n    - {name: calm, wait: 1, to: [{ends: ‸}]}", "failure"),
        ("pal.yaml", "tree:\n  states:\n    - {name: calm, check: state.name == ‸}", "calm"),
        ("pal.yaml", "game: towers\ntree:\n  pursue: [{do: mine, gives: {‸}}]", "total.towers"),
        ("pal.yaml", "game: towers\ntree:\n  pursue: [{do: mine, needs: ‸}]", "gold"),
        ("pal.yaml", "game: towers\ntree:\n  for_each: {stop: towers}\n  wait: stop.‸", "x"),
        ("hill.yaml", "game: towers\nmap: |\n  ..\npla‸", "places"),
        ("hill.yaml", "game: towers\nmap: |\n  ..\nplayer: ‸", "typical"),
        ("a.test.yaml", "tree: towers\ntests:\n  - steps:\n      - expect: {does: ‸", "mine"),
        ("a.test.yaml", "tree: towers\ntests:\n  - steps:\n      - expect: {check: ‸", "reserve"),
        ("study.yaml", "trees: [towers]\nse‸", "seeds"),
        ("study.yaml", "trees: [towers]\nplayers: [‸]", "typical"),
        ("study.yaml", "trees: [{name: mine, tree: towers}]\nplayers: [‸]", "typical"),
    ],
)
def test_completion_in_each_kind_of_file(client, name, text, offered):
    assert offered in {each["label"] for each in client.open(text, name).ask("completion")}


def test_a_completion_replaces_the_word_so_far(client):
    items = client.open("tree:\r\n  sequence: [{say: 😀}, {wait: 1, coo‸}]\r\n").ask("completion")
    [edit] = [each["textEdit"] for each in items if each["label"] == "cooldown"]
    assert (client.covered(edit["range"]), edit["newText"]) == ("coo", "cooldown: ")


def test_every_function_is_described():
    scope = read_scope(LIBRARY.open("towers"), vocabulary(), LIBRARY)
    for name, function in scope.functions.items():
        assert function.__doc__.startswith(f"{name}(") and "): " in function.__doc__


@pytest.mark.parametrize(
    ("node", "marked", "mended"),
    [
        ("do: mien", "mien", "do: mine"),
        ("{say: 😀, coldown: 1}", "coldown", "{say: 😀, cooldown: 1}"),
        ("check: gold > 1 and me.helth < 1", "me.helth", "check: gold > 1 and me.health < 1"),
        ("check: health < 1", "health", "check: me.health < 1"),
        ("check: distanse(me, spot) < 1", "distanse", "check: distance(me, spot) < 1"),
        ("sequense: [wait: 1]", "sequense", "sequence: [wait: 1]"),
        ('say: "It is {reserv}"', "reserv", 'say: "It is {reserve}"'),
    ],
)
def test_a_misspelling_is_marked_and_mended(client, node, marked, mended):
    [found] = client.open(IN_LIST.replace("{}", node)).diagnostics()
    assert client.covered(found["range"]) == marked
    [action] = client.ask("codeAction", range=found["range"], context={"diagnostics": []})
    [edit] = action["edit"]["changes"][client.uri]
    assert node.replace(client.covered(edit["range"]), edit["newText"]) == mended


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pal.yaml", "game: towers\nvariables: {idle: 1}\ntree: {do: mine}\n"),
        ("pal.yaml", "tree:\n\twait: 1\n"),
        ("hill.yaml", "game: towers\nmap: |\n  ..\n  ...\n"),
        ("a.test.yaml", "tree: towers\ntests:\n  - {name: a, steps: [expect: {does: mien}]}\n"),
        ("study.yaml", "trees: [towers]\nseeds: many\n"),
    ],
)
def test_unsaved_text_gets_the_messages_of_check(client, pardner, write, name, text):
    write(name, "tree: {wait: 1}")
    found = client.open(text, name).diagnostics()
    expected = pardner("check", write(name, text), "--json").json
    assert expected
    assert [(each["range"]["start"]["line"] + 1, each["message"]) for each in found] == [
        (each["line"], f"{each['message']}\nhint: {each['hint']}") for each in expected
    ]


def test_an_error_in_an_unsaved_include_shows_where_it_is_included(client, write):
    write("part.yaml", "subtrees: {a: {tree: {wait: 1}}}")
    client.open("include: [part.yaml]\ntree: {subtree: a}\n")
    tree, text = client.uri, client.text
    assert client.diagnostics() == []
    client.open("subtrees: {a: {tree: {wait: soon}}}", "part.yaml")
    [found] = client.diagnostics(tree)
    assert found["relatedInformation"][0]["location"]["uri"] == client.uri
    client.text = text
    assert client.covered(found["range"]) == "part.yaml"


def test_other_programs_yaml_is_left_alone(client):
    assert client.open("services:\n  web:\n    ‸", "compose.yaml").ask("completion") is None
    assert client.open("tree: {wait: 1}").diagnostics() == []
    assert not any("compose.yaml" in json.dumps(each) for each in client.heard)


@pytest.mark.parametrize(
    ("node", "said"),
    [
        ("ask_pl‸ayer", "```yaml"),
        ("{wait: 1, cool‸down: 2}", "**cooldown**"),
        ("do: mi‸ne", "`action`"),
        ("check: me.hea‸lth > 1", "`number`"),
        ("check: res‸erve > 1", "reserve: 60"),
        ("check: dis‸tance(me, spot) > 1", "distance(a, b)"),
    ],
)
def test_hover(client, node, said):
    assert said in client.open(IN_LIST.replace("{}", node)).ask("hover")["contents"]["value"]


PART = """\
game: towers
variables: {«variable»: 1}
shared: {«shared»: 1}
opinions:
  «opinion»: {poles: [low, high], ask: Well}
orders: {«order»: }
learners:
  «learner»: {classifier: knn}
subtrees:
  «subtree»:
    params: {«parameter»: «variable», source: «learner»}
    tree: {ask_learned_classifier: source, if: «parameter» > shared.«shared»}
  other:
    params: {variable: 2}
    tree: {wait: variable}  # hides the variable
"""
USER = """\
include: [part.yaml]
variables: {word: variable}
tree:
  sequence:
    - subtree: «subtree»
      with: {«parameter»: «variable» + 1, source: «learner»}
    - set: {«variable»: "max(«variable», 1)", shared.«shared»: 2, word: "variable"}
    - say: The variable is {«variable»}, {{variable}}
    - check: >
        leans(«opinion», low) and opinion.«opinion» > «variable»
        and all(variable > 0 for x in [1] if order.name == «order» and word != 'variable')
    - {consult_opinion: «opinion», is: low}
    - ask_learned_classifier: «learner»
    - subtree: other
""".replace("all(variable", "all(«variable»")
KINDS = ["variable", "shared", "opinion", "order", "learner", "subtree", "parameter"]


def filled(text, **names):
    for kind in KINDS:
        text = text.replace(
            f"«{kind}»", names.get(kind, "variable" if kind == "variable" else f"a_{kind}")
        )
    return text


@pytest.mark.parametrize("kind", KINDS)
def test_renaming_changes_every_use_and_nothing_else(client, write, tmp_path, kind):
    files = {"part.yaml": PART, "pal.yaml": USER, "second.yaml": USER}
    for name, text in files.items():
        write(name, filled(text))
    write("stranger.yaml", filled(PART))
    client.open(filled(USER.replace(f"«{kind}»", f"‸«{kind}»", 1)))
    assert [each for each in client.diagnostics() if each["severity"] == 1] == []
    [home] = client.ask("definition")
    assert home["uri"].endswith("part.yaml")
    uses = client.ask("references", context={"includeDeclaration": True})
    assert len(uses) == "".join(files.values()).count(f"«{kind}»")
    changes = client.ask("rename", newName="fresh")["changes"]
    assert len(changes) == len(files)
    for name, text in files.items():
        lines = filled(text).split("\n")
        edits = [each["range"] for each in changes[(tmp_path / name).as_uri()]]
        for each in sorted(edits, key=lambda each: -each["start"]["character"]):
            line, start, end = (
                each["start"]["line"],
                each["start"]["character"],
                each["end"]["character"],
            )
            lines[line] = f"{lines[line][:start]}fresh{lines[line][end:]}"
        assert "\n".join(lines) == filled(text, **{kind: "fresh"})


@pytest.mark.parametrize(
    ("node", "name", "reason"),
    [
        ("check: res‸erve > gold", "gold", "already means something"),
        ("check: res‸erve > 1", "two words", "would cause an error"),
        ("check: go‸ld > 1", "coins", "not a name that a tree declares"),
        ("check: leans(lead‸er, lead)", "boss", "is shipped"),
    ],
)
def test_an_unsafe_rename_is_refused(client, node, name, reason):
    client.open("include: [towers/opinions]\n" + IN_LIST.replace("{}", node))
    assert reason in client.ask("rename", newName=name)["message"]


def test_an_include_leads_to_its_file(client):
    [found] = client.open("game: towers\ninclude: [towers/opi‸nions]").ask("definition")
    assert found["uri"] == LIBRARY.path("towers/opinions").as_uri()


def test_the_outline(client):
    def names(symbols):
        return {each["name"]: names(each.get("children", ())) for each in symbols}

    found = names(client.open(IN_LIST.replace("{}", "{name: dig, do: mine}")).ask("documentSymbol"))
    assert found["tree"] == {"sequence": {"wait: 1": {}, "dig": {}, "wait: 2": {}}}
    assert found["subtrees"] == {"rest": {"seconds": {}, "wait: seconds": {}}}


def test_a_plug_in_loads_only_if_the_settings_name_it(connect, write):
    plugin = write(
        "barn.py",
        """
        from pardner import Action, Game
        GAME = Game("barn", type("Facts", (), {}), [Action("milk")])
        """,
    )
    write(".vscode/settings.json", json.dumps({"pardner.plugins": [str(plugin)]}))
    tree = "game: barn\ntree: {do: milk}"
    assert [each["code"] for each in connect().open(tree).diagnostics()] == ["unknown-game"]
    assert connect(initializationOptions={"plugins": [str(plugin)]}).open(tree).diagnostics() == []


def test_a_workspace_can_not_tell_vs_code_what_to_run():
    manifest = Path(__file__).parents[3] / "integrations" / "vscode" / "package.json"
    settings = json.loads(manifest.read_bytes())["contributes"]["configuration"]["properties"]
    assert {each["scope"] for each in settings.values()} == {"machine"}
