"""Tree files as people type them, and as they get them wrong."""

import pytest

from pardner import LoadError, load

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


def test_five_mistakes_give_five_located_errors_with_hints(problems, farm):
    found = problems(
        """
        variables: {reserve: 50}
        tree:
          selector:
            - sequnce:
                - check: gold > reserv
            - do: watr
            - wait: 2
              timout: 3
            - perform
        """,
        farm.game,
    )
    assert [(each.line, each.column, each.hint) for each in found[:4]] == [
        (4, 7, "did you mean 'sequence'?"),
        (5, 25, "did you mean 'reserve'?"),
        (6, 11, "did you mean 'water'?"),
        (8, 7, "did you mean 'timeout'?"),
    ]
    assert (found[4].line, found[4].code, len(found)) == (9, "no-plan", 5)
    assert "propose" in found[4].hint
    assert str(found[2]).splitlines()[1:3] == ["        - do: watr", "              ^"]
    assert str(found[2]).splitlines()[0].endswith("tree.yaml:6:11: error: unknown action 'watr'")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("tree:\n  wait: 1\n  wait: 2", 3, "line 2 and line 3"),
        ("tree:\n  wait: 1\n  Name: a\n  name: b", 4, "line 3 and line 4"),
        ("tree: {wait: 1}\nTree: {wait: 2}", 2, "line 1 and line 2"),
        ("tree:\n\twait: 1", 2, "tabs"),
        ("tree:\n  say: Café".encode("cp1252"), 2, "UTF-8"),
        ("tree:\n  selector:", 2, "no children"),
        ("tree:\n  sequence: []", 2, "no children"),
        ("tree:\n  sequence:\n    wait: 1", 3, "list of children"),
        ("tree:\n  check:", 2, "empty"),
        ("tree:\n  wait: 1\n  if: ! raining", 3, "not alert"),
        ("tree:\n  wait: 1\n  if: !raining", 3, "not alert"),
        ("tree:\n  wait: 1\n  if: >3", 3, "gold > 3"),
        ("tree:\n  wait: 1\n  if: > 3", 3, "gold > 3"),
        ("variables: {x: 1}\ntree:\n  set: {x: max(0, x - 1)}", 3, "comma"),
        ("variables: {x: 1}\ntree:\n  set: {x: clamp(x, 0, 0)}", 3, "comma"),
        ("tree:\n  say: {plan.action} next", 2, "in quotes"),
        ("tree:\n  say: {plan.action}", 2, "in quotes"),
        ("tree:\n  say: Look: a rat", 2, "in quotes"),
        ("tree:\n  say: a {gold", 2, "no partner"),
        ("tree:\n  - wait: 1", 2, "under 'sequence:'"),
        ("tree:\n  wait 1", 2, "'wait: 1'"),
        ("tree: rest", 1, "'do: rest'"),
        ("tree:\n  wait: 1\n  say: hi", 3, "one type"),
        ("tree:\n  name: lost", 2, "no type"),
        ("tree:\n  wait: -1", 2, "0 or more"),
        ("tree:\n  wait: 5%", 2, "not a unit"),
        ("tree:\n  wait: 1\n  repeat: 0", 3, "1 or more"),
        ("tree:\n  wait: 1\n  retry: 1.5", 3, "whole number"),
        ("tree:\n  wait: 1\n  score: 1", 3, "child of 'utility'"),
        ("tree:\n  utility:\n    - wait: 1", 3, "'score' is missing"),
        ("tree:\n  parallel: [{wait: 1}]\n  succeed: 2", 3, "only 1"),
        ("tree:\n  selector: [{wait: 1}]\n  reactive: maybe", 3, "true or false"),
        ("tree:\n  stub: sucess", 2, "'success'"),
        ("tree:\n  do: rest\n  at: well", 3, "does not happen at a place"),
        ("tree:\n  do: shout\n  with: {volme: 1}", 3, "'volume'"),
        ("tree:\n  do: name", 2, "needs a value for 'word'"),
        ("tree:\n  set: {gold: 1}", 2, "not a variable"),
        ("variables: {gold: 1}\ntree: {wait: 1}", 1, "a fact of farm"),
        ("variables: {time: 1}\ntree: {wait: 1}", 1, "built in"),
        ("variables: {my name: 1}\ntree: {wait: 1}", 1, "underscores"),
        ("variables: {x: }\ntree: {wait: x}", 1, "no value"),
        ("events: [{event: dusk, set: {x: 1}}]\nvariables: {x: 1}", 1, "unknown event"),
        ("subtrees:\n  a:\n    tree: {wait: nope}", 3, "unknown name"),
        ("subtrees: {a: {params: {n: }, tree: {wait: n}}}\ntree: {subtree: a}", 2, "needs a value"),
        ("subtrees: {a: {tree: {wait: 1}}}\ntree: {subtree: a, with: {n: 1}}", 2, "no parameter"),
        ("subtrees:\n a: {tree: {subtree: b}}\n b: {tree: {subtree: a}}", 3, "a -> b -> a"),
        ("tree: &a {sequence: [*a]}", 1, "alias of itself"),
        ("format: 2\nnovelty: 1", 1, "newer Pardner"),
        ("game: towers\ntree: {wait: 1}", 1, "not 'farm'"),
        ("selector: [{wait: 1}]", 1, "under 'tree:'"),
        ("", 1, "empty"),
        ("learners: {a: {classifier: forrest}}", 1, "'forest'"),
        ("learners: {a: {classifer: forest}}", 1, "'classifier'"),
        ("learners:\n  a:\n    classifier: forest\n    trees: 0", 4, "from 1 to"),
        ("learners: {a: {ngram: 2, above: 90}}", 1, "90%"),
        ("learners: {a: {locate_by: [glod]}}", 1, "'gold'"),
        ("learners: {a: {ngram: 2}}\ntree: {ask_learned_classifier: a}", 2, "not a classifier"),
        ("opinions: {a: {poles: [x]}}", 1, "too few"),
        ("opinions: {a: {poles: [x, y], start: 3}}", 1, "between min and max"),
        ("opinions: {a: {poles: [x, y], observe: [{event: dawn}]}}", 1, "'change' or 'toward'"),
        ("opinions: {a: {poles: [x, y]}}\ntree: {consult_opinion: a}", 2, "give one of"),
        ("opinions: {a: {poles: [x, y]}}\ntree: {consult_opinion: a, is: z}", 2, "not a pole"),
        ("opinions: {a: {poles: [x, y], per: event.foe}}\ntree: {wait: opinion.a}", 2, "say which"),
        ("tree:\n  wait: 1\n    if: raining", 3, "line it up with 'wait'"),
        ("tree:\n  sequence:\n    - claim\n      if: raining", 3, "write 'claim:'"),
        ("tree:\n  wait:1\n  if: raining", 2, "write 'wait: 1'"),
        ("tree:\n  wait: 1\n  if raining\n  name: a", 3, "no colon"),
        ("My tree\ntree: {wait: 1}", 1, "put '#' before it"),
        ("tree:\n\xa0\xa0wait: 1\nvariables:", 2, "no-break space"),
        ("game:\xa0farm\ntree: {wait: 1}", 1, "no-break space"),
        ("```yaml\ntree: {wait: 1}\n```", 1, "Markdown"),
        ("tree:\n  say: a\x1b[0m", 2, "control character"),
        ("tree:\n  say: *sigh* well", 2, "in quotes"),
        ("tree:\n  say: [sigh] well", 2, "in quotes"),
        ("tree: {say: Hello, world}", 1, "a comma ends the value"),
        ("tree: {wait: 0,5}", 1, "with a point"),
        ("tree:\n  check: != 3", 2, "as a tag"),
        ("tree:\n  wait: none", 2, "needs a number"),
        ("tree:\n  wait: 1\n  if: null", 3, "needs true or false"),
        ("tree:\nselector: [{wait: 1}]", 2, "under 'tree:'"),
        ("tree: {fallback: [{wait: 1}]}", 1, "'selector'"),
        ("tree: {wait: 1, unless: raining}", 1, "'if: not ...'"),
        ("tree: whistle", 1, "--plugin"),
        ("tree:\n  selector:\n    - wait: 1\n    - reactive: false", 4, "it is a parameter"),
        ("variable: {x: 1}\ntree: {wait: x}", 1, "'variables'"),
        ("variables: [{x: 1}]\ntree: {wait: x}", 1, "mapping of names"),
        ("variables: {x:1}\ntree: {wait: x}", 1, "write 'x: 1'"),
        ("variables:\n  x: 0,5\ntree: {wait: x}", 2, "as 0.5"),
        ("variables: {x: {x: 3, y: 4}}\ntree: {wait: x.y}", 1, "place(3, 4)"),
        ("variables: {x: {typ: place}}", 1, "'type'"),
        ("variables: {x: []}\ntree: {set: {x: [1]}, if: x.y > 1}", 1, "no value"),
        ("variables: {x: a}\ntree: {set: {x: mee.name}}", 2, "'me'"),
        ("variables: {x: a}\ntree: {set: {x: time to go}}", 2, "in quotes"),
        ("shared: {x: 1}\ntree: {set: {x: 2}}", 2, "'shared.x'"),
        ("subtrees: {a: {wait: 1}}\ntree: {subtree: a}", 1, "'tree' is missing"),
        ("subtrees:\n  a: {params: {n: }, tree: {wait: n + oops}}", 2, "'oops'"),
        (
            "subtrees: {a: {params: {n: }, tree: {wait: n}}}\ntree: {subtree: a, with: {nn: 1}}",
            2,
            "'n'",
        ),
        ("subtrees: {a: {params: {n: 1}, tree: {wait: n}}}\ntree: {subtree: a, n: 2}", 2, "'with'"),
        (
            "subtrees: {a: {params: {n: 1}, tree: {wait: n}}}\ntree: {subtree: a, with: {n: 5%}}",
            2,
            "unit",
        ),
        ("include: gone.yaml\ntree: {subtree: theirs, if: their_flag}", 1, "No such file"),
        ("include: towers/opinions.yaml", 1, "write 'towers/opinions'"),
        ("include: ../", 1, "not a plain file"),
        ("variables: {role: {one_of: [mason, miner]}}\ntree: {check: role == masn}", 2, "'mason'"),
        (
            "shared: {role: {one_of: [mason, miner]}}\ntree: {set: {shared.role: minr}}",
            2,
            "'miner'",
        ),
        ("variables: {role: {one_of: []}}", 1, "no values"),
        ("tree: {do: sow, at: level.routes.beat}", 1, "'level.beat'"),
        ("tree: {do: sow if raining else rest}", 1, "use a selector"),
        ("tree: {do: companion_rest}", 1, "'rest'"),
        ("tree: {check: season == me}", 1, "'me.name'"),
        ("opinions: {a: {poles: [x, y]}}\ntree: {check: opinion.a is y}", 2, "leans(a, y)"),
        ("tree: wait", 1, "such as 2s"),
        ("tree: {wait: 1, repeat: once}", 1, "cooldown: forever"),
        ("tree:\n  wait: len(foes + foes[0])", 2, "can't be added to"),
    ],
)
def test_one_mistake_gives_one_error(problems, farm, text, line, words):
    [problem] = problems(text, farm.game)
    assert problem.line == line
    assert words in f"{problem.message} {problem.hint}"
    assert problem.hint


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("tree:\n  check: tme > 1 and 2 * abs(glod) < lives", [(2, 10), (2, 30), (2, 38)]),
        ("tree:\n  say: At {tme} with {glod}", [(2, 12), (2, 23)]),
        (
            "tree:\n  sequence:\n    - wat: 1\n    - say: {time} next\n"
            "    - check: > 3\n    - check: tme",
            [(3, 7), (4, 19), (5, 16), (6, 14)],
        ),
        ("game: tower\ntree: {do: mien}", [(1, 7), (2, 12)]),
        ("include: [a.yaml, b.yaml]\ntree: {wat: 1}", [(1, 11), (1, 19), (2, 8)]),
        ("subtrees:\n  a: {params: {time: 1}, tree: {wat: 1}}", [(2, 16), (2, 33)]),
        (
            "subtrees:\n  a: {params: {n: }, tree: {wait: m}}\ntree: {subtree: a}",
            [(2, 35), (3, 17)],
        ),
    ],
)
def test_one_mistake_does_not_hide_another(problems, text, places):
    assert [(each.line, each.column) for each in problems(text)] == places


@pytest.mark.parametrize(
    ("text", "use"),
    [
        ("game: towers\ngold: 5\nmap: |\n  TE", "--level"),
        ("tree: towers\ntests: []", "pardner test"),
        ("trees: [towers]\nseeds: 3", "pardner study"),
        ("tree: towers\nsearch: {reserve: [0, 9]}", "pardner tune"),
    ],
)
def test_another_kind_of_file_is_named(problems, text, use):
    [problem] = problems(text)
    assert use in problem.hint


def test_a_place_in_quotes_is_a_place(farm):
    run = farm('variables: {home: "place(3, 4)"}\ntree: {do: sow, at: home}')
    run.tick()
    assert run.hand.started == [("sow", (3, 4))]


def test_checking_says_where_it_gave_up(problems):
    found = problems("tree:\n  sequence:\n" + "  - wait: soon\n" * 300)
    assert len(found) == 201
    assert (found[-1].line, found[-1].message) == (203, "checking stopped here, after 200 errors")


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


def test_problems_in_includes_name_their_own_file(write, problems):
    write("a.yaml", "include: [b.yaml]")
    write("b.yaml", "\nvariables: {x: 1}\ninclude: [a.yaml]")
    [problem] = problems("include: [a.yaml]\ntree: {wait: 1}")
    assert (problem.file[-6:], problem.line) == ("b.yaml", 2)
    assert [name[-6:] for name in problem.message.split(" -> ")[1:]] == [
        "a.yaml",
        "b.yaml",
        "a.yaml",
    ]
    assert "No such file" in problems("include: gone.yaml")[0].message
    assert "'towers/opinions'" in problems("include: towers/opinion")[0].hint


def nested(levels, modifiers=""):
    return "tree: " + "{sequence: [" * (levels - 1) + "{wait: 1}" + f"]{modifiers}}}" * (levels - 1)


def test_the_deepest_tree_allowed_runs_with_every_modifier(farm):
    every = ", result: invert, if: true, while: true, until: false, cooldown: 1, timeout: 0.2"
    text = nested(64, every + ", repeat: 2, retry: 2, finally: {x: 1}")
    assert farm(f"variables: {{x: 0}}\n{text}").tick(3) == "rrs"


def doubling(use, define):
    return "\n".join(define(i, f"{{sequence: [{use(i - 1)}, {use(i - 1)}]}}") for i in range(1, 25))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        pytest.param("#" * 1_000_001, "1 MB", id="size"),
        pytest.param(nested(65), "64 levels", id="levels"),
        pytest.param("tree: " + "[" * 400_000, "64 levels", id="brackets"),
        pytest.param("tree:\n  sequence:\n" + "  - wait: 1\n" * 20_000, "20,000", id="nodes"),
        pytest.param(
            "background:\n- &a0 {wait: 1}\n" + doubling("*a{}".format, "- &a{} {}".format),
            "aliases",
            id="aliases",
        ),
        pytest.param(
            "tree: {subtree: s24}\nsubtrees:\n s0: {tree: {wait: 1}}\n"
            + doubling("{{subtree: s{}}}".format, " s{}: {{tree: {}}}".format),
            "20,000",
            id="subtrees",
        ),
        pytest.param(
            "tree: {subtree: s40}\nsubtrees:\n s0: {params: {n: 1}, tree: {wait: n}}\n"
            + "".join(
                f" s{i}: {{params: {{n: time}}, tree: {{subtree: s{i - 1}, with: {{n: n + n}}}}}}\n"
                for i in range(1, 41)
            ),
            "5,000 terms",
            id="arguments",
        ),
    ],
)
def test_input_past_a_limit_is_refused(problems, text, words):
    assert words in problems(text)[0].message


def test_a_missing_file_is_a_load_error(tmp_path):
    for path in (tmp_path / "none.yaml", tmp_path):
        with pytest.raises(LoadError, match="can't read this file"):
            load(path)
