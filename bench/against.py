"""Times the working tree against another commit, and prints each row's speed-up.

Both libraries are release builds, and both are linked to today's benchmark, so they run the same
scenes. The two take turns on each row, so that noise falls on both alike.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = ROOT / "build-against"
WORKER_SOURCES = [
    "agents.c",
    "bench.c",
    "floats.c",
    "rows.c",
    "scene.c",
    "terrain.c",
    "work.c",
    "worker.c",
]

# The speed-ups wanted over release 1.0.0, with AVX-512 and with AVX2.
RELEASE_1 = "f86ab20"
TARGETS = {
    "wake": (3.5, 2.2),
    "footprint": (1.3, 1.1),
    "height": (1.2, 1.2),
    "step_1": (1.5, 1.5),
    "step_8": (1.5, 1.25),
    "step_8_land": (1.4, 1.2),
    "step_80": (2.0, 1.4),
    "observe": (2.5, 2.0),
    "observe_harbour": (2.5, 2.0),
}
# Any other row must be no slower. One that falls short by less than this is too close to call.
NOISE = 0.03


def output_of(*command: str | Path, stdin: bytes = b"") -> bytes:
    result = subprocess.run(command, cwd=ROOT, input=stdin, capture_output=True)
    if result.returncode != 0:
        sys.exit(
            f"bench: {shlex.join(map(str, command))} failed:\n"
            + (result.stdout + result.stderr).decode(errors="replace")
        )
    return result.stdout


def build_worker(source: Path, build: Path) -> Path:
    """Builds the library in `source`, and links today's worker to it."""
    print(f"bench: building {build.relative_to(ROOT)}", file=sys.stderr)
    if not (build / "build.ninja").exists():
        output_of("meson", "setup", build, source, "-Dtests=disabled")
    output_of("ninja", "-C", build, "src/libhoversim.a")
    output_of(
        *shlex.split(os.environ.get("CC", "cc")),
        "-std=c11",
        "-O2",
        "-D_XOPEN_SOURCE=700",
        "-I",
        source / "include",
        *(ROOT / "bench" / name for name in WORKER_SOURCES),
        build / "src/libhoversim.a",
        "-lcjson",
        "-lm",
        "-pthread",
        "-o",
        build / "worker",
    )
    return build / "worker"


def check_out(commit: str) -> Path:
    source = CACHE / commit[:12]
    if not (source / "extracted").exists():
        source.mkdir(parents=True, exist_ok=True)
        output_of("tar", "-x", "-C", source, stdin=output_of("git", "archive", commit))
        (source / "extracted").touch()
    return source


class Worker:
    """A running worker.c."""

    def __init__(self, program: Path, simd: str) -> None:
        self.process = subprocess.Popen(
            [program, simd], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.simd, *self.rows = self.read_line().split()

    def read_line(self) -> str:
        assert self.process.stdout
        return self.process.stdout.readline() or sys.exit(f"bench: {self.process.args!r} failed")

    def least_ns(self, row: str) -> float:
        print(row, file=self.process.stdin, flush=True)
        return float(self.read_line())


def format_time(ns: float) -> str:
    scale, unit = next(
        (scale, unit)
        for scale, unit in [(1, "ns"), (1e3, "us"), (1e6, "ms"), (1e9, "s")]
        if ns < 999.5 * scale or unit == "s"
    )
    return f"{ns / scale:.3g} {unit}"


def target_of(row: str, commit: str, simd: str) -> float:
    if commit.startswith(RELEASE_1) and row in TARGETS and simd in ("avx512", "avx2"):
        return TARGETS[row][simd == "avx2"]
    return 1.0


def print_table(times: dict[str, tuple[float, float]], commit: str, simd: str) -> None:
    line = "| {:<15} | {:>8} | {:>8} | {:>8} | {:>6} | {:<6} |"
    print(f"Vector unit: {simd}\n")
    print(line.format("row", commit[:7], "now", "speed-up", "target", "result"))
    print(line.format("---", "---:", "---:", "---:", "---:", "---"))
    for row, (old, new) in times.items():
        target = target_of(row, commit, simd)
        close = target == 1 and old / new >= 1 - NOISE
        result = "met" if old / new >= target else "close" if close else "missed"
        print(
            line.format(
                row, format_time(old), format_time(new), f"{old / new:.2f}x", f"{target:g}x", result
            )
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--against", required=True, metavar="COMMIT")
    parser.add_argument("--simd", default="widest", metavar="NAME")
    parser.add_argument("--rounds", type=int, default=12, metavar="N", help="turns for each row")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("rows", nargs="*", metavar="ROW")
    options = parser.parse_intermixed_args()
    if options.rounds < 1:
        parser.error(f"--rounds: wanted 1 or more, found {options.rounds}")

    commit = (
        output_of("git", "rev-parse", "--verify", options.against + "^{commit}").decode().strip()
    )
    source = check_out(commit)
    old = Worker(build_worker(source, source / "build"), options.simd)
    new = Worker(build_worker(ROOT, CACHE / "working-tree"), options.simd)
    shared = [row for row in new.rows if row in old.rows]
    for row in options.rows:
        if row not in shared:
            parser.error(f'wanted one of the rows {", ".join(shared)}; found "{row}"')

    times: dict[str, tuple[float, float]] = {}
    for _ in range(options.rounds):
        times = {row: (old.least_ns(row), new.least_ns(row)) for row in options.rows or shared}
    if options.json:
        rows = {row: {"against": a, "now": b} for row, (a, b) in times.items()}
        print(json.dumps({"simd": new.simd, "against": commit, "rows": rows}))
    else:
        print_table(times, commit, new.simd)


if __name__ == "__main__":
    main()
