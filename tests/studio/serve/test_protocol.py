import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pardner.engine.trace import Trace, TraceError
from pardner.learners import Profiles

IDLE = "tree: {wait: 1}"
ME = {"me": {"place": [1, 1]}}


def fields(reply):
    return [each["field"] for each in reply.get("errors", ())]


def places(reply):
    return [each.get("place") for each in reply.get("start", ())]


def test_a_job_runs_until_the_game_ends_it_or_the_tree_cancels_it(client):
    tree = (
        "tree: {selector: [{name: shelter, if: raining, do: rest}, {do: sow, at: 'place(2.5, 3)'}]}"
    )
    sow = {"companion": "Ada", "action": "sow", "place": [2.5, 3]}
    assert client.begin(tree)["start"] == [{"job": 1, **sow}]
    assert client.tick() == {"kind": "ticked", "tick": 2}
    reply = client.tick(facts={"raining": True})
    assert (reply["cancel"], reply["states"][0]["branch"]) == ([1], "shelter")
    crossed = client.tick(ended=[{"job": 1, "status": "success"}, {"job": 2, "status": "success"}])
    assert not crossed.keys() & {"errors", "cancel"}
    assert client.tick()["start"][0]["job"] == 3
    assert client.tick(leave=["Ada"])["cancel"] == [3]


def test_a_job_follows_an_entity_by_its_id_and_hears_when_it_has_gone(client):
    crow = {"id": "crow", "place": [1, 1]}
    [start] = client.begin("tree: {do: shoo, at: nearest}", facts={"nearest": crow})["start"]
    assert start["target"] == "crow"
    other = {"nearest": {"id": 2, "place": [9, 9]}, "crows": [crow | {"place": [2, 2]}]}
    assert client.tick(facts=other)["moved"] == [{"job": 1, "place": [2, 2]}]
    assert client.tick(gone=["crow"])["moved"] == [{"job": 1, "place": None}]


def test_a_newcomer_starts_from_the_common_facts_and_may_have_its_own_tree(client, write):
    client.begin(IDLE, facts={"season": "winter", "nearest": {"id": 1, "place": [4, 4]}})
    own = write("own.yaml", "variables: {n: 0}\ntree: {if: n == 2, do: shoo, at: nearest}")
    reply = client.tick(join=[{"name": "Bo", "tree": str(own), "variables": {"n": 2.0}}])
    assert places(reply) == [[4, 4]]
    assert "nearest.place" in reply["needs"]["reads"]


@pytest.mark.parametrize(
    ("tree", "reads"),
    [
        (IDLE, []),
        (
            "tree: {check: any(c.hunger > 1 for c in crows)}",
            ["crows", "crows.place", "crows.hunger"],
        ),
        ("tree: {say: 'It is {season}'}", ["season"]),
        ("learners: {at: {locate_by: [me.seeds]}}\n" + IDLE, ["me.seeds"]),
        (
            "learners: {habits: {classifier: knn}}\n" + IDLE,
            ["me.seeds", "raining", "season", "nearest", "nearest.hunger"],
        ),
    ],
)
def test_it_says_which_facts_the_tree_and_its_learners_read(client, tree, reads):
    needs = client.hello(tree)["needs"]
    assert set(needs["reads"]) == {"me", "me.place", *reads}
    assert not {*needs["unread"]} & {*needs["reads"]}
    assert len(needs["unread"] + needs["reads"]) == 11


def test_places_are_pushed_as_lists_or_changes_for_all_or_for_one(client):
    def next_place(**parts):
        client.tick(ended=[{"job": len(seen), "status": "success"}])
        seen.extend(places(client.tick(**parts)))

    seen = places(client.begin("tree: {do: sow}", places={"sow": [[1.5, 1], [2, 2]]}))
    next_place(places={"sow": {"remove": [[1.5000001, 1]], "add": [[3, 3]]}})
    next_place(companions={"Ada": {"places": {"sow": [[7, 7]]}}})
    next_place(companions={"Ada": {"places": {"sow": "anywhere"}, "facts": ME}})
    assert seen == [[1.5, 1], [2, 2], [7, 7], [1, 1]]


def test_what_a_tree_lacks_is_asked_in_one_batch_and_kept_fresh(client):
    tree = """
    variables: {spot: {type: place}}
    tree:
      sequence:
        - find: spot
          among: legal(sow)
          where: sees(me, it)
          score: tile(it).damp - walk(me, it)
        - {say: "{spot}"}
    """
    answers = {
        "places": lambda question: [[2, 2], [3, 3], [4, 4]],
        "sees": lambda question: question["to"] != [4, 4],
        "tile": lambda question: {"damp": question["at"][0] * 2},
        "walk": lambda question: question["to"][0],
    }
    reply, batches, speech = client.begin(tree, facts=ME, places={"sow": "ask"}), [], []
    for _ in range(40):
        asked = reply.get("questions", ())
        batches.append([each["about"] for each in asked])
        found = [{"question": q["question"], "value": answers[q["about"]](q)} for q in asked]
        reply = client.tick(found=found)
        speech += [each["speech"] for each in reply.get("states", ())]
    assert batches[:4] == [["places"], ["sees"] * 3, ["tile", "tile", "walk", "walk"], []]
    assert set(speech) == {"(3, 3)"}


def test_three_dimensions_and_fractions(client):
    client.hello(
        "tree: {do: sow, at: 'me.place + place(0, 0, 1)'}", bounds=[[-5, -5, 0], [5, 5, 3]]
    )
    reply = client.tick(join=[{"name": "Ada"}], facts={"me": {"place": [-1.25, 0.5, 0]}})
    assert places(reply) == [[-1.25, 0.5, 1]]
    assert fields(client.tick(facts=ME)) == ["facts.me.place"]


@pytest.mark.parametrize(
    ("parts", "field", "words"),
    [
        ({"fact": {}}, "fact", "did you mean 'facts'"),
        ({"player": {"rainin": True}}, "player.rainin", "did you mean 'raining'"),
        ({"player": {"me": {"seeds": "3"}}}, "player.me.seeds", "expected a number"),
        ({"player": {"me": {"seeds": float("nan")}}}, "player.me.seeds", "not nan"),
        ({"player": {"season": "summer"}}, "player.season", "one of spring, winter"),
        ({"player": {"crows": [{"place": [1]}]}}, "player.crows[0].place", "2 numbers"),
        ({"player": {"crows": [{}] * 100_001}}, "player.crows", "100,000"),
        ({"player": []}, "player", "expected an object"),
        ({"saw": [{"action": "rest"}, {"action": "sew"}]}, "saw[1].action", "did you mean 'sow'"),
        ({"saw": [{"action": "sow", "at": "here"}]}, "saw[0].at", "expected a place"),
        ({"saw": [{}]}, "saw[0].action", "missing"),
        ({"saw": 3}, "saw", "expected a list"),
        ({"ended": [{"job": 9, "status": "success"}]}, "ended[0].job", "no job 9"),
        ({"ended": [{"job": 1, "status": "done"}]}, "ended[0].status", "'success'"),
        ({"events": [{"name": "pecked", "fields": {"x": 1}}]}, "events[0].fields.x", "harm"),
        ({"orders": [{"name": "hold"}]}, "orders[0].name", "not a known order"),
        ({"teach": [{"opinion": "x", "pole": "y"}]}, "teach[0].opinion", "not a known opinion"),
        ({"companions": {"Bo": {}}}, "companions.Bo", "has joined"),
        ({"places": {"rest": []}}, "places.rest", "action at a place"),
        ({"places": {"sow": [[1, 1], [1, True]]}}, "places.sow[1]", "not true"),
        ({"join": [{"name": "Ada"}]}, "join[0].name", "already"),
        ({"join": [{"name": "Bo", "tree": "no.yaml"}]}, "join[0].tree", "can't read"),
        ({"found": [{"question": 1, "value": 1}]}, "found[0].question", "no question"),
        ({"scene": {"sprites": [{"id": 1, "kind": "a", "x": 1}]}}, "scene.sprites[0].y", "missing"),
    ],
)
def test_a_wrong_part_of_a_tick_is_named_and_the_rest_is_used(client, parts, field, words):
    client.begin("tree: {if: raining, do: rest}")
    reply = client.tick(facts={"raining": True}, **parts)
    assert fields(reply) == [field]
    assert words in reply["errors"][0]["message"]
    assert reply["start"][0]["action"] == "rest"


@pytest.mark.parametrize(
    ("line", "field"),
    [(b"{", ""), (b"[]", ""), (b'"\xff"', ""), (b"[" * 9999, ""), (b'{"kind": "tock"}', "kind")],
    ids=lambda each: str(each)[:20],
)
def test_the_party_goes_on_after_a_line_that_is_no_message(client, line, field):
    client.begin(IDLE)
    reply = client.send(line)
    assert (reply["kind"], fields(reply)) == ("error", [field])
    assert client.send(b'\xef\xbb\xbf{"kind": "tick"}\r\n')["tick"] == 2


@pytest.mark.parametrize(
    ("tree", "more", "field", "words"),
    [
        (IDLE, {"protocol": 2, "newer": 1}, "protocol", "speaks protocol 1"),
        (IDLE, {"game": "plugin.py"}, "game", "NAME.game.yaml"),
        (IDLE, {"bounds": [[0, 0], [0, 5]]}, "bounds", "below"),
        (IDLE, {"bounds": [[0, 0]]}, "bounds[1]", "missing"),
        (IDLE, {"variables": {"n": 1}}, "variables.n", "declared"),
        (IDLE, {"opinions": {"n": 1}}, "opinions.n", "not a known opinion"),
        ("tree: {do: sew}", {}, "tree", "pal.yaml:1:12: error: unknown action 'sew'"),
    ],
)
def test_a_wrong_hello_is_named_and_leaves_the_old_party_running(client, tree, more, field, words):
    assert fields(client.tick()) == ["kind"]
    client.begin(IDLE)
    reply = client.hello(tree, **more)
    assert fields(reply) == [field]
    assert words in reply["errors"][0]["message"]
    assert client.tick()["tick"] == 2


def test_no_value_in_any_field_makes_the_server_raise(client):
    tree = """
    orders: {hold: {at: place}}
    opinions: {nerve: {poles: [timid, bold]}}
    tree: {selector: [{if: tile(me).damp > nearest.hunger, do: sow}, {do: shoo, at: nearest}]}
    """
    crow = {"id": 1, "place": [1, 2], "hunger": 1}
    sound = {
        "join": [{"name": "Ada", "variables": {}}],
        "facts": {**ME, "crows": [crow], "nearest": crow, "season": "winter"},
        "companions": {"Ada": {"facts": ME, "places": {"sow": {"add": [[1, 1]]}}}},
        "tiles": [{"at": [1, 1], "facts": {"damp": 2}}],
        "saw": [{"action": "sow", "at": [1, 1], "facts": ME}],
        "events": [{"name": "pecked", "fields": {"by": crow}}],
        "ended": [{"job": 1, "status": "refused", "word": "seeds"}],
        "found": [{"question": 1, "value": {"damp": 1}}],
        "orders": [{"name": "hold", "to": "Ada", "at": [1, 1]}],
        "teach": [{"opinion": "nerve", "pole": "bold", "amount": 1, "about": None}],
        "gone": [2],
        "scene": {"tiles": ["."], "sprites": [{"id": 1, "kind": "a", "x": 1, "y": 1}]},
    }
    client.hello(tree, trace=str(client.game) + ".trace")
    client.checks_replies = False
    odd = st.sampled_from(
        [None, True, -1, 0.5, 1e300, float("inf"), "", "_id", [], {}, [[]], [1, 2]]
    )

    @settings(max_examples=200)
    @given(st.randoms(use_true_random=False), odd)
    def check(random, value):
        owner = message = copy.deepcopy(json.loads(json.dumps(sound)))
        key = random.choice(list(owner))
        while isinstance(owner[key], dict | list) and owner[key] and random.random() < 0.8:
            owner = owner[key]
            key = random.choice(list(owner) if isinstance(owner, dict) else range(len(owner)))
        owner[key] = value
        reply = client.tick(**message)
        assert reply["kind"] == "ticked", reply

    check()


def test_faults_requests_and_opinions_come_out(client):
    tree = """
    opinions: {nerve: {poles: [timid, bold]}}
    tree: {selector: [check: 1 / me.seeds > 1, sequence: [propose: rest, ask_player, perform]]}
    """
    reply = client.begin(tree, facts={"me": {"seeds": 0}})
    assert "division by zero" in reply["problems"][0]
    [request] = reply["requests"]
    reply = client.tick(
        answers=[{"request": request["request"], "answer": "yes"}],
        teach=[{"opinion": "nerve", "pole": "bold", "amount": 0.5}],
    )
    assert (reply["requests"], reply["start"][0]["action"]) == ([], "rest")
    assert reply["opinions"][0]["value"] == 1.5


def test_files_may_come_as_text(client):
    files = {
        "in/pack.game.yaml": "game: pack\nactions: [rest]",
        "in/pal.yaml": "include: [parts.yaml]\ntree: {subtree: nap}",
        "in/parts.yaml": "subtrees: {nap: {tree: {do: rest}}}",
    }
    hello = client.greeting(IDLE) | {"game": "in/pack.game.yaml", "tree": "in/pal.yaml"}
    assert client.send(hello | {"files": files})["game"] == "pack"
    assert client.tick(join=[{"name": "Ada"}])["start"][0]["action"] == "rest"


def test_the_trace_and_profile_are_kept_and_why_and_view_need_no_plugin(client, pardner, tmp_path):
    trace, page = tmp_path / "run.trace", tmp_path / "run.html"
    client.hello("tree: {if: raining, do: rest}", trace=str(trace), profile="me")
    sprite = {"id": 1.0, "kind": "hand", "x": 1, "y": 2, "label": "Ada"}
    scene = {"tiles": ["."], "legend": {".": "grass"}, "sprites": [sprite]}
    client.tick(
        join=[{"name": "Ada"}], scene=scene | {"effects": [{"kind": "pop", "x": 1, "y": 1}]}
    )
    saw = {"action": "sow", "at": [2, 2], "facts": {"raining": True}}
    client.tick(saw=[saw, {"action": "rest"}], scene={"sprites": [sprite | {"x": 3}]})
    assert client.send({"kind": "bye"}) == {"kind": "closed"}

    history = Profiles().load("me").history("field")
    assert [(each.action, each.state["raining"]) for each in history] == [
        ("sow", True),
        ("rest", False),
    ]
    with Trace(trace) as recorded:
        last = recorded.scene(1)
    assert (list(last.tiles), last.sprites[0].x, list(last.effects)) == (["."], 3, [])
    assert "raining" in pardner("why", trace).out
    assert pardner("view", trace, "--out", page).code == 0


def test_a_save_goes_on_in_a_new_party_with_its_jobs_entities_and_order(client):
    tree = """
    orders: {hunt: {}}
    variables: {foe: {type: entity}}
    tree:
      while: order.name == hunt
      sequence: [set: {foe: nearest}, {do: sow, at: me}, {do: shoo, at: foe}, {do: pick, at: me}]
    """
    world = {**ME, "nearest": {"id": 7, "place": [3, 3]}}
    client.begin(tree, facts=world, orders=[{"name": "hunt"}])
    sowing = client.send({"kind": "save"})["data"]
    sown = client.send({"kind": "save", "ended": [{"job": 1, "status": "success"}]})["data"]

    client.hello(tree)
    world = {"me": {"place": [2, 2]}, "crows": [{"id": 7, "place": [4, 4]}]}
    reply = client.send({"kind": "load", "data": sowing, "join": [{"name": "Ada"}], "facts": world})
    assert (reply["tick"], places(reply), reply["start"][0]["resumed"]) == (1, [[2, 2]], True)
    assert client.send({"kind": "load", "data": sown})["cancel"] == [1]
    [start] = client.tick()["start"]
    assert (start["action"], start["target"], start["place"]) == ("shoo", 7, [4, 4])

    for damaged in (sown[:-9], sown.replace("Ada", "Eve"), "[]"):
        reply = client.send({"kind": "load", "data": damaged})
        assert (reply["restored"], fields(reply), reply.get("cancel")) == (False, ["data"], None)
    assert client.send({"kind": "load"})["kind"] == "error"
    assert client.tick(orders=[{"name": None}])["cancel"] == [start["job"]]


def test_inspecting_gives_the_live_tree_with_its_reasons_and_variables(client):
    client.begin("""
        variables: {mood: 3}
        tree:
          selector:
            - {name: shelter, if: raining, sequence: [do: rest, wait: 1s]}
            - {name: work, do: sow, at: "place(2, 3)"}
            - wait: 1s
    """)
    assert "minds" not in client.tick()
    [mind] = client.tick(inspect=True)["minds"]
    assert (mind["reason"], mind["variables"]) == ("In 'work': sow at (2, 3).", {"mood": "3"})
    assert [(each["depth"], each["status"], each["is_open"]) for each in mind["nodes"]] == [
        (0, "running", True),
        (1, "failure", False),
        (2, None, False),
        (2, None, False),
        (1, "running", False),
        (1, None, False),
    ]
    assert "raining" in mind["nodes"][1]["cause"]


def test_companions_go_on_when_the_trace_can_no_longer_be_written(client, tmp_path, monkeypatch):
    def fill_up(*_):
        raise OSError(28, "No space left on device")

    client.hello("tree: {do: rest, timeout: 1s}", trace=str(tmp_path / "run.trace"))
    client.tick(join=[{"name": "Ada"}])
    monkeypatch.setattr("pardner.engine.trace.database.Database.insert", fill_up)
    client.checks_replies = False
    replies = [client.tick() for _ in range(450)]
    assert [each["tick"] for each in replies] == list(range(2, 452))
    assert any("start" in each for each in replies[-20:])
    assert (
        len([text for each in replies for text in each.get("problems", ()) if "space" in text]) == 1
    )
    with pytest.raises(TraceError, match="No space"):
        client.server.__exit__()
