"""lint.py BUILD: checks the format of all code, runs clang-tidy on it, and compiles the library and
the tool with warnings as errors. BUILD is a Meson build folder, which need not have been built."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CODE_FOLDERS = ["include", "src", "tests", "bench", "examples", "bindings/python"]
# Each release of these tools formats a little differently, and has checks of its own.
STYLE_TOOLS = ("clang-format", "clang-tidy")
STYLE_VERSION = 14
ASSERTIONS = "-DHSIM_ASSERTIONS"
TYPE_CHECK = ["-Wall", "-Wextra", "-Wconversion", "-Werror", "-fsyntax-only"]


def is_the_projects_version(tool):
    version = subprocess.run([tool, "--version"], text=True, capture_output=True, check=True).stdout
    return f"version {STYLE_VERSION}." in version


def files(pattern):
    return sorted(str(path) for folder in CODE_FOLDERS for path in (ROOT / folder).rglob(pattern))


def flags_of(entry):
    """The flags of a compile command, less its compiler, its input and its outputs."""
    words = shlex.split(entry["command"])
    first = next(i for i, word in enumerate(words) if word.startswith("-"))
    return words[first : words.index("-MD")]


def checks(build):
    yield ["clang-format", "--dry-run", "--Werror", *files("*.[ch]")]
    yield ["shellcheck", str(ROOT / "dev"), str(ROOT / ".ci/run"), *files("*.sh")]
    tidied = set()
    # A kernel is type-checked at every width, and tidied at the widest, which is listed last.
    for entry in reversed(json.loads((build / "compile_commands.json").read_text())):
        source = (build / entry["file"]).resolve()
        if not any(ROOT / folder in source.parents for folder in CODE_FOLDERS):
            continue
        if ROOT / "src" in source.parents:
            for compiler in ("gcc", "clang"):
                yield [compiler, *flags_of(entry), *TYPE_CHECK, str(source)]
        if source not in tidied:
            tidied.add(source)
            # The analyser takes each assertion as a fact.
            yield ["clang-tidy", "--quiet", str(source), "--", *flags_of(entry), ASSERTIONS]


def generate_sources(build):
    targets = json.loads((build / "meson-info/intro-targets.json").read_text())
    outputs = [
        os.path.relpath(name, build)
        for target in targets
        if target["type"] == "custom"
        for name in target["filename"]
    ]
    subprocess.run(["ninja", "--quiet", *outputs], cwd=build, check=True)


def main(build):
    advisory = [tool for tool in STYLE_TOOLS if not is_the_projects_version(tool)]

    def passes(command):
        result = subprocess.run(
            command, cwd=build, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        if result.returncode != 0:
            print(result.stdout, flush=True)
        return result.returncode == 0 or command[0] in advisory

    generate_sources(build)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, checks(build)))
    print(f"lint: {results.count(False)} of {len(results)} checks found something")
    for tool in advisory:
        print(f"lint: {tool} is not version {STYLE_VERSION}, so what it found is only advice")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
