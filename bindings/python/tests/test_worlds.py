import copy
import pickle

import numpy as np
import pytest

import hoversim
from hoversim import EventKind, World


def test_a_race_runs_to_its_end(race):
    kinds = set()
    while race.race_in_progress:
        race.step(60)
        kinds |= {event.kind for event in race.events}
    assert {EventKind.GATE, EventKind.FINISH, EventKind.RACE_END} <= kinds
    assert race.race.phase is hoversim.RacePhase.FINISHED
    assert [entrant.place for entrant in race.standings] == [1, 2, 3]
    assert race.bikes[0].progress in race.standings
    assert race.dropped_events == 0


def test_arrays_agree_with_each_bikes_own_state(race):
    states, rows = race.bike_states(), race.observe()
    names = [column.name for column in hoversim.observation_columns()]
    for i, bike in enumerate(race.bikes):
        assert tuple(states.position[i]) == bike.state.position
        assert states.material[i] == bike.state.material
        assert rows[i, names.index("gap")] == bike.state.gap
        assert race.distances()[i] == bike.progress.distance > 20
    group = hoversim.ObservationGroup.RANGES
    first = names.index(hoversim.observation_columns(group)[0].name)
    assert (race.observe(race.bikes[1:2], groups=group) == rows[1:2, first : first + 7]).all()


def test_intents_are_set_for_one_bike_or_for_all():
    world = World()
    first, second = world.add_bike(), world.add_bike()
    world.set_intents(throttle=1, steer=[-0.5, 0.25], drift=np.array([False, True]))
    assert (first.intent.steer, first.intent.drift) == (-0.5, False)
    assert (second.intent.throttle, second.intent.drift) == (1, True)
    first.set_intent(second.intent, brake=1)
    assert (first.intent.steer, first.intent.brake) == (0.25, 1)
    first.set_intent()
    assert first.intent.throttle == 0


def test_the_suggested_intent_rides_as_auto_play_does(race):
    by_hand = race.copy()
    bike = by_hand.bikes[0]
    bike.set_tag(hoversim.BikeTag.AI, False)
    for _ in range(60):
        bike.set_intent(bike.suggest_intent())
        by_hand.step()
    race.step(60)
    assert bike.state.position == race.bikes[0].state.position


def test_setters_change_only_the_members_that_they_name():
    world = World()
    bike = world.add_bike("scout", pose={"position": (1, 2, 3)}, filter={"category": 4})
    bike.set_pose(yaw=0.5)
    bike.set_stats(top_speed=20)
    bike.set_footprint(mode="centre_only")
    bike.set_filter(mask=0)
    bike.set_moves(hoversim.Move.TUCK | hoversim.Move.KICK)
    bike.set_velocity(np.array([1.0, 0.0, 2.0]))
    assert bike.definition == hoversim.bike_def(
        "scout",
        pose={"position": (1, 2, 3), "yaw": 0.5},
        stats={"top_speed": 20},
        footprint={"mode": hoversim.FootprintMode.CENTRE_ONLY},
        filter=hoversim.Filter(category=4, mask=0),
        moves=["tuck", "kick"],
        velocity=(1, 0, 2),
    )
    assert bike.state.moves is hoversim.Move.TUCK | hoversim.Move.KICK
    steepness = world.sea_state.steepness
    world.set_sea_state(beaufort=7)
    assert (world.sea_state.beaufort, world.sea_state.steepness) == (7, steepness)


def test_a_host_can_boost_hit_and_restart_a_bike(race):
    bike = race.bikes[0]
    bike.set_meter(0.5)
    bike.boost(3, duration=2)
    assert (bike.state.meter, bike.state.burst_multiplier) == (0.5, 3)
    yaw_rate = bike.state.yaw_rate
    bike.hit(spin=10, cancel=hoversim.Cancel.BURSTS)
    assert bike.state.yaw_rate == pytest.approx(yaw_rate + 10)
    assert bike.state.burst_multiplier == 1
    assert bike.blended_pose(1).position == bike.state.position
    assert len(bike.probes.probes) == 5 and bike.trail.point_count > 0
    bike.enter_race(distance=300, speed=10)
    assert bike.route_location.distance == pytest.approx(300, abs=5)
    bike.respawn()
    assert bike.state.speed == 0


def test_a_packed_bike_corrects_another_world(race):
    client = race.copy()
    race.step(30)
    client.bikes[0].correct(race.bikes[0].pack())
    assert client.bikes[0].state.position == pytest.approx(race.bikes[0].state.position, abs=2e-3)
    with pytest.raises(ValueError, match="packed"):
        client.bikes[0].correct(race.bikes[0].pack()[:-1])


def test_a_removed_bike_raises(race):
    bike = race.bikes[1]
    bike.remove()
    assert not bike.exists and [other.slot for other in race.bikes] == [0, 2]
    with pytest.raises(hoversim.InputError) as caught:
        _ = bike.state
    assert caught.value.status is hoversim.Status.ERROR_STALE_ID
    race.reset()
    assert (race.tick, race.bikes, race.observe().shape[0]) == (0, [], 0)
    race.set_seed(9)
    assert race.hash == World("lagoon", seed=9).hash != World("lagoon").hash


def test_saves_copies_and_pickles_have_the_same_future(race):
    save = race.save()
    others = [race.copy(), copy.copy(race), copy.deepcopy(race), pickle.loads(pickle.dumps(race))]
    race.step(120)
    future = race.hash
    race.restore(np.frombuffer(save, np.uint8).repeat(2)[::2])
    for world in (race, *others):
        world.step(120)
        assert world.hash == future


def test_a_save_can_be_read_without_a_world(race):
    before = race.save()
    race.bikes[0].set_meter(0.125)
    assert hoversim.save_info(race.save()).hash == race.hash
    assert hoversim.save_info(race.save(light=True)).light
    assert "0.125" in [difference.second for difference in hoversim.diff_saves(before, race.save())]
    assert "bikes" in str(hoversim.save_to_dict(before))
    with pytest.raises(hoversim.InputError) as caught:
        race.restore(before[:-1])
    assert caught.value.status is hoversim.Status.ERROR_BAD_SAVE


@pytest.mark.parametrize(
    ("change", "kind", "message"),
    [
        (lambda w: World(max_bike=3), TypeError, "max_bike: unknown member.*max_bikes"),
        (lambda w: World(max_bikes=0), hoversim.InputError, "max_bikes"),
        (lambda w: World(max_bikes=-1), ValueError, "max_bikes"),
        (lambda w: World(max_bikes=2.5), TypeError, "max_bikes"),
        (lambda w: World(wakes="no"), TypeError, "wakes: wanted True or False"),
        (lambda w: World(1.5), TypeError, "track"),
        (lambda w: w.add_bike("tank"), ValueError, "bike: wanted one of racer, cruiser"),
        (lambda w: w.add_bike(moves="racing"), ValueError, "moves: wanted one of tricks"),
        (lambda w: w.add_bike(stats={"mass": "x"}), TypeError, r"stats\.mass"),
        (lambda w: w.add_bike(stats=3), TypeError, "stats: wanted a BikeStats or a dict"),
        (lambda w: w.add_bike(velocity=(1, 2)), ValueError, "velocity: wanted a sequence of 3"),
        (lambda w: w.bikes[0].push((0, float("nan"), 0)), hoversim.InputError, "nan|NaN|finite"),
        (lambda w: w.step(-1), ValueError, "hsim_world_step"),
        (lambda w: w.set_intents(steer=[0, 1]), ValueError, r"steer: wanted the shape \(3,\)"),
        (lambda w: w.set_intents(stear=1), TypeError, "stear: unknown member"),
        (lambda w: w.set_intents(host_buttons=256), ValueError, "host_buttons"),
        (lambda w: w.observe(World().add_bike() for _ in "a"), ValueError, "another world"),
        (lambda w: w.restore("text"), TypeError, "bytes"),
    ],
)
def test_bad_input_names_its_place_and_changes_nothing(race, change, kind, message):
    before = race.hash
    with pytest.raises(kind, match=message):
        change(race)
    assert race.hash == before
