import pytest

from pardner import Place

LEARNERS = {
    "classifier": ("{classifier: auto}", "ask_learned_classifier: mine, pick_location: anywhere"),
    "ngram": ("{ngram: 2}", "{ngram_shortcut: mine, after: player}"),
    "placer": ("{placer: auto}", "propose: sow, {pick_location: mine, where: it.likeness > 0}"),
}


def lessons(run):
    for x in range(8):
        run.show("drink", Place(9, 9))
        run.show("sow", Place(x, 3))
    run.show("drink", Place(9, 9))


@pytest.mark.parametrize("kind", LEARNERS)
def test_no_learner_acts_on_what_is_forgotten(farm, kind):
    learner, steps = LEARNERS[kind]
    text = f"""
        learners: {{mine: {learner}, anywhere: {{locate_by: []}}}}
        tree:
          sequence: [{steps}, perform]
    """
    run = farm(text, background_training=False)
    lessons(run)
    run.tick(40)
    assert "sow" in run.hand.actions
    run.party.forget(row.id for row in run.party.history if row.action == "sow")
    run.tick(3)
    run.hand.jobs.clear()
    run.show("drink", Place(9, 9))
    run.tick(40)
    assert "sow" not in run.hand.actions
    assert [note["actions"] for note in run.notes("forget")] == [{"sow": 8}]


def test_all_can_be_forgotten_and_learned_again(farm):
    text = """
        learners: {habits: {classifier: auto, retrain_every: 1}, spots: {placer: auto}}
        tree:
          sequence: [ask_learned_classifier: habits, pick_location: spots, perform]
    """
    run = farm(text, background_training=False)
    lessons(run)
    run.tick(5)
    run.party.forget([*range(99), -2])
    run.tick(30)
    assert len(run.party.history) == 0 and run.hand.actions == []
    for _ in range(5):
        run.show("rest")
    run.tick(30)
    assert set(run.hand.actions) == {"rest"} and not run.party.faults


def test_what_is_no_id_is_refused_at_once(farm):
    with pytest.raises(TypeError, match="ids of demonstrations"):
        farm("tree: {wait: 1}").party.forget("sow")
