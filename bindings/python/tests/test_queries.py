import numpy as np
import pytest

import hoversim
from hoversim import Target


def test_any_dtype_stride_or_shape_gives_the_same_heights(race):
    x, z = np.arange(6, dtype=np.float32), np.float32([10, 20, 30, 40])
    grid = race.water_height(x, z[:, None])
    assert grid.shape == (4, 6) and grid.dtype == np.float32 and grid.std() > 0.01
    unaligned = np.frombuffer(b"\0" + x.tobytes(), np.float32, offset=1)
    for same in (x.tolist(), x.astype(">f8"), x.astype(np.int8), x.repeat(3)[::3], unaligned):
        assert (race.water_height(same, 20) == grid[1]).all()
    assert (race.water_height(x[::-1], 20) == grid[1, ::-1]).all()
    assert (race.water_height(*np.meshgrid(x, z)) == grid).all()
    assert (race.water_height(*(axis.T for axis in np.meshgrid(x, z))) == grid.T).all()
    assert race.water_height(3, 20) == grid[1, 3]
    assert race.water_height([], []).shape == (0,)


def test_samples_agree_with_each_other():
    world = hoversim.World()
    world.step(10)
    x = np.linspace(0, 40, 9)
    water = world.sample_water(x, 5)
    assert (water.height == world.water_height(x, 5)).all()
    assert np.linalg.norm(water.normal, axis=-1) == pytest.approx(1)
    assert (world.sample_water(x, 5, blend=0).height != water.height).all()
    assert world.water_velocity(x, 5).shape == (9, 3) and world.water_velocity(x, 5).any()
    above = np.stack([x, np.full(9, 2), np.full(9, 5)], axis=-1)
    assert (world.sample_surface(above).height == water.height).all()
    footprints = world.sample_footprint(above, yaw=0.3, footprint={"mode": "centre_only"})
    assert footprints.height == pytest.approx(water.height, abs=1e-5)
    assert world.cast(above, (0, -1, 0)).position[:, 1] == pytest.approx(water.height, abs=0.01)


def test_a_cast_hits_what_it_targets(race):
    bike = race.bikes[0]
    above = np.add(bike.state.position, (0, 5, 0))
    hits = race.cast(above, (0, -1, 0), radius=[0, 0.3])
    assert (hits.bike == bike.id).all() and hits.distance[0] > hits.distance[1]
    assert race.cast(above, (0, -1, 0), ignore_bike=bike).bike == 0
    assert race.cast(above, (0, -1, 0), mask=[1, 2]).bike.tolist() == [bike.id, 0]
    assert race.cast(above, (0, -1, 0), targets="water").target == Target.WATER
    assert race.cast(above, (0, -1, 0), max_distance=1).target == Target.NONE


def test_a_platform_moves_and_keeps_what_is_not_named():
    origin = dict.fromkeys("xyz", 0)
    box = {"type": "box", "position": origin, "size": dict.fromkeys("xyz", np.float32(1))}
    platform = {"position": origin, "rotation": {**origin, "y": 1, "w": 1}, "props": [box]}
    world = hoversim.World(hoversim.Track.parse({"platforms": [platform]}))
    rotation = world.platform_poses().rotation[0]
    world.move_platform(0, position=(0, 9, 0))
    world.step()
    assert tuple(world.platform_poses().position[0]) == (0, 9, 0)
    assert world.platform_poses().rotation[0] == pytest.approx(rotation)
    assert len(world.float_poses()) == world.track.info.float_count
    with pytest.raises(hoversim.InputError, match="platform"):
        world.move_platform(1, position=(0, 0, 0))


@pytest.mark.parametrize(
    ("query", "kind"),
    [
        (lambda w: w.water_height([1, 2], [1, 2, 3]), ValueError),
        (lambda w: w.water_height(["1"], 0), TypeError),
        (lambda w: w.water_height(1j, 0), TypeError),
        (lambda w: w.water_height(None, 0), TypeError),
        (lambda w: w.water_height(1e6, 0), hoversim.InputError),
        (lambda w: w.sample_water(np.nan, 0), hoversim.InputError),
        (lambda w: w.sample_surface(np.zeros((3, 2))), ValueError),
        (lambda w: w.sample_surface(0), ValueError),
        (lambda w: w.cast(np.zeros((2, 3)), np.ones((4, 3))), ValueError),
        (lambda w: w.cast((0, 0, 0), (0, 0, 0)), hoversim.InputError),
        (lambda w: w.cast((0, 0, 0), (0, 1, 0), targets="sky"), ValueError),
        (lambda w: w.sample_footprint((0, 0, 0), jaw=1), TypeError),
    ],
)
def test_a_bad_array_raises(race, query, kind):
    with pytest.raises(kind):
        query(race)
