import pickle

import pytest

import hoversim
from hoversim import Player, Recorder, Replay


def record(world, **settings):
    recorder = Recorder(world, **settings)
    world.step(50)
    world.bikes[0].push((0, 5, 0))
    world.step(50)
    return recorder.stop()


def test_a_replay_plays_back_exactly(race, tmp_path):
    record(race).save(tmp_path / "race.replay")
    replay = pickle.loads(pickle.dumps(Replay.load(tmp_path / "race.replay")))
    replay.verify()
    assert (replay.info.first_tick, replay.info.last_tick) == (300, 400)
    assert replay.track == race.track
    assert [(tick, command["command"]) for tick, command in replay.inputs()] == [(350, "push")]
    assert list(replay.keyframes())[-1] == (400, race.save())
    player = Player(replay)
    assert [world.hash for world in player] == [replay.hash_at(t) for t in range(301, 401)]
    assert player.world.hash == race.hash
    player.seek(320)
    assert (player.tick, player.world.hash) == (320, replay.hash_at(320))


def test_a_players_world_can_be_copied_but_not_changed(race):
    world = Player(record(race)).world
    for change in (world.step, world.bikes[0].remove, lambda: Recorder(world)):
        with pytest.raises(hoversim.Error, match="copy"):
            change()
    own = world.copy()
    own.step(50)
    assert own.tick == world.tick + 50


def test_a_replay_without_its_track_needs_it(race):
    replay = record(race, embed_track=False)
    with pytest.raises(hoversim.InputError):
        replay.verify()
    replay.verify("lagoon")
    assert Player(replay, "lagoon").world.track == race.track


def test_a_diff_finds_where_two_runs_part(race):
    other = race.copy()
    recorder = Recorder(other)
    other.step(100)
    diff = record(race).diff(recorder.replay())
    assert not diff.same and diff.inputs_differ and diff.states.tick == 351


def test_a_replay_of_release_1_opens_and_can_be_rerecorded(root):
    old = Replay.load(root / "tests/replay/fixtures/replay-1.bin")
    with pytest.raises(hoversim.Error) as caught:
        old.verify()
    assert caught.value.status is hoversim.Status.ERROR_VERSION
    new = old.rerecord(finish_race=False)
    new.verify()
    assert new.info.last_tick == old.info.last_tick


def test_a_recording_that_is_cut_short_raises_and_keeps_its_start(race):
    recorder = Recorder(race, max_bytes=3 * len(bytes(record(race.copy()))))
    race.step(10_000)
    with pytest.raises(hoversim.Error) as caught:
        recorder.stop()
    assert 300 < caught.value.replay.info.last_tick < race.tick
    with pytest.raises(hoversim.Error):
        recorder.replay()


def test_a_world_has_one_recorder_at_a_time(race):
    recorder = Recorder(race)
    with pytest.raises(hoversim.Error):
        Recorder(race)
    replay = recorder.stop()
    assert recorder.stop() is recorder.replay() is replay
    Recorder(race)
    Recorder(race)


def test_damaged_bytes_are_refused(race):
    data = bytes(record(race))
    for damaged in (b"", data[:-1], data[:500] + b"?" + data[501:]):
        with pytest.raises(hoversim.InputError):
            Replay(damaged)
