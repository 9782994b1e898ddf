"""test_schema.py CC...: every member of a struct that has a field table is in that table."""

import re
import sys
from pathlib import Path

from tap import output_of, run_tests

ROOT = Path(__file__).resolve().parents[2]
CC = sys.argv[1:]
TABLE = re.compile(r"\bField\s+(\w+)\[\]\s*=\s*\{(.*?)\};", re.DOTALL)
OFFSET = re.compile(r"offsetof\s*\(\s*(\w+)\s*,\s*(\w+)")


def members_of(struct, code):
    body = re.search(rf"struct {struct}\s*\{{(.*?)\}}\s*(?:{struct})?;", code, re.DOTALL)[1]
    return re.findall(r"(\w+)\s*[,;]", re.sub(r"\[.*?\]", "", body))


def missing_members(source):
    """Yields, for each table in the C source, its name and the members that it leaves out."""
    code = output_of(
        *CC,
        "-E",
        "-P",
        "-xc",
        f"-I{ROOT}/include",
        f"-I{ROOT}/src",
        "-",
        input=source.replace("#include <cJSON.h>", ""),
    )
    for name, body in TABLE.findall(code):
        listed = OFFSET.findall(body)
        struct = listed[0][0]
        yield (
            name,
            [
                f"{struct}.{member}"
                for member in members_of(struct, code)
                if (struct, member) not in listed
            ],
        )


def test_every_table_lists_every_member_of_its_struct():
    sources = [path.read_text() for path in sorted((ROOT / "src").rglob("*.c"))]
    tables = [
        table for source in sources if TABLE.search(source) for table in missing_members(source)
    ]
    assert len(tables) > 30, tables
    left_out = [member for _, members in tables for member in members]
    assert not left_out, f"no FIELD line describes {left_out}"


def test_a_member_that_hides_in_padding_is_found():
    source = """#include "schema/fields.h"
        typedef struct Probe { float x[2], y; bool old, added; } Probe;
        static const Field PROBE[] = {
            FIELD_ARRAY(Probe, x, 0, 1), FIELD(Probe, y, 0, 1), FIELD(Probe, old, 0, 1)};"""
    assert list(missing_members(source)) == [("PROBE", ["Probe.added"])]


run_tests(globals())
