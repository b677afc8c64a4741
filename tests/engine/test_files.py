"""Tree files as people type them."""

import pytest

CLEAN = """\
variables: {mood: calm}
learners:
  combos: {ngram: 2}
tree:
  selector:
    - ngram_shortcut: combos
      max_chain: 3
    - say: Café
      result: invert
"""


def meaning(tree):
    return [(node["type"], node["label"], list(node["keys"])) for node in tree.outline()]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        f"# A title\n\n---\n{CLEAN}\n\n".encode(),
        CLEAN.replace("ngram_shortcut", "N-gram shortcut").replace("max_chain", "Max Chain"),
        CLEAN.replace("tree", "TREE").replace("selector", "Selector").replace("invert", "Invert"),
        CLEAN.replace("{ngram", "{N-Gram").replace("learners", "Learners"),
        f"format: 1\nevents:\nshared:\n{CLEAN}",
    ],
)
def test_the_way_it_was_saved_does_not_matter(tree, saved):
    assert meaning(tree(saved)) == meaning(tree(CLEAN))


def test_the_field_decides_a_scalars_type(farm):
    game = farm("tree: {sequence: [{say: no, name: 010}], reactive: no}")
    game.tick()
    assert (game.ada.speech, game.ada.branch) == ("no", "010")


def test_starting_values_set_the_types(farm):
    game = farm("""
        variables:
          a: 010
          b: 50%
          c: false
          d: calm
          e: "7"
          f: [1, 2.5]
          g: place(1, 2)
          h: [[0, 0], [1, 1]]
          i: {type: Place}
          j: [north, south]
        tree: {wait: 1}
    """)
    expected = [10, 0.5, False, "calm", "7", [1, 2.5], (1, 2), [(0, 0), (1, 1)], None]
    assert list(game.ada.variables.values()) == [*expected, ["north", "south"]]


def test_an_alias_makes_a_separate_node_and_a_merge_yields_to_its_own_keys(farm):
    game = farm("""
        tree:
          sequence:
            - &once {stub: [success, failure], name: first}
            - *once
            - name: third
              <<: *once
    """)
    assert game.tick(2) == "sf"
    assert [node["name"] for node in game.steps()[0]] == ["first", "first", "third", "sequence"]


def test_a_place_in_quotes_is_a_place(farm):
    run = farm('variables: {home: "place(3, 4)"}\ntree: {do: sow, at: home}')
    run.tick()
    assert run.hand.started == [("sow", (3, 4))]


@pytest.mark.parametrize(
    ("default", "argument", "test"),
    [
        ("winter", "spring", "p == season and season == p and p in [spring] and known(p)"),
        ("", "spring", "p == season and p == spring and spring == p"),
        ("1", '"max(1, gold)"', "p + 1 == 101"),
        ("", '"max(1, gold)"', "p + 1 == 101"),
        ("gold", "0.5", "p * 2 == 1"),
        ("no", '"gold > 5"', "p == yes"),
        ("[1, 2]", "[3, 4]", "p.x == 3 and p + well == place(12, 13) and p[1] == 4"),
        ("well", "null", "not known(p)"),
        ("calm", '"1 + 1"', "p == '1 + 1'"),
    ],
)
def test_an_argument_has_the_type_that_was_meant(farm, default, argument, test):
    game = farm(f"""
        subtrees:
          a:
            params: {{p: {default}}}
            tree:
              check: {test}
        tree: {{subtree: a, with: {{p: {argument}}}}}
    """)
    assert game.tick() == "s"


def test_a_variable_with_choices_starts_as_the_first_and_takes_no_other(pardner, write):
    file = write("t.yaml", "variables: {role: {one_of: [mason, miner]}}\ntree: {say: '{role}'}")
    for given, role in (([], "mason"), (["--set", "role=miner"], "miner")):
        [ada] = pardner("run", file, "--ticks", 1, "--json", *given).json["companions"]
        assert ada["variables"] == {"role": role}
    assert "did you mean 'miner'?" in pardner("run", file, "--set", "role=minor").err


def test_forever_may_be_given_for_a_count(farm):
    game = farm("""
        subtrees: {a: {params: {n: 1}, tree: {stub: success, repeat: n}}}
        tree: {subtree: a, with: {n: forever}}
    """)
    assert game.tick(3) == "rrr"


def test_includes_merge_and_the_files_own_entries_win(write, farm):
    write("parts/base.yaml", "variables: {a: 1, b: 1}\nbackground: [{set: {b: b + 1}}]")
    write(
        "parts/more.yaml", "include: base.yaml\nsubtrees: {go: {tree: {wait: 1}}}\ntree: {say: no}"
    )
    game = farm(
        "include: [parts/more.yaml, parts\\base.yaml]\nvariables: {a: 5}\ntree: {subtree: go}"
    )
    assert game.tick() == "r"
    assert game.ada.variables == {"a": 5, "b": 2}
