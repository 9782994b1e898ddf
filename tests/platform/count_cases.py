"""Counts the cases in Meson's testlog.json, prints the totals, and fails if any case did.

With HSIM_NO_SKIPS set, it also fails if a case was skipped for want of anything but outside data.
"""

import json
import os
import re
import sys


def count(program):
    """(passed, failed, skipped) for one program: cmocka's cases, TAP's, or else itself."""

    def lines(pattern):
        return len(re.findall(pattern, program.get("stdout") or "", re.MULTILINE))

    # cmocka repeats its failures and skips in a summary, but on standard error.
    started = lines(r"\[ RUN      \] ") or lines(r"^(not )?ok \d")
    skipped = lines(r"\[  SKIPPED \] ") or lines(r"^ok \d.*# SKIP")
    passed = lines(r"\[       OK \] ") or lines(r"^ok \d(?!.*# SKIP)")
    failed = started - passed - skipped
    if program["result"] not in ("OK", "SKIP"):
        # A crash, a time-out or a leak can come after every case has passed.
        return passed, max(failed, 1), skipped
    if started:
        return passed, failed, skipped
    return (1, 0, 0) if program["result"] == "OK" else (0, 0, 1)


def skips_without_excuse(program):
    return count(program)[2] > (program.get("stdout") or "").count("HSIM_TEST_DATA is not set")


def main(log_path):
    with open(log_path, encoding="utf-8") as log:
        programs = list(map(json.loads, log))
    counts = list(map(count, programs))
    incomplete = list(filter(skips_without_excuse, programs)) if os.getenv("HSIM_NO_SKIPS") else []
    for program in incomplete:
        print(f"{program['name']} skipped a case, and HSIM_NO_SKIPS is set")
    passed, failed, skipped = map(sum, zip((0, 0, 0), *counts, strict=True))
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or incomplete or not counts else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
