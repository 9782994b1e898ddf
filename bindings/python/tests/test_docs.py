"""The docs' Python blocks and commands, the example and the benchmark."""

import re
from pathlib import Path

import pytest

import docs

BLOCKS = [
    block for page in docs.PAGES for block in docs.blocks_of(page) if docs.needs_python(block)
]


@pytest.mark.parametrize("block", BLOCKS, ids=[block.place for block in BLOCKS])
def test_a_block_runs(block, tmp_path):
    if "sb3" in block.code:
        pytest.importorskip("stable_baselines3")
    # The package under test was installed by such a line.
    done = Path(__file__).with_name("run.sh").read_text().splitlines()
    lines = [line for line in block.code.splitlines() if not line or line not in done]
    docs.run_block(block._replace(code="\n".join(lines)), tmp_path)


def test_the_example_learns(root, run_python):
    output = run_python(root / "examples/train.py", "--generations", 3)
    distances = [float(metres) for metres in re.findall(r"(-?\d+) m\b", output)]
    assert distances[-1] > distances[0] + 100


def test_the_benchmark_runs(root, run_python):
    output = run_python(
        root / "bench/gymnasium_rows.py", "--steps=2", "--rounds=1", "--unit-ns=500"
    )
    assert len(re.findall(r"\| (?:met|missed) \|", output)) == 8
