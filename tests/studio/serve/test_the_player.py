"""What a served party knows of the player."""


def test_the_player_is_expected_left_their_place_and_heard_of_late(client):
    tree = """
        tree:
          selector:
            - {if: player_last(rest) >= 1, do: rest}
            - sequence: [{propose: sow, at: "place(4, 4)"}, claim, perform]
    """
    there = {"me": {"place": [4, 4]}, "raining": True}
    assert "start" not in client.begin(tree, player=there)
    for _ in range(10):
        client.tick()
    assert client.tick(player={"me": {"place": [5, 4]}, "raining": False})["start"][0]["place"] == [
        4,
        4,
    ]
    assert client.tick(saw=[{"action": "rest", "ago": 99}])["errors"][0]["field"] == "saw[0].ago"
    assert client.tick(saw=[{"action": "rest", "ago": 1}])["start"][0]["action"] == "rest"
