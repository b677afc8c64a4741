"""Pools of lines, and taking turns to speak."""

import itertools

import pytest


def said(game):
    return [(note["tick"], note["agent"], note["text"]) for note in game.notes("say")]


@pytest.mark.parametrize("seed", range(5))
def test_every_line_is_used_before_any_repeats_and_the_speaker_varies(farm, seed):
    game = farm("tree: {say: [a, b, c, d], for: 0.2s}", companions=3, seed=seed)
    game.tick(80)
    ticks, speakers, lines = zip(*said(game), strict=True)
    assert ticks == tuple(range(0, 80, 2))
    assert all(set(lines[at : at + 4]) == set("abcd") for at in range(0, 40, 4))
    assert all(a != b for a, b in itertools.pairwise(lines))
    assert speakers[:6] == ("Ada", "Bo", "Cy") * 2


def test_a_topic_is_closed_across_nodes_and_companions(farm):
    first, second = (f"{{say: {text}, topic: weather, every: 3s, for: 0.1s}}" for text in "ab")
    game = farm(f"tree: {{sequence: [{first}, {second}]}}", companions=2)
    assert game.tick(61) == "s" * 61
    assert said(game) == [(0, "Ada", "a"), (30, "Bo", "a"), (60, "Ada", "a")]


def test_the_urgent_line_cuts_another_off(farm):
    game = farm("tree: {selector: [{say: Run!, priority: 2, if: raining}, {say: [Hm.]}]}", 2)
    game.tick()
    game.hands["Bo"].facts.raining = True
    game.tick()
    assert [each.speech for each in game.party.companions] == [None, "Run!"]
    assert game.notes("silent")[-1]["reason"].endswith("is speaking")


def test_a_plain_line_is_always_said(farm):
    game = farm("tree: {say: Hello}", companions=2)
    game.tick()
    assert [each.speech for each in game.party.companions] == ["Hello", "Hello"]


def test_a_pool_can_be_a_subtrees_argument(farm):
    subtree = "subtrees: {chat: {params: {lines: }, tree: {say: lines}}}"
    game = farm(subtree + "\ntree: {subtree: chat, with: {lines: ['{gold} gold']}}")
    game.tick()
    assert game.ada.speech == "100 gold"
