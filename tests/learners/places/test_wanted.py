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
