"""Python against hashes.c, which makes the same runs in C."""

import os
import subprocess

import gymnasium
import pytest

import hoversim


@pytest.fixture(scope="module")
def in_c():
    if "HSIM_C_HASHES" not in os.environ:
        pytest.skip("./dev python builds the C program")
    output = subprocess.check_output(os.environ["HSIM_C_HASHES"], text=True)
    return dict(line.split() for line in output.splitlines())


def test_a_generated_track_has_the_hash_that_it_has_in_c(in_c):
    assert hoversim.Track.generate(3).hash == int(in_c["track"])


def test_a_world_has_the_hash_that_it_has_in_c(in_c):
    world = hoversim.World(3, seed=7)
    player = world.add_bike("stunt", stats={"top_speed": 31.5})
    world.add_bike().auto_play("hard")
    world.start_race(laps=1)
    player.set_intent(throttle=0.9, steer=0.1, drift=True)
    world.step(600)
    player.push((1, 4, -2))
    world.step(600)
    assert world.standings[0].distance > 200
    assert world.hash == int(in_c["world"])


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("name", "task_id", "settings"),
    [
        ("time_trial", "hoversim/TimeTrial-v1", {}),
        ("race", "hoversim/Race-v1", {"agents_per_race": 2}),
    ],
)
def test_a_task_has_the_hash_that_it_has_in_c(in_c, name, task_id, settings, threads):
    env = gymnasium.make_vec(task_id, 16, track=3, step_limit=150, threads=threads, **settings)
    env.reset(seed=11)
    total_reward = sum(float(env.step(env.teacher())[1][-1]) for _ in range(400))
    assert total_reward == float(in_c[f"{name}_reward"]) != 0
    assert env.hash == int(in_c[name])
