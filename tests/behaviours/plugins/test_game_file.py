import pytest

GAME = """
game: pond
description: Frogs and flies.
ticks_per_second: 20
kinds:
  fly: {place: place, type: text, chases: fly}
facts:
  me:
    doc: The frog.
    place: place
    hunger: {type: number, doc: From 0 to 1.}
  weather: {one_of: [rain, sun]}
  flies: list of fly
  pads: {type: list, of: place}
  seed: number
tile: {depth: number}
walking: true
actions:
  hop: {doc: Jump there., place: true}
  croak: {channel: voice, params: {volume: 50%, song: text, accent: "low", twice: false}}
  rest: Sit still.
events:
  splash: {fields: {by: fly}}
refusals: {tired: It must rest.}
not_features: [seed]
"""
TREE = """
game: pond
tree:
  selector:
    - {if: refusal == tired, do: rest}
    - {if: weather == rain, do: croak, with: {song: ribbit}}
    - {if: "walk(me, flies[0].chases) < tile(me).depth + me.hunger", do: hop, at: "pads[0]"}
"""


@pytest.fixture
def pond(write):
    write("frog.yaml", TREE)
    return write("pond.game.yaml", GAME)


def test_the_tools_know_a_game_from_its_file(pond, pardner, write):
    listed = pardner("list", "pond", "--plugin", pond, "--json").json
    facts = {each["name"]: each for each in listed["facts"]}
    assert (facts["me"]["doc"], facts["me.hunger"]["doc"]) == ("The frog.", "From 0 to 1.")
    assert [each["name"] for each in listed["actions"]] == ["hop", "croak", "rest"]
    assert "Sit still." in pardner("schema", "pond", "--plugin", pond).out
    tests = "tests: [{name: sings, facts: {weather: rain}, steps: [expect: {does: croak}]}]"
    assert pardner("test", write("frog.test.yaml", tests), "--plugin", pond).code == 0
    assert "its own program" in pardner("run", pond.with_name("frog.yaml"), "--plugin", pond).err


def test_a_tree_finds_the_game_file_beside_it(pond, pardner, write):
    assert pardner("check", pond.parent).code == 0
    write("toad.yaml", "game: pond\ntree: {if: weather == snow, do: croak}")
    messages = " ".join(each["message"] for each in pardner("check", pond.parent, "--json").json)
    assert "snow" in messages
    assert "song" in messages
    write("pond.game.yaml", GAME.replace("seed: number", "seed: int"))
    [problem] = pardner("check", pond.parent, "--json").json
    assert (problem["file"], problem["line"]) == (str(pond), 14)


def test_a_file_as_an_editor_on_windows_saves_it(pond, pardner):
    clean = pardner("list", "pond", "--plugin", pond).out
    typed = GAME.replace("list of", "List Of").replace("one_of", "One-Of").replace("\n", "\r\n")
    pond.write_bytes(typed.replace("facts:", "Facts:").encode("utf-8-sig"))
    assert pardner("list", "pond", "--plugin", pond).out == clean


BOMB = "".join(f"\n  k{n}: {{a: k{n + 1}, b: k{n + 1}}}" for n in range(40))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("facts: {gold: int}", "write 'number'"),
        ("facts: {gold: numbr}", "did you mean 'number'"),
        ("facts: {gold: }", "needs a type"),
        ("facts: {sky: [rain, sun]}", "one_of"),
        ("facts: {sky: {one_of: []}}", "list of words"),
        ("facts: {xs: {type: list}}", "needs 'of'"),
        ("facts: {xs: list of list of text}", "can't hold lists"),
        ("facts: {me: {place: number}}", "where an entity is"),
        ("facts: {me: {}}", "no facts"),
        ("facts: {time: number}", "built in"),
        ("facts: {__class__: text}", "can't be the name"),
        ("facts: {'a.b()': text}", "can't be the name"),
        ("facts: [gold]", "key: value"),
        ("kinds: {text: {a: number}}", "a type already"),
        ("actions: {hop: {plaec: true}}", "did you mean 'place'"),
        ("actions: {two words: }", "can't be the name"),
        ("events: {splash: {fields: {by: fly}}}", "unknown type 'fly'"),
        ("not_features: [gold]", "unknown fact"),
        ("ticks_per_second: 0", "above 0"),
        ("format: 2", "newer Pardner"),
        ("fact: {}", "did you mean 'facts'"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, pardner, line, words):
    [problem] = pardner("check", write("a.game.yaml", f"game: a\n{line}"), "--json").json
    assert problem["line"] == 2
    assert words in f"{problem['message']} {problem['hint']}"


def test_kinds_that_multiply_are_refused_at_once(write, pardner):
    file = write("a.game.yaml", f"game: a\nfacts: {{x: k0}}\nkinds:{BOMB}\n  k40: {{a: text}}")
    assert "5,000 facts" in pardner("check", file).out
