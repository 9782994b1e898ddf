"""Runs checks and reports them in the Test Anything Protocol, which Meson reads."""

import subprocess
import sys


class Skip(Exception):
    pass


def output_of(*command, **options):
    """What a command prints. If it fails, so does the check."""
    result = subprocess.run(
        list(map(str, command)),
        text=True,
        errors="replace",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        **options,
    )
    assert result.returncode == 0, f"exit status {result.returncode}\n{result.stdout}"
    return result.stdout


def run(checks):
    """Takes (name, function) pairs, in which a function fails by an assertion, and exits."""
    count = failures = 0
    for count, (name, check) in enumerate(checks, 1):
        try:
            check()
            print(f"ok {count} {name}", flush=True)
        except Skip as reason:
            print(f"ok {count} {name} # SKIP {reason}", flush=True)
        except AssertionError as failure:
            failures += 1
            print(f"not ok {count} {name}", flush=True)
            print(f"{name}: {failure}", file=sys.stderr, flush=True)
    print(f"1..{count}")
    sys.exit(1 if failures or not count else 0)


def run_tests(namespace):
    run(
        [
            (name[len("test_") :], check)
            for name, check in namespace.items()
            if name.startswith("test_")
        ]
    )
