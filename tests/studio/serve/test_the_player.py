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


def test_a_job_is_corrected_and_the_correction_taken_back(client):
    first = client.begin("tree: {sequence: [{propose: sow, at: 'place(4, 4)'}, perform]}")
    [job] = first["start"]
    reply = client.tick(correct=[job["companion"], "Nobody"])
    assert (reply["cancel"], reply["errors"][0]["field"]) == ([job["job"]], "correct[1]")
    told = {"id": 0, "companion": job["companion"], "action": "sow", "place": [4, 4]}
    assert reply["corrections"] == [told | {"how": "stopped"}]
    assert client.tick().keys().isdisjoint({"start", "corrections"})
    reply = client.tick(forget_corrections=[0], never=["rest"])
    assert (reply["corrections"], reply["banned"], len(reply["start"])) == ([], ["rest"], 1)


def test_the_player_sets_independence(client):
    client.begin("{variables: {independence: 0}, tree: {if: independence > 0.5, do: rest}}")
    refused = client.tick(independence=2)
    assert ("start" in refused, refused["errors"][0]["field"]) == (False, "independence")
    assert client.tick(independence=0.8)["start"][0]["action"] == "rest"
