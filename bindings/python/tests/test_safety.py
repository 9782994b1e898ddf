"""Lifetimes, threads and forks."""

import gc
import multiprocessing
import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from operator import methodcaller

import numpy as np
import pytest

import hoversim
from hoversim import Player, Recorder, Track, VectorEnv, World

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def in_threads(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


def in_a_fork(check):
    child = multiprocessing.get_context("fork").Process(target=check, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_an_object_keeps_all_that_it_needs(run_python, monkeypatch):
    # The C library then fills memory as it is freed, so that a later use shows.
    monkeypatch.setenv("MALLOC_PERTURB_", "165")
    run_python(__file__)


def use_objects_whose_owners_have_gone():
    bike = World(Track.builtin()).add_bike()
    recorder = Recorder(bike.world)
    bike.world.__init__("harbour")
    bike.world.add_bike()
    view, track = Player(recorder.replay()).world, recorder.replay().track
    env = VectorEnv(2, track=Track.generate(1), threads=2)
    env.reset(seed=0)
    rider = env.bike(1)
    cycle = [env, Recorder(World(track)), Player(recorder.stop())]
    cycle.append(cycle)
    del recorder, env, cycle
    gc.collect()
    assert view.track == track == Track.builtin() and view.copy().hash == view.hash
    assert len(track.triangles()) == len(Track.builtin().triangles())
    rider.auto_play()
    rider.world.step(120)
    assert rider.state.speed > 5 and bike.exists
    # The interpreter exits while this is running.
    threading.Thread(target=rider.world.step, args=[10**9], daemon=True).start()


@pytest.mark.parametrize("make", [hoversim.Env, lambda: VectorEnv(2, threads=2)])
def test_a_closed_environment_raises(make):
    env = make()
    env.reset()
    action = env.teacher()
    env.close()
    env.close()
    for call in (env.reset, env.teacher, lambda: env.step(action), lambda: env.hash):
        with pytest.raises(hoversim.Error, match="closed"):
            call()


def test_closing_ends_the_threads():
    def threads():
        return set(os.listdir("/proc/self/task"))

    before = threads()
    env = VectorEnv(64, threads=4)
    own = threads() - before
    assert len(own) == 3
    env.close()
    deadline = time.monotonic() + 60
    while own & threads() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not own & threads()


def test_threads_take_turns_on_one_world(race):
    alone = race.copy()
    alone.step(2 * 100 * 5)
    recorder = Recorder(race)

    def step():
        for _ in range(100):
            race.step(5)

    def read():
        for _ in range(30):
            _ = race.events, race.observe(), race.water_height(range(99), 0)
            recorder.replay()

    in_threads(step, step, read)
    assert race.hash == alone.hash
    recorder.stop().verify()


def test_threads_take_turns_on_one_environment_and_may_close_it():
    shared, alone = (VectorEnv(32, threads=2, step_limit=9, seed=1) for _ in range(2))
    actions = np.ones(shared.action_space.shape)

    def step(env=shared, count=100):
        for _ in range(count):
            env.step(actions)

    shared.reset(), alone.reset()
    in_threads(step, step, step)
    step(alone, 300)
    assert shared.hash == alone.hash
    with pytest.raises(hoversim.Error, match="closed"):
        in_threads(lambda: step(count=10**9), shared.close)


def test_a_forked_child_steps_on_threads_of_its_own():
    env = VectorEnv(32, threads=2)
    env.reset(seed=0)
    actions = np.ones(env.action_space.shape)
    env.step(actions)
    alone = VectorEnv(32)
    alone.reset(seed=0)
    alone.step(actions), alone.step(actions)

    def check():
        threads = len(os.listdir("/proc/self/task"))
        env.step(actions)
        assert env.hash == alone.hash and len(os.listdir("/proc/self/task")) == threads + 1
        env.close()

    in_a_fork(check)
    env.step(actions)
    assert env.hash == alone.hash


def test_a_forked_child_refuses_an_object_that_was_in_use(race):
    idle, recorder = race.copy(), Recorder(race)
    inside, forked = threading.Event(), threading.Event()

    class Slow(float):
        def __index__(self):
            inside.set()
            forked.wait()
            return 1

    def check():
        nonlocal recorder
        idle.step()
        for call in (race.step, recorder.stop):
            with pytest.raises(hoversim.Error, match="forked"):
                call()
        del recorder, call

    def fork():
        inside.wait()
        try:
            in_a_fork(check)
        finally:
            forked.set()

    # This call holds the world's lock while it converts its arguments.
    thread = threading.Thread(target=lambda: race.bikes[0].set_filter(mask=Slow()))
    thread.start()
    fork()
    thread.join()


def test_a_process_pool_steps_an_environment():
    env = VectorEnv(4, track=[1, "harbour"], threads=2)
    env.reset(seed=0)
    step = methodcaller("step", env.teacher())
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert (pool.submit(step, env).result()[0] == step(env)[0]).all()
        with pytest.raises(hoversim.InputError, match="tick_rate"):
            pool.submit(World, tick_rate=1).result()


if __name__ == "__main__":
    use_objects_whose_owners_have_gone()
