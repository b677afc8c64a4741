import pytest

OFF = """
    tree:
      utility:
        - {name: low, wait: 9, score: 1}
        - name: old idea
          enabled: false
          score: 9
          sequence: [{name: inner, wait: 1}, do: rest]
        - {name: high, wait: 9, score: 2}
"""


@pytest.fixture
def told(pardner):
    """What `why` says of a tick, or with no tick the transcript."""

    def told(run, tick=None, *arguments):
        run.party.close()
        command = ("trace", run.path) if tick is None else ("why", run.path, "--tick", tick)
        outcome = pardner(*command, *arguments)
        assert outcome.code == 0, outcome.err
        return outcome.out

    return told


def test_a_node_that_is_off_is_said_to_be_and_takes_no_score(farm, told):
    run = farm(OFF)
    run.tick(2)
    out = told(run, 1)
    assert "high: scores 2" in out and "low: scores 1" in out and "old idea" not in out
    out = told(run, 1, "--node", "inner")
    assert "'inner' is switched off." in out and "never reached" not in out
    assert "It is inside 'old idea', which has 'enabled: false'" in out


@pytest.mark.parametrize(
    ("format_", "mark", "count"),
    [
        ("text", "(off)", 1),
        ("svg", "dasharray", 3),
        ("dot", "dashed", 3),
        ("mermaid", "dasharray", 3),
    ],
)
def test_show_greys_what_is_off(pardner, write, format_, mark, count):
    tree = write("tree.yaml", OFF.replace("do: rest", "wait: 2"))
    assert pardner("show", tree, "--format", format_).out.count(mark) == count


def test_a_resumption_is_told_for_that_run_only(farm, told):
    run = farm("""
        tree:
          selector:
            - {while: raining, wait: 60}
            - name: errand
              resume: 1s
              sequence: [{name: one, wait: 0.2}, {name: two, wait: 0.5}]
    """)
    for raining, ticks in [(False, 4), (True, 2), (False, 10), (True, 20), (False, 2)]:
        run.hand.facts.raining = raining
        run.tick(ticks)
    assert "resumed at 'two'" in told(run, 8)
    assert "resumed" not in told(run, 4) + told(run, 14)
    assert "started over: it was away for longer than 1s" in told(run, 37)
    assert "Ada resumes 'errand' at 'two'" in told(run)


def test_events_are_told_as_taken_or_dropped(farm, told):
    run = farm("""
        tree:
          selector:
            - {while: raining, wait: 60}
            - sequence: [{on_event: bitten, within: 0.3}, wait: 0.2]
            - wait: 60
    """)
    run.party.event("bitten", foe="rat")
    run.tick(5)
    run.hand.facts.raining = True
    run.party.event("bitten", foe="bat")
    run.tick(10)
    run.hand.facts.raining = False
    run.tick()
    assert "takes up the event bitten (foe = rat" in told(run, 1)
    assert "drops the event bitten of tick 5" in told(run, 15)
    assert "Ada takes up the event bitten" in told(run) and "Ada drops the event" in told(run)


def test_silence_and_a_full_role_name_the_other_companion(farm, told):
    run = farm(
        """
        tree:
          selector:
            - {at_most: 1, sequence: [say: [Mine, Got it], wait: 60]}
            - sequence: [say: [Yours, Go on], wait: 60]
        """,
        companions=2,
    )
    run.tick(2)
    out = told(run, 1, "--agent", "Bo")
    assert "is taken up by Ada" in out and "stays silent: Ada is speaking" in out
    assert "Bo stays silent: Ada is speaking" in told(run)


def test_an_order_is_told_while_it_lasts(farm, told):
    run = farm("""
        orders: {hold: {at: place}}
        tree:
          selector:
            - {while: order.name == hold, sequence: [wait: 1, order_done]}
            - wait: 60
    """)
    for place, ticks in [((3, 4), 3), ((5, 5), 15)]:
        run.tick()
        run.party.order("hold", at=place)
        run.tick(ticks)
    assert "Under the order: hold at (3, 4)  [tick 1]" in told(run, 3)
    assert "Under the order: hold at (5, 5)" in told(run, 15)
    assert "Under the order" not in told(run, 0) + told(run, 16)
    assert "Ada is given the order hold at (3, 4)" in told(run)
    assert "Ada is done with the order hold" in told(run)


def test_a_subtree_tells_what_it_fixed_and_handed_back(farm, told):
    run = farm("""
        variables: {twice: 0}
        subtrees:
          double:
            params: {n: 0}
            outputs: {made: 0}
            tree: {set: {made: 2 * n}}
        tree:
          sequence:
            - {subtree: double, fixed: {n: gold}, into: {made: twice}}
            - wait: 60
    """)
    run.tick(2)
    out = told(run, 1)
    assert "fixed n = 100" in out and "handed back twice = 200" in out


def test_a_refusal_is_told_with_its_word(farm, told):
    run = farm("tree: {do: rest}")
    run.hand.refuses["rest"], run.hand.word = "Too dear", "gold"
    run.tick()
    assert "Too dear (refusal = gold)" in told(run, 0)
    assert "Too dear (refusal = gold)" in told(run)
