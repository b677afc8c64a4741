"""Tree files as people get them wrong."""

import pytest

from pardner import LoadError, load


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
        ("variables: {time: 1}\ntree: {wait: 1}", 1, "built in"),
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
        ("tree:\n  wait: len(foes + foes[0])", 2, "[foes[0]]"),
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


def test_a_missing_file_is_a_load_error(tmp_path):
    for path in (tmp_path / "none.yaml", tmp_path):
        with pytest.raises(LoadError, match="can't read this file"):
            load(path)


@pytest.mark.parametrize(
    ("node", "meant", "misleading"),
    [
        ("{wait: 1, priority: 2}", "'utility'", "it is called"),
        ("{wait: 1, no_repeat: true}", "cooldown", "did you mean"),
        ("{wait: 1, no_timeout: true}", "modifiers", "did you mean"),
        ("{sequence: [{if: time > 1}, {wait: 1}]}", "'check: ...'", "add one"),
    ],
)
def test_a_hint_does_not_mislead(problems, node, meant, misleading):
    [problem] = problems(f"tree: {node}")
    assert meant in problem.hint
    assert misleading not in problem.hint
