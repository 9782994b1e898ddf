"""Writes docs/api.md from the public headers. `./dev api` runs it.

In a header, a line such as `/* ---- Run a race ---- */` names the task of the functions below it.
A function's line on the page is the first sentence of its comment.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/api.md"
# Tasks are listed in the order in which these headers first name them. Any other header follows.
HEADER_ORDER = """world.h track.h generate.h sea.h bike.h race.h events.h sample.h footprint.h
    route.h moving.h render.h snapshot.h intent.h packed_bike.h replay.h command.h fields.h
    observe.h env.h bike_file.h script.h base.h"""
ENTRY = re.compile(
    r"^/\* ---- (?P<task>[^\n]+) ---- \*/$"
    r"|^(?:/\*\*(?P<comment>(?:(?!\*/).)*)\*/\n)?HSIM_API\b[^(;]*?(?P<name>\w+)\(",
    re.MULTILINE | re.DOTALL,
)
SENTENCE = re.compile(r"[A-Z][^@]*?\.(?= |$)")
C_NAME = re.compile(r"`[^`]*`|\b(hsim_\w+\(\)|HSIM_\w+|Hsim\w+)")
INTRODUCTION = """\
# API reference

This page lists every public function by task. Include `hoversim.h` to use any of them. Each name
links to its header, which gives the arguments, units, limits and errors in full. If you are new to
hoversim, start with [the tutorial](tutorial.md).

[`hoversim.h`](../include/hoversim.h) states the conventions that all of them follow, for units,
failure, defaults, lifetimes and threads.

`./dev api` generates this page from the comments in the headers, so edit those instead.
"""


class HeaderError(Exception):
    pass


class Function(NamedTuple):
    name: str
    header: str
    task: str
    sentence: str


def functions_of(header: str, source: str) -> Iterator[Function]:
    task = ""
    for entry in ENTRY.finditer(source):
        if entry["task"]:
            task = entry["task"]
            continue
        comment = " ".join(re.sub(r"\n \*", " ", entry["comment"] or "").split())
        sentence = SENTENCE.match(comment)
        if not sentence:
            raise HeaderError(f"{header}: {entry['name']} needs a sentence in its comment")
        if not task:
            raise HeaderError(f"{header}: {entry['name']} needs a /* ---- Task ---- */ above it")
        yield Function(entry["name"], header, task, sentence[0])


def row_of(function: Function) -> str:
    text = C_NAME.sub(lambda name: f"`{name[1]}`" if name[1] else name[0], function.sentence)
    text = text.replace("|", "\\|")
    return f"| [`{function.name}`](../include/hoversim/{function.header}) | {text} |"


def page_of(headers: Mapping[str, str]) -> str:
    """The page, given the name and the text of each header."""
    tasks: dict[str, list[str]] = {}
    for header in dict.fromkeys([*HEADER_ORDER.split(), *sorted(headers)]):
        for function in functions_of(header, headers.get(header, "")):
            tasks.setdefault(function.task, []).append(row_of(function))
    lines = [INTRODUCTION]
    for task in tasks:
        anchor = re.sub(r"[^\w -]", "", task).lower().replace(" ", "-")
        lines.append(f"- [{task}](#{anchor})")
    for task, rows in tasks.items():
        lines += ["", f"## {task}", "", "| function | what it does |", "|---|---|", *rows]
    return "\n".join([*lines, ""])


def read_headers() -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in ROOT.glob("include/hoversim/*.h")}


if __name__ == "__main__":
    try:
        PAGE.write_text(page_of(read_headers()), "utf-8")
    except HeaderError as error:
        sys.exit(str(error))
