import json

import pytest

from pardner.learners import Bans, LearningError, Opinion, OpinionSettings, Trainer

POLES = ("follow", "lead")


def test_not_now_lasts_its_time_but_the_place_stays_banned():
    bans = Bans(duration=100)
    bans.not_now("wall", 5, (1, 2))
    assert "not now" in bans.reason("wall", 104)
    assert bans.reason("wall", 105) is bans.reason("tower", 6, (1, 2)) is None
    assert bans.reason("wall", 999, (1.0, 2.0)) == "the player refused wall at (1, 2)"


def test_the_sixth_refused_tile_frees_the_first():
    bans = Bans(duration=0)
    for x in (0, 1, 2, 3, 4, 4):
        bans.not_now("wall", 0, (x, 0))
    assert bans.reason("wall", 0, (0, 0))
    bans.not_now("wall", 0, (5, 0))
    assert [x for x in range(6) if bans.reason("wall", 0, (x, 0))] == [1, 2, 3, 4, 5]


def test_lifting_a_never_brings_the_action_back(builder):
    bans, trainer = Bans(duration=100), Trainer(builder(40))

    def suggestion(tick):
        trainer.request(tick, bans.permanent)
        trainer.advance(tick)
        return trainer.model.rank({"gold": 9_000, "hurt": False}).best()

    bans.never("tower")
    assert suggestion(0) == "wall"
    assert "never" in bans.reason("tower", 10**9)
    bans.lift("tower")
    assert (suggestion(1), bans.reason("tower", 1)) == ("tower", None)


def test_an_opinion_moves_within_its_limits():
    opinion = Opinion(OpinionSettings(POLES, min=0.4))
    assert opinion.toward(2, 0.25).after == 1.25
    assert opinion.teach("follow").after == 1.15
    assert opinion.change(5).after == 2
    assert opinion.change(-5, cause="waited").after == opinion.value() == 0.4
    assert (opinion.pole(), opinion.last().cause) == ("follow", "waited")


def test_at_one_the_pole_follows_the_last_adjustment():
    assert Opinion(OpinionSettings(POLES)).pole() == "follow"
    opinion = Opinion(OpinionSettings(POLES, default="lead"))
    assert opinion.pole() == "lead"
    for first, second in (POLES, POLES[::-1]):
        for pole in [first] * 7 + [second] * 7:
            opinion.teach(pole)
        opinion.change(0)
        assert (opinion.value(), opinion.pole()) == (1, second)


def test_each_key_has_its_own_value_and_survives_json():
    opinion, copy = Opinion(OpinionSettings(POLES)), Opinion(OpinionSettings(POLES, max=1.5))
    opinion.change(0.8, "archer", "hurt")
    copy.restore(json.loads(json.dumps(opinion.to_json())))
    assert (opinion.value("archer"), opinion.value("bat"), opinion.value()) == (1.8, 1, 1)
    assert (copy.values(), copy.last("archer").cause) == ({"archer": 1.5}, "hurt")


@pytest.mark.parametrize("options", [{"start": 3}, {"min": 1.5, "max": 1}, {"default": "other"}])
def test_impossible_settings_are_refused(options):
    with pytest.raises(LearningError, match=next(iter(options))):
        OpinionSettings(POLES, **options)
