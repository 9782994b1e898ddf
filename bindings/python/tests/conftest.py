import os
import subprocess
import sys
from pathlib import Path

import pytest

import hoversim

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def lagoon():
    return hoversim.Track.builtin("lagoon")


@pytest.fixture
def race(lagoon):
    """Three AI bikes, five seconds into a race of one lap."""
    world = hoversim.World(lagoon, seed=5)
    for _ in range(3):
        world.add_bike().auto_play()
    world.start_race(laps=1, countdown=0)
    world.step(300)
    return world


@pytest.fixture
def run_python():
    """Runs Python in a process of its own, where a crash or a hang is only a failure."""

    def run(*arguments):
        result = subprocess.run(
            [sys.executable, *map(str, arguments)], capture_output=True, text=True, timeout=120
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


def tally(config):
    reports = config.pluginmanager.get_plugin("terminalreporter").stats
    return {kind: len(reports.get(kind, ())) for kind in ("passed", "failed", "error", "skipped")}


def pytest_sessionfinish(session):
    if os.getenv("HSIM_NO_SKIPS") and tally(session.config)["skipped"]:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_unconfigure(config):
    """Ends with the line that ./dev test ends with."""
    counts = tally(config)
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed'] + counts['error']} failed{skipped}")
