from threading import Event

from sklearn.dummy import DummyClassifier

from pardner.learners import ClassifierSettings, History, Trainer

TREE = ClassifierSettings("tree")


def play(trainer, rows):
    """One demonstration a tick. Gives the hand-overs, and the answer on every tick."""
    trainings, answers = [], []
    for tick, row in enumerate(rows):
        trainings.append(trainer.advance(tick))
        answers.append(trainer.model.rank(row.state, trainer.history.previous).choices)
        trainer.saw(trainer.history.record(row.state, row.action), tick)
    return [(t.started, t.finished, t.examples) for t in trainings if t], answers


def test_a_model_takes_over_exactly_after_the_delay(builder):
    trainer = Trainer(History(), TREE, delay=4)
    assert play(trainer, builder(30))[0] == [(9, 13, 10), (19, 23, 20)]
    assert trainer.due == 33
    assert trainer.times.count == 2


def test_fits_run_one_at_a_time_and_wait_their_turn(builder):
    trainings, _ = play(Trainer(History(), TREE, delay=25), builder(60))
    assert trainings == [(9, 34, 10), (34, 59, 34)]


def test_a_thread_changes_no_answer(builder):
    runs = [play(Trainer(History(), delay=3, background=on), builder(45)) for on in (True, False)]
    assert runs[0] == runs[1]
    assert runs[0][0][0] == (9, 12, 12)  # auto also counts what it missed during the fit


def test_never_retraining_trains_only_on_request(builder):
    trainer = Trainer(History(), ClassifierSettings("tree", retrain_every=None))
    assert play(trainer, builder(30))[0] == []
    trainer.request(30)
    assert trainer.advance(30).examples == 30


def test_asking_again_with_nothing_new_does_nothing(builder):
    trainer = Trainer(builder(), TREE)
    trainer.request(0)
    trainer.advance(0)
    trainer.request(1, banned=[])
    assert trainer.due is None


def test_auto_learns_from_the_first_demonstration():
    trainer = Trainer(History())
    trainer.request(0)
    trainer.advance(0)
    trainer.saw(trainer.history.record({"gold": 1}, "mine"), 1)
    ranking = trainer.model.rank({})
    assert (ranking.best(), ranking.evidence()["demonstrations"]) == ("mine", [0])
    trainer.saw(trainer.history.record({"gold": 2}, "mine"), 2)
    assert ranking.evidence()["examples"] == 1


def test_a_late_model_is_seen_without_waiting(builder):
    release = Event()

    def slow():
        assert release.wait(30)
        return DummyClassifier()

    trainer = Trainer(builder(), ClassifierSettings("slow"), delay=10, plugins={"slow": slow})
    trainer.request(0)
    assert (trainer.late(9), trainer.advance(9), trainer.late(10)) == (False, None, True)
    trainer.history.record({"new": "fact"}, "dance")
    release.set()
    assert trainer.advance(10).examples == 120
    assert not trainer.late(10)


def test_a_failed_fit_is_reported_and_the_old_model_stays(builder):
    makers = [DummyClassifier, lambda: DummyClassifier(strategy="nonsense")]
    plugins = {"flaky": lambda: makers.pop(0)()}
    trainer = Trainer(builder(), ClassifierSettings("flaky"), plugins=plugins)
    trainer.request(0)
    assert trainer.advance(0).error is None
    model = trainer.model
    trainer.request(1, banned=["wall"])
    assert "flaky could not be fitted" in trainer.advance(1).error
    assert trainer.model is model
