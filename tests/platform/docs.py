"""Runs the code blocks of README.md, CONTRIBUTING.md and docs/*.md.

A block that follows a line ending in `NAME.ext`: is written to that file. A C block is a whole
program unless it is a header, and it, an sh block and a Python block must exit with 0. The blocks
of a page run in order, in one folder that starts empty.

  docs.py installed BUILD [CFLAG...]  installs BUILD in a scratch folder, and runs the pages on that
  docs.py checkout                    runs, in this checkout, the blocks that need one
  docs.py linking FOLDER              runs the page on linking, which brings its own installation

The suite runs the first, and package.sh the other two. The blocks that need the Python package are
left to its own tests, which run each in a folder of its own. tests/web runs docs/browser.md.
"""

import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections import namedtuple
from functools import partial
from pathlib import Path

from tap import Skip, output_of, run

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("README.md"), *ROOT.glob("CONTRIBUTING.md"), *sorted(ROOT.glob("docs/*.md"))]
LINKING_PAGE = ROOT / "docs/linking.md"
BROWSER_PAGE = ROOT / "docs/browser.md"
FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"([\w./-]+\.\w+)`?:\s*\Z")
NEEDS_CHECKOUT = re.compile(r"\./dev\b|\.ci/run|\bbuild/|\bmeson .*\bbuild\b")
NEEDS_PYTHON = re.compile(r"^(?:pip|python) ", re.MULTILINE)
OPTIONAL_PROGRAMS = re.compile(r"\b(?:glslangValidator|spirv-cross|mpicc|mpirun)\b")
STRICT_C = ["-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror"]

Block = namedtuple("Block", "place language file code")


def blocks_of(page):
    text = page.read_text()
    for match in FENCED.finditer(text):
        before = text[: match.start()]
        line = before.count("\n") + 1
        name = FILE_NAME.search(before.rstrip().rpartition("\n")[2])
        # "Run `race.json`:" leads into a command, not into the file.
        is_file = (
            name
            and match[2] not in ("sh", "text")
            and (match[2] == "c") == name[1].endswith((".c", ".h"))
        )
        yield Block(
            f"{page.relative_to(ROOT)}:{line}",
            match[2],
            name[1] if is_file else None,
            re.sub(f"(?m)^{match[1]}", "", match[3]),
        )


def needs_checkout(block):
    return block.language == "sh" and NEEDS_CHECKOUT.search(block.code)


def needs_python(block):
    return block.language == "python" or (
        block.language == "sh" and NEEDS_PYTHON.search(block.code)
    )


def run_block(block, folder, c_flags=None):
    if block.file:
        (folder / block.file).parent.mkdir(parents=True, exist_ok=True)
        (folder / block.file).write_text(block.code)
    if block.language == "c" and c_flags and not (block.file or "").endswith(".h"):
        output_of(
            *shlex.split(os.environ.get("CC", "cc")),
            *STRICT_C,
            "-xc",
            "-",
            "-o",
            ".block",
            *c_flags,
            "-lm",
            "-pthread",
            input=block.code,
            cwd=folder,
        )
        output_of("./.block", cwd=folder, input="")
    elif block.language == "sh":
        for program in OPTIONAL_PROGRAMS.findall(block.code):
            if not shutil.which(program):
                raise Skip(f"{program} is not installed")
        output_of("sh", "-ec", block.code, cwd=folder, input="")
    elif block.language == "python":
        output_of(sys.executable, "-c", block.code, cwd=folder, input="")
    else:
        assert block.file, f"nothing runs a block of '{block.language}'"


def page_checks(page, folder, c_flags=None):
    for block in blocks_of(page):
        shown_only = block.language in ("text", "json", "yaml") and not block.file
        if not shown_only and not needs_checkout(block) and not needs_python(block):
            yield block.place, partial(run_block, block, folder, c_flags)


def installed_checks(scratch, build, c_flags):
    output_of("meson", "install", "--no-rebuild", "-C", build, "--destdir", scratch)
    installed = json.loads((Path(build) / "meson-info/intro-installed.json").read_text())
    for variable, name in (
        ("PATH", "bin/hoversim"),
        ("LD_LIBRARY_PATH", "libhoversim.a"),
        ("PKG_CONFIG_PATH", "hoversim.pc"),
    ):
        path = next(path for path in installed.values() if path.endswith("/" + name))
        folders = [scratch + os.path.dirname(path), os.environ.get(variable)]
        os.environ[variable] = os.pathsep.join(filter(None, folders))
    # Plain cc knows nothing of a sanitizer that the library was built with.
    os.environ["ASAN_OPTIONS"] = "verify_asan_link_order=0"
    c_flags = c_flags + output_of("pkg-config", "--cflags", "--libs", "hoversim").split()
    for page in PAGES:
        if page not in (LINKING_PAGE, BROWSER_PAGE):
            yield from page_checks(page, Path(tempfile.mkdtemp(dir=scratch)), c_flags)


def checkout_checks():
    """A command runs once. CI is running its own lines already, and would never end if they ran."""
    done = {".ci/run", "bash .ci/run", *map(str.strip, (ROOT / ".ci/run").read_text().splitlines())}
    # ./dev test-web runs the first, which does all that the second does and then serves for ever.
    done |= {"./dev play", "./dev web"}
    for block in filter(needs_checkout, (block for page in PAGES for block in blocks_of(page))):
        lines = re.sub(r"\\\n| +#.*", "", block.code).splitlines()
        # ./dev test gives this same command the whole suite, so here one program of it will do.
        lines = [re.sub(r"meson test -C build$", r"\g<0> cli_usage", line) for line in lines]
        fresh = [line for line in lines if line not in done]
        done.update(line for line in lines if line.startswith(("./dev", "meson")))
        yield block.place, partial(run_block, block._replace(code="\n".join(fresh)), ROOT)


def main(mode, path=None, *c_flags):
    if mode == "installed":
        with tempfile.TemporaryDirectory() as scratch:
            run(installed_checks(scratch, path, list(c_flags)))
    run(checkout_checks() if mode == "checkout" else page_checks(LINKING_PAGE, Path(path)))


if __name__ == "__main__":
    main(*sys.argv[1:])
