import pytest

from pardner.behaviours.party.party import runtime_of

RAIN = "{check: raining}"


def codes(tree):
    return [warning.code for warning in tree.warnings]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("tree: {selector: [{wait: 1}, {do: rest}]}", "unreachable"),
        ("tree: {selector: [{do: sow, result: success}, {do: rest}]}", "unreachable"),
        ("tree: {selector: [{selector: [{do: sow}, {say: hi}]}, {do: rest}]}", "unreachable"),
        ("tree: {selector: [{do: sow, retry: forever}, {do: rest}]}", "unreachable"),
        ("tree: {sequence: [{do: sow, repeat: forever}, {do: rest}]}", "unreachable"),
        ("tree: {sequence: [{say: hi, result: invert}, {do: rest}]}", "unreachable"),
        ("tree: {wait: 1, if: 1 < 2}", "constant-condition"),
        ("tree: {check: no}", "constant-condition"),
        ("variables: {x: 1}\ntree: {wait: 1}", "unused"),
        ("shared: {x: 1}\ntree: {wait: 1}", "unused"),
        (
            'tree: {set: {x: "a if max(gold, 1) > 1 else b"}}\nvariables: {x: a}',
            "quoted-expression",
        ),
        ('tree: {set: {x: "random([a, b])"}}\nvariables: {x: a}', "quoted-expression"),
        ("learners: {x: {ngram: 2}}\ntree: {wait: 1}", "unused"),
        ("subtrees: {x: {tree: {wait: 1}}}\ntree: {wait: 1}", "unused"),
        ("opinions: {x: {poles: [a, b], ask: Which}}\ntree: {wait: 1}", "unused"),
        ("opinions: {x: {poles: [a, b]}}\ntree: {wait: opinion.x}", "idle-opinion"),
        (f"tree: {{selector: [{RAIN}, {{do: rest, if: gold > 1}}]}}", "no-default"),
        (f"tree: {{selector: [{{sequence: [{{wait: 1}}, {RAIN}]}}, {{do: rest}}]}}", "starves"),
        ("tree: {selector: [{wait: 1, result: failure}, {do: rest}]}", "starves"),
        ("tree: {selector: [{say: hi, cooldown: 2}, {do: rest}]}", "starves"),
    ],
)
def test_each_warning_has_a_hint_and_can_be_silenced(tree, farm, text, code):
    [warning] = tree(text, farm.game).warnings
    assert (warning.code, warning.severity) == (code, "warning")
    assert f"# allow: {code}" in warning.hint
    first, _, rest = text.partition("\n")
    for silenced in (f"{first}  # allow: other, {code}\n{rest}", f"# Allow: {code}\n{text}"):
        assert codes(tree(silenced, farm.game)) == []
    assert codes(tree(f"{first}  # allow: other\n{rest}", farm.game)) == [code]


@pytest.mark.parametrize(
    "text",
    [
        "tree: {selector: [{do: sow}, {do: rest}]}",
        "tree: {selector: [{wait: 1, if: raining}, {wait: 1}]}",
        "tree: {selector: [{stub: running, timeout: 1, interrupts: false}, {wait: 1}]}",
        "tree: {sequence: [{do: sow, repeat: forever, until: raining}, {do: rest}]}",
        f"tree: {{selector: [{{sequence: [{RAIN}, {{wait: 1}}, {RAIN}]}}, {{do: rest}}]}}",
        "tree: {selector: [{say: hi, cooldown: 2, if: raining}, {do: rest}]}",
        "subtrees: {s: {params: {go: true}, tree: {check: go}}}\ntree: {subtree: s}",
        "variables: {x: 1}\ntree: {set: {x: 2}}",
        "opinions: {x: {poles: [a, b], min: 1, max: 1}}\ntree: {wait: opinion.x}",
        "include: [common/imitation]\ntree: {wait: 1}",
        "variables: {x: 1}",
        'variables: {x: a}\ntree: {set: {x: "run if scared else fight"}}',
        'variables: {x: a}\ntree: {set: {x: "season"}}',
    ],
)
def test_sound_trees_have_none(tree, farm, text):
    assert codes(tree(text, farm.game)) == []


def test_only_a_strict_check_fails_on_a_warning(pardner, write):
    path = write("t.yaml", "tree: {check: true}")
    assert (pardner("check", path).code, pardner("check", path, "--strict").code) == (0, 1)
    assert f"{path}:1:15: warning: 'true' is always true" in pardner("check", path).out


def after_run(pardner, write, text, *flags):
    outcome = pardner("run", write("t.yaml", text), "--json", *flags)
    assert all(warning["message"] in outcome.err for warning in outcome.json["warnings"])
    return [(warning["code"], warning["line"]) for warning in outcome.json["warnings"]]


@pytest.mark.parametrize(("guard", "found"), [("while", [("dithering", 4)]), ("if", [])])
def test_dithering_shows_after_a_run(pardner, write, guard, found):
    text = f"""
        variables: {{x: 0}}
        tree:
          selector:
            - {{wait: 3, {guard}: x % 2 == 0}}
            - wait: 9
        background: [{{set: {{x: x + 1}}}}]
    """
    assert after_run(pardner, write, text) == found


MIMIC = """
    game: towers
    learners: {habits: {classifier: knn}, combos: {ngram: 2}}
    tree:
      selector:
        - sequence:
            - selector:
                - {ngram_shortcut: combos, max_chain: %s}
                - {ask_learned_classifier: habits, among: [wait], min_examples: %s}
            - perform
        - wait: 1
"""


@pytest.mark.parametrize(
    ("max_chain", "min_examples", "found"),
    [("forever", 5, [("hidden-classifier", 7)]), (2, 5, []), (2, 999, [("too-few-examples", 8)])],
)
def test_learned_leaves_that_get_no_say_show_after_a_run(
    pardner, write, max_chain, min_examples, found
):
    history = write("waits.csv", "action\n" + "wait\n" * 200)
    flags = ["--history", history, "--seconds", 70]
    assert after_run(pardner, write, MIMIC % (max_chain, min_examples), *flags) == found


@pytest.mark.parametrize(
    ("branch", "found"),
    [
        ("{say: Help!, if: time > 0}", [("starves", 4)]),
        ("{say: Help!, if: time > 0, cooldown: 5}", []),
        (
            "{do: repair_tower, at: [20, 1], if: time > 0}",
            [("dithering", 4), ("always-refused", 4)],
        ),
    ],
)
def test_a_branch_that_gets_nothing_done_shows_after_a_run(pardner, write, branch, found):
    text = f"game: towers\ntree:\n  selector:\n    - {branch}\n    - wait: 1"
    assert after_run(pardner, write, text, "--seconds", 45) == found


def test_refusals_are_counted_by_reason_and_explain_dithering(farm):
    game = farm("tree: {selector: [{do: rest}, {wait: 1}]}")
    for reason, ticks in (("off the map", 16), ("no gold", 6)):
        game.hand.refuses["rest"] = reason
        game.tick(ticks)
    messages = {each.code: each.message for each in runtime_of(game.party).review()}
    assert messages["always-refused"].endswith("11 times: off the map (8); no gold (3)")
    assert messages["dithering"].endswith("as the game kept refusing 'do: rest': off the map")


def test_a_file_that_is_read_again_has_the_same_warnings(tree):
    for _ in range(2):
        [warning] = tree("{variables: {idle: 1}, tree: {wait: 1}}").warnings
        assert warning.code == "unused"
