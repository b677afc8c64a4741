"""The player's orders, and the game's refusals."""

import pytest

ORDERS = """
    orders:
      hold: {key: H, at: place}
      follow: {key: f, reply: Coming.}
    tree:
      selector:
        - sequence: [check: order.name == hold, {do: sow, at: order.place}, wait: 9]
        - {order_done: , if: order.age >= 0.2}
        - wait: 9
"""


def test_an_order_goes_to_one_or_to_all_and_is_acknowledged(farm):
    game = farm(ORDERS, companions=2)
    assert [(each.name, each.key, each.needs_place) for each in game.party.orders] == [
        ("hold", "h", True),
        ("follow", "f", False),
    ]
    game.party.order("follow", to="Bo")
    game.tick()
    assert [(each.order, each.speech) for each in game.party.companions] == [
        (None, None),
        ("follow", "Coming."),
    ]
    game.tick(2)
    assert game.party.companions[1].order is None
    game.party.order("hold", at=(3, 4))
    game.tick()
    assert [hand.started for hand in game.hands.values()] == [[("sow", (3, 4))]] * 2


def test_a_new_order_starts_the_branch_again(farm):
    game = farm(ORDERS)
    for place in ((3, 4), (5, 6)):
        game.party.order("hold", at=place)
        game.tick()
    assert [(job.intent.place, job.status) for job in game.hand.jobs] == [
        ((3, 4), "cancelled"),
        ((5, 6), "running"),
    ]


TRIP = "sequence: [{do: sow, at: %s}, do: rest, order_done]"


@pytest.mark.parametrize(
    "obeying",
    [
        "tree: {subtree: trip, with: {wanted: order.name == go, to: order.place}}",
        "tree: {subtree: trip, fixed: {wanted: order.name == go, to: order.place}}",
        "tree: {utility: [{score: 1 if order.name == go else 0, %s}, {score: 0.5, wait: 9}]}",
        "define: {told: order.name == go}\ntree: {while: told, resume: true, %s}",
        "variables: {to: {type: place}}\ntree: {sequence: [set: {to: order.place}, {%s}]}"
        % (TRIP % "to"),
    ],
)
def test_a_second_order_is_obeyed_however_it_reaches_its_branch(farm, obeying):
    trip = "{params: {wanted: false, to: [0, 0]}, tree: {while: wanted, %s}}" % (TRIP % "to")
    head = f"orders: {{go: {{at: place}}}}\nsubtrees: {{trip: {trip}}}\n"
    game = farm(head + obeying.replace("%s", TRIP % "order.place"))
    for place, ticks in (((5, 5), 4), ((9, 9), 8)):
        game.party.order("go", at=place)
        game.tick(ticks)
    assert [place for action, place in game.hand.started if action == "sow"] == [(5, 5), (9, 9)]
    assert game.ada.order is None


def test_a_reload_keeps_an_order_that_is_still_declared(farm, tree):
    game = farm(ORDERS)
    game.party.order("hold", at=(3, 4))
    game.tick()
    for text, kept in ((ORDERS.replace("9", "8"), "hold"), ("tree: {wait: 1}", None)):
        game.party.reload(tree(text, farm.game))
        game.tick()
        assert game.ada.order == kept


@pytest.mark.parametrize(
    ("given", "said"),
    [(("hld",), "did you mean 'hold'"), (("hold",), "needs a place"), (("follow", "Zed"), "Zed")],
)
def test_a_wrong_order_is_refused(farm, given, said):
    with pytest.raises(ValueError, match=said):
        farm(ORDERS).party.order(*given)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tree: order_done", "no orders"),
        ("tree: {check: order.name == a}", "under 'orders'"),
        ("orders: {a: {key: x}, b: {key: X}}", "has the key 'x' already"),
        ("orders: {a: {key: space}}", "one letter or digit"),
        ("orders: {hold: }\ntree: {check: order.name == hodl}", "did you mean 'hold'"),
    ],
)
def test_mistakes(problems, text, said):
    assert said in str(problems(text)[0])


def test_refusal_has_the_games_word_until_that_action_succeeds(farm):
    game = farm("""
        tree:
          reactive: false
          selector:
            - do: sow
            - {if: refusal == gold, do: rest}
            - {if: refusal == occupied, do: shout}
        background: [say: '{refusal}']
    """)
    for word in ("gold", "occupied"):
        game.hand.refuses["sow"], game.hand.word = "no", word
        game.tick(4)
    assert (game.hand.actions, game.ada.speech) == (["rest", "shout"], "occupied")
    game.hand.refuses.clear()
    game.tick(3)
    assert game.ada.speech == "none"
