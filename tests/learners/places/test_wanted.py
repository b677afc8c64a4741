from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pardner.learners import History, Placer


def shown(pieces, action="wall"):
    placer = Placer(History(), background=False)
    for piece in pieces:
        kind, place = piece if isinstance(piece[0], str) else (action, piece)
        placer.saw(placer.history.record({}, kind, place))
    return placer


def test_a_correction_counts_against_its_place_and_those_round_it_until_the_player_goes_there():
    placer, places = shown([(x, 0) for x in range(4)]), [(12, 9), (13, 9), (4, 0)]
    before = placer.likeness("wall", places)
    placer.corrected("wall", (12, 9))
    there, beside, far = placer.likeness("wall", places)
    assert there == 0 and beside < before[1] / 2 and far > 0.99 * before[2]
    placer.saw(placer.history.record({}, "wall", (12, 9)))
    assert placer.likeness("wall", places)[1] > before[1]


def test_corrections_on_one_side_of_the_players_work_speak_for_all_of_that_side():
    placer, places = shown([(x, 5) for x in range(0, 21, 4)]), [(20, 7), (20, 3)]
    placer.corrected("wall", (1, 7))
    assert min(placer.welcome("tower", places)) > 0.9
    placer.corrected("wall", (5, 8))
    below, above = placer.welcome("tower", places)
    assert below <= 0.5 and above > 0.9
    placer.saw(placer.history.record({}, "wall", (12, 9)))
    assert min(placer.welcome("tower", places)) > 0.9


MAP = list(product(range(24), range(14)))


def drawn(picture):
    """Pieces in reading order, as (action, place)."""
    kinds = {"w": "wall", "t": "tower"}
    rows = enumerate(picture.split(), 3)
    return [(kinds[c], (x, y)) for y, row in rows for x, c in enumerate(row, 4) if c in kinds]


def best(placer, taken):
    free = [place for place in MAP if place not in taken]
    ranked = (
        (chance, kind, place)
        for kind in ("wall", "tower")
        for chance, place in zip(placer.wanted(kind, free), free, strict=True)
    )
    return max(ranked)


def test_where_pieces_stand_far_apart_none_is_wanted_close_beside_another():
    placer = shown([(x, 5) for x in (1, 9, 5, 13)])
    *beside, ahead = placer.wanted("wall", [(2, 5), (12, 5), (13, 6), (17, 5)])
    assert max(beside) == 0 and ahead > 0.2


PICTURES = {
    "filled": "wwwwww wwwwww wwwwww wwwwww wwwwww",
    "hollow": "wwwwww w....w w....w w....w w....w wwwwww",
    "checkerboard": "w.w.w.w. .w.w.w.w w.w.w.w. .w.w.w.w w.w.w.w. .w.w.w.w",
    "alternating": "wtwtwtwtwtwtwtwt",
    "two and one": "wwtwwtwwtwwtwwtwwt",
    "mirror": "ww..w.. .w.ww.. .www..t ....... .www..t .w.ww.. ww..w..",
}


@pytest.mark.parametrize("name", PICTURES)
def test_it_carries_a_shape_on_with_the_right_kinds(name):
    pieces = drawn(PICTURES[name])
    laid = pieces[: -max(3, len(pieces) // 5)]
    placer = shown(laid)
    for _ in range(3):
        chance, kind, place = best(placer, [at for _, at in laid])
        assert chance > 0.4 and (kind, place) in pieces
        placer.saw_other(kind, place)
        laid.append((kind, place))


@pytest.mark.parametrize("name", ["hollow", "checkerboard"])
def test_gaps_are_meant(name):
    pieces = drawn(PICTURES[name])
    gaps = set(product(range(5, 9), range(4, 8))) - {place for _, place in pieces}
    assert max(shown(pieces).wanted("wall", sorted(gaps))) < 0.15


def test_a_closed_shape_is_finished():
    pieces = drawn(PICTURES["hollow"])
    assert best(shown(pieces), [])[0] < 0.3


def test_a_helper_alone_grows_less_sure_and_its_own_ideas_lead_nowhere():
    placer, chances = shown([(x, 0) for x in range(6)]), []
    for x in range(6, 16):
        chances += placer.wanted("wall", [(x, 0)])
        placer.saw_other("wall", (x, 0))
        placer.saw_other("wall", (x, 5))
    assert chances == sorted(chances, reverse=True) and chances[0] > 0.6 > 0.4 > chances[-1]
    assert placer.wanted("wall", [(16, 5)])[0] < 0.02


def test_a_correction_ends_the_row():
    placer = shown([(x, 0) for x in range(6)])
    placer.saw_other("wall", (6, 0))
    placer.corrected("wall", (6, 0))
    there, beyond = placer.wanted("wall", [(6, 0), (7, 0)])
    assert there == 0 and beyond < 0.3


@pytest.mark.parametrize("step", [(32, 0), (0.1, 0.1), (1.3, 0.45), (0, 2.5, 0)])
def test_units_and_angles_do_not_matter(step):
    row = [tuple(7 + part * count for part in step) for count in (*range(5), 4.5)]
    onward, between = shown(row[:4]).wanted("wall", row[4:])
    assert onward > 0.5 and between < 0.05


def test_work_on_top_of_other_work_is_wanted_as_often_as_the_player_does_it():
    walls = [(x, 0) for x in range(8)]
    placer = shown([*walls, *(("paint", at) for at in walls[:6])])
    wall, ground = placer.wanted("paint", [(7, 0), (8, 0)])
    assert wall > 0.5 and ground == 0
    assert placer.wanted("dance", [(7, 0)]) == [0]


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.sampled_from("ab"), st.tuples(*[st.floats(-1e4, 1e4)] * 2)), max_size=9),
    st.booleans(),
)
def test_any_places_give_chances_that_do_not_depend_on_what_else_is_asked(pieces, is_whole):
    pieces = [(kind, (x % 7 // 1, y % 90 // 1) if is_whole else (x, y)) for kind, (x, y) in pieces]
    places = [(x + 1, y) for _, (x, y) in pieces] + [(1e9, 0)]
    together = shown(pieces).wanted("a", places)
    assert all(0 <= chance <= 1 for chance in together)
    assert shown(pieces).wanted("a", places[:1]) == pytest.approx(together[:1], abs=1e-3)


def test_corrections_spread_to_a_part_of_the_map_or_to_an_action_that_the_player_never_does():
    placer, near, far = shown([(x, 0) for x in range(4)]), (11, 9), (2, 1)
    assert placer.welcome("trench", [near, far]) == [1, 1]
    for action in ("wall", "trench"):
        placer.corrected(action, (12, 9))
        assert placer.welcome(action, [near])[0] < 0.3 and placer.welcome(action, [far])[0] > 0.99
        placer.corrected(action, (20, 2))
    assert placer.welcome("wall", [far])[0] > 0.8 > 0.4 > placer.welcome("trench", [far])[0]


@pytest.mark.parametrize("name", ["alternating", "mirror"])
def test_a_chance_follows_the_work_whatever_was_asked_before(name):
    pieces, places = drawn(PICTURES[name]), MAP[::5]
    placer = shown(pieces[:-1])
    before = placer.wanted("wall", places)
    placer.saw(placer.history.record({}, *pieces[-1]))
    one_by_one = [placer.wanted("wall", [place])[0] for place in places]
    # The network's score is rounded to a thousandth, and may fall on either side of a step.
    assert one_by_one == pytest.approx(shown(pieces).wanted("wall", places), rel=0.002) != before


@pytest.mark.parametrize("seed", range(5))
def test_a_chance_does_not_depend_on_which_other_places_are_asked_about(seed):
    pieces = Random(seed).sample(list(product(range(4, 16), range(3, 10))), 40)
    together, singly = shown(pieces), shown(pieces)
    alone = [singly.wanted("wall", [place])[0] for place in MAP]
    assert list(together.wanted("wall", MAP)) == alone


def test_a_mirror_image_begun_in_no_order_is_found_by_folding():
    side = [place for _, place in drawn("wwww... ...w... ...www. .....w. ..wwww.")]
    plan, right = [*side, *((23 - x, y) for x, y in side)], 0
    for seed in range(20):
        laid = Random(seed).sample(plan, len(side))
        placer = shown(laid)
        for _ in range(5):
            laid.append(place := best(placer, laid)[2])
            placer.saw_other("wall", place)
            right += place in plan
    assert right >= 75


def test_the_image_of_a_helpers_guess_is_no_surer_than_the_guess():
    side = [place for _, place in drawn("www.. ..w.. ..www ....w ....w")]
    placer = shown([*side, *((22 - x, y) for x, y in side)])
    [guess] = placer.wanted("wall", [(8, 8)])
    placer.saw_other("wall", (8, 8))
    assert 0.02 < guess < 0.7 and placer.wanted("wall", [(14, 8)])[0] < guess + 0.15


def test_preparing_changes_no_answer():
    first, second = shown(drawn(PICTURES["mirror"])), shown(drawn(PICTURES["mirror"]))
    for place in (5, 9), (11, 3), (12, 3):
        assert first.wanted("wall", MAP) == second.wanted("wall", MAP)
        assert first.likeness("wall", MAP) == second.likeness("wall", MAP)
        first.saw_other("wall", place), second.saw_other("wall", place)
        list(first.prepare("wall"))
