import sqlite3

import pytest

from pardner import Place

LEARNER = """
    learners:
      habits: {{classifier: {kind}}}
      places: {{locate_by: []}}
    tree:
      sequence:
        - name: rich
          check: gold > 50
        - ask_learned_classifier: habits
          except: [rest]
        - pick_location: places
        - ask_player
        - perform
"""


@pytest.fixture
def why(pardner):
    def why(run, *arguments):
        run.party.close()
        outcome = pardner("why", run.path, *arguments)
        assert outcome.code == 0, outcome.err
        return outcome

    return why


def taught(farm, kind="knn"):
    """The player sows on ticks 0 to 11, but rests on every fourth. Ends as Ada asks."""
    run = farm(LEARNER.format(kind=kind), companions=0, background_training=False)
    for number in range(12):
        if number % 4 == 3:
            run.show("rest", raining=True)
        else:
            run.show("sow", Place(3, 4))
        run.tick()
    run.join("Ada")
    run.tick(15)
    assert run.party.requests
    return run


def test_an_action_is_traced_back_to_the_guards_and_demonstrations_behind_it(farm, why):
    run = taught(farm)
    run.hand.facts.gold = 7
    run.party.answer(run.party.requests[0].id, "yes")
    run.tick(2)
    [explanation] = why(run, "--json").json
    assert explanation["headline"] == "Ada is doing sow at (3, 4)."
    lines = explanation["lines"]
    texts = [line.get("text") for line in lines]
    assert "sequence › perform" in texts
    # The values from when the guard let it through, and not those of now.
    assert "gold = 100" in texts
    assert "the player answered Yes" in texts
    assert [line["title"] for line in lines if line["kind"] == "chosen"] == ["sow"]
    moments = {line["tick"] for line in lines if line["kind"] == "demonstration"}
    assert moments and moments <= {0, 1, 2, 4, 5, 6, 8, 9, 10}


@pytest.mark.parametrize(
    ("kind", "evidence"),
    [
        ("knn", "In the 5 nearest situations: sow"),
        ("tree", "(it was false)"),
        ("bayes", "Weighed most for it (beside rest)"),
        ("forest", "of 10 trees voted for it"),
        ("auto", "count most in the blend"),
    ],
)
def test_a_request_shows_each_kind_of_classifiers_evidence(farm, why, kind, evidence):
    out = why(taught(farm, kind)).out
    assert "Ada is asking the player about sow at (3, 4)." in out
    assert evidence in out
    assert "Why this place" in out


def test_what_was_ruled_out_is_named_with_its_reason(farm, why):
    assert "Ruled out: rest (in 'except')" in why(taught(farm, "bayes")).out


def test_a_shortcut_shows_its_counts(farm, why):
    run = farm("""
        learners: {combos: {ngram: 2, above: 50%}}
        tree:
          sequence: [{ngram_shortcut: combos, after: player}, perform]
    """)
    for action in ["sow", "water"] * 3 + ["sow", "drink", "sow"]:
        run.show(action, Place(2, 2))
    run.tick()
    out = why(run).out
    assert "What the player did next after sow:\n  → water: 3 of 4\n    drink: 1 of 4" in out


X = "{name: x, wait: 9}"


@pytest.mark.parametrize(
    ("root", "expected"),
    [
        (f"selector: [{{wait: 9}}, {X}]", "'wait: 9' comes before 'x', and is running."),
        (f"sequence: [{{wait: 9}}, {X}]", "'x' comes after 'wait: 9', which is still running."),
        (f"sequence: [{{check: gold > 200}}, {X}]", "gold = 100"),
        ("sequence: [{name: x, say: hi}, {wait: 9}]", "'x' is done, and its sequence has moved"),
        ("parallel: [{name: x, say: hi}, {wait: 9}]", "'x' has ended, and waits for the rest"),
        (f"sequence: [{X}], if: raining", "'if' saw raining = false"),
        (f"sequence: [{X}], until: gold > 5", "'until' saw gold = 100"),
        ("name: x, wait: 9, if: gold > 5, while: raining", "'while' saw raining = false"),
        ("name: x, say: hi, cooldown: 5", "cooling down until tick 50"),
        ("name: x, wait: 9, timeout: 0.2", "'timeout: 0.2' ran out"),
        ("name: x, check: 1 / (gold - 100) > 0", "fault: "),
        ("name: x, check: gold > 5, result: invert", "it succeeded, but has 'result: invert'"),
        (
            "selector: [{name: x, check: time > 0, interrupts: false}, {wait: 9}]",
            "'x' has 'interrupts: false'",
        ),
        (
            "selector: [{name: x, check: time > 0}, {wait: 9}], reactive: no",
            "has 'reactive: false', so it went on with 'wait: 9'",
        ),
        ("utility: [{name: x, wait: 9, score: 1}, {wait: 8, score: 4}]", "wait: 8: scores 4"),
        ("random: [{name: x, wait: 9, weight: 0}, {wait: 8}]", "The draw fell on 'wait: 8'"),
        (f"selector: [{{name: up, check: time >= 0.2}}, {X}]", "interrupted by 'up'"),
        (
            f"selector: [{{wait: 9}}, {{name: far, sequence: [{{sequence: [{X}]}}]}}]",
            "'wait: 9' comes before 'far'",
        ),
    ],
)
def test_why_not_names_what_kept_a_node_from_running(farm, why, root, expected):
    run = farm(f"tree: {{{root}}}")
    run.tick(3)
    assert expected in why(run, "--tick", 2, "--node", "x").out


def test_why_not_says_when_the_node_did_run(farm, why):
    run = farm("tree: {name: x, say: hi, if: 'time == 0.1 or time == 0.7'}")
    run.tick(10)
    [explanation] = why(run, "--tick", 4, "--node", "X", "--json").json
    assert (explanation["before"], explanation["after"]) == (1, 7)
    assert explanation["coverage"] == {"failure": 8, "success": 2}


def test_a_waiting_branch_says_how_it_fared_when_last_tried(farm, why):
    run = farm("""
        tree:
          selector:
            - {name: shop, interrupts: false, sequence: [{check: gold > 200}, {name: x, wait: 1}]}
            - wait: 9
    """)
    run.tick(5)
    out = why(run, "--node", "x").out
    assert "that branch was tried\n  ✗ shop: gold > 200 is false  [tick 0]\n    gold = 100\n" in out


def test_values_from_an_earlier_tick_say_when_they_were_noted(farm, why):
    run = farm("tree: {check: gold > 200}")
    run.tick(30)
    assert "gold = 100\n" in why(run, "--tick", 0).out
    assert "gold = 100  [noted at tick 0]" in why(run, "--tick", 11).out


def test_a_reload_is_explained_with_the_tree_of_the_time(farm, tree, why):
    run = farm("tree: {name: old, wait: 9, if: gold > 1}")
    run.tick(2)
    run.party.reload(tree("tree: {name: new, do: rest}", farm.game))
    run.tick(2)
    assert "Ada is running 'old'" in why(run, "--tick", 1).out
    assert why(run, "--tick", 2, "--json").json[0]["headline"] == "Ada is doing rest."


def test_the_whole_run_spans_a_reload(farm, tree, why):
    run = farm("tree: {selector: [{name: nap, wait: 9}]}")
    run.tick(3)
    run.party.reload(tree("tree: {selector: [{do: rest}, {name: nap, wait: 9}]}", farm.game))
    run.tick()
    [found] = why(run, "--node", "nap", "--json").json
    assert (found["coverage"], found["before"]) == ({"running": 3, "interrupted": 1}, 2)


def test_an_entity_is_said_to_be_followed(farm, why):
    run = farm("tree: {do: chase, at: foe}")
    run.hand.facts.foe = farm.Foe(Place(1, 2))
    run.tick()
    assert "Ada is doing chase, following rat, which was at (1, 2) at first." in why(run).out


def test_each_stay_of_a_companion_who_rejoined_is_named(farm, pardner):
    run = farm("tree: {wait: 9}")
    run.tick(2)
    run.party.leave("Ada")
    run.tick(2)
    run.join("Ada")
    run.tick()
    run.party.close()
    stays = "Ada is there from tick 0 to 1, Ada is there from tick 4 to 4"
    assert stays in pardner("why", run.path, "--tick", 3).err


def test_a_refusal_is_the_headline(farm, why):
    run = farm("tree: {do: rest}")
    run.hand.refuses["rest"] = "too noisy"
    run.tick()
    assert "Ada tries rest, but the game refuses: too noisy." in why(run).out


TWINS = """
    subtrees: {nap: {tree: {name: doze, wait: 9}}}
    tree:
      selector:
        - {name: day, subtree: nap}
        - {name: night, subtree: nap}
"""


@pytest.mark.parametrize("name", ["night/doze", "Night / Doze", "tree/night/doze"])
def test_copies_of_a_subtree_are_told_apart_by_their_branch(farm, why, name):
    run = farm(TWINS, companions=2)
    run.tick()
    [explanation] = why(run, "--node", name, "--agent", "bo", "--json").json
    assert (explanation["agent"], explanation["node"]) == ("Bo", "tree/night/doze")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--node", "doze"], "2 nodes are called 'doze'"),
        (["--node", "nigth"], "did you mean 'night'"),
        (["--tick", 5], "there is no tick 5; the last is 4"),
        (["--tick", 0], "Ada is there from tick 2 to 4"),
        (["--agent", "Zed"], "no companion in this trace is called 'Zed'"),
    ],
)
def test_a_wrong_question_gets_a_hint(farm, pardner, arguments, message):
    run = farm(TWINS, companions=0)
    run.tick(2)
    run.join("Ada")
    run.tick(3)
    run.party.close()
    outcome = pardner("why", run.path, *arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_names_stay_text_in_the_terminal(farm, why):
    run = farm('tree: {name: "[red]</script><b>\\e[2J", wait: 9}')
    run.tick()
    out = why(run).out
    assert "[red]</script><b>" in out and "\x1b" not in out


def cut_off(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def make_newer(path):
    database = sqlite3.connect(path)
    database.execute("PRAGMA user_version = 99")
    database.close()


@pytest.mark.parametrize("command", ["why", "view"])
@pytest.mark.parametrize(
    ("ticks", "spoil", "message"),
    [
        (3, cut_off, "damaged or cut off"),
        (3, make_newer, "needs a newer Pardner"),
        (3, lambda path: path.write_text("tree: {wait: 1}"), "not a Pardner trace"),
        (3, lambda path: path.unlink(), "can't read this file"),
        (0, lambda path: None, "has no ticks"),
    ],
)
def test_an_unusable_trace_gets_a_message(farm, pardner, tmp_path, command, ticks, spoil, message):
    run = farm("tree: {wait: 9}")
    run.tick(ticks)
    run.party.close()
    spoil(run.path)
    page = tmp_path / "page.html"
    outcome = pardner(command, run.path, *(["--out", page] if command == "view" else []))
    assert outcome.code == 1
    assert message in outcome.err and run.path.name in outcome.err
    assert not page.exists()
