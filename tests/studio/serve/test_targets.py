import pytest

TREE = """
    learners: {aims: {placer: auto}}
    tree:
      if: raining
      sequence: [propose: pick, pick_location: aims, perform]
"""


def flock(turn):
    hungers = [(3 * turn + 2 * at) % 7 for at in range(4)]
    return [
        {"id": 10 * turn + at, "place": [(5 * at + turn) % 11, at], "hunger": hunger}
        for at, hunger in enumerate(hungers)
    ]


def hungriest(crows):
    return max(crows, key=lambda crow: crow["hunger"])


@pytest.mark.parametrize("by_id", [True, False])
def test_places_may_be_entities_which_the_placer_learns_and_the_job_follows(client, by_id):
    client.begin(TREE, facts={"me": {"place": [5, 5]}})
    for turn in range(6):
        crows = flock(turn)
        client.tick(facts={"crows": crows}, places={"pick": [{"id": each["id"]} for each in crows]})
        aim = {"target": hungriest(crows)["id"]} if by_id else {"at": hungriest(crows)["place"]}
        assert "errors" not in client.tick(saw=[{"action": "pick", **aim}])
    [job] = client.tick(facts={"raining": True}, places={"pick": flock(6)})["start"]
    assert job["target"] == hungriest(flock(6))["id"]
    moved = client.tick(facts={"nearest": {"id": job["target"], "place": [9, 9]}})["moved"]
    assert moved == [{"job": job["job"], "place": [9, 9]}]


def test_a_target_needs_an_id(client):
    [error] = client.begin(TREE, places={"pick": [{"place": [1, 1]}]})["errors"]
    assert error == {"field": "places.pick", "message": "each target needs an 'id'"}
