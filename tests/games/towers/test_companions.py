import pytest

from pardner.engine.contract import Refusal, Region


@pytest.fixture
def crew(make_field):
    return make_field(companions=["Ada", "Bo"])


def two_gaps(field):
    for y in range(1, 6):
        field.put("wall", (8, y))


def test_a_companion_is_refused_the_last_way(crew):
    two_gaps(crew)
    crew.put("wall", (8, 0))
    assert crew.start("Ada", "build_trench", (8, 6)) == Refusal(
        "That would shut the last way to the town", "blockade"
    )
    places = list(crew.party.bodies["Ada"].places("build_wall", None))
    assert (12, 6) in places
    assert not {(7, 6), (8, 6), (9, 6)} & set(places)


def test_two_companions_do_not_shut_two_gaps_at_once(crew):
    two_gaps(crew)
    jobs = [crew.start("Ada", "build_wall", (8, 0)), crew.start("Bo", "build_wall", (8, 6))]
    crew.run_until(lambda: not any(job.running for job in jobs))
    assert sorted(job.status for job in jobs) == ["failure", "success"]
    assert crew.world.player_facts.way_open
    assert crew.world.gold == 5000 - 20


def test_a_companion_walls_in_neither_a_worker_nor_the_quarry(crew):
    crew.world.player.put((5, 0))
    for tile in [(4, 0), (6, 0), (0, 5)]:
        crew.put("wall", tile)
    assert crew.start("Ada", "build_wall", (5, 1)).reason == "That would wall someone in"
    assert "quarry" in crew.start("Ada", "build_wall", (1, 6)).reason


def test_someone_standing_on_the_tile_steps_aside(crew):
    job = crew.start("Ada", "build_wall", crew.world.player.tile)
    crew.run_until(lambda: not job.running)
    assert job.status == "success"
    assert crew.world.player.tile not in crew.world.buildings


def test_nothing_is_built_on_top_of_an_enemy(crew):
    crew.dummy((5, 5))
    job = crew.start("Ada", "build_wall", (5, 5))
    crew.run_until(lambda: not job.running)
    assert (job.reason, crew.world.gold) == ("Someone is standing there", 5000)


def test_the_quarry_takes_one_worker_and_the_player_comes_first(crew):
    job = crew.start("Ada", "mine")
    assert crew.start("Bo", "mine") == Refusal("Ada is working there", "occupied")
    assert not crew.party.bodies["Bo"].facts.quarry_free
    crew.order("mine")
    assert job.reason == "The player took the job over"


def test_a_cancelled_job_frees_its_gold_at_once(make_field):
    field = make_field(companions=["Ada"], gold=100)
    job = field.start("Ada", "build_tower", (5, 5))
    assert list(field.party.bodies["Ada"].places("build_tower", None)) == []
    job.cancel()
    job.cancel()
    assert field.world.gold == 100


def test_places_stay_in_the_region_nearest_first(crew):
    crew.put("wall", (5, 5))
    region = Region.around((5.2, 5), 1)
    places = list(crew.party.bodies["Ada"].places("build_tower", region))
    assert places[0] == (6, 5)
    assert sorted(places) == [(5, 4), (5, 6), (6, 4), (6, 5), (6, 6)]


def test_useful_places_leave_out_where_others_work(crew):
    ada, bo = (crew.party.bodies[name].facts for name in ("Ada", "Bo"))
    site = ada.sites.tower
    assert crew.start("Ada", "build_tower", site).running
    assert bo.sites.tower not in (site, None)


def test_in_classic_the_player_dies_as_the_second_companion_joins(make_field):
    field = make_field(
        companions=["Ada", "Bo", "Cy"],
        arrivals="{first: 3, every: 3, after: first wave}",
        waves="{first_after: 2}",
        player_dies_after=6,
    )
    assert field.world.next_companion == ("Ada", 4.9)
    field.run(7.9)
    assert (list(field.party.bodies), field.world.player.gone) == (["Ada"], False)
    field.step()
    assert (list(field.party.bodies), field.party.player_gone) == (["Ada", "Bo"], True)
    assert "player" not in [sprite.kind for sprite in field.world.scene().sprites]


def test_the_players_habits_become_events(crew):
    crew.run(5)
    assert len(crew.heard("player_waits")) == 1
    crew.order("build_wall", (14, 3))
    crew.finish_orders()
    crew.order("build_wall", (1, 2))
    far, near = crew.heard("player_works")
    assert far.forward > 0.8 > 0.2 > near.forward
    assert len(crew.heard("player_acts_first")) == 2
    assert len(crew.heard("player_keeps_away")) == len(crew.heard("player_closes_in")) == 1
