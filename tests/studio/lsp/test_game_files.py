def labels(reply):
    return [each["label"] for each in (reply["items"] if isinstance(reply, dict) else reply)]


def test_a_tree_is_completed_from_the_game_file_beside_it(client, write):
    write("pond.game.yaml", "game: pond\nactions: [hop, croak]")
    client.open("game: pond\ntree:\n  do: ‸")
    assert {"hop", "croak"} <= set(labels(client.ask("completion")))


def test_a_game_file_is_checked_and_completed_as_one(client):
    client.open("game: pond\nfacts: {flies: int}\n", "pond.game.yaml")
    [problem] = client.diagnostics()
    assert client.covered(problem["range"]) == "int"
    client.open("game: pond\nref‸", "other.game.yaml")
    assert "refusals" in labels(client.ask("completion"))
