"""test_abi.py CC...: the sizes that programs which are already built rely on."""

import re
import subprocess
import sys
from pathlib import Path

from tap import Skip, output_of, run_tests

ROOT = Path(__file__).resolve().parents[2]
COMPILE = [*sys.argv[1:], f"-I{ROOT}/include", "-fsyntax-only", "-xc", "-"]
HEADERS = "".join(path.read_text() for path in sorted(ROOT.glob("include/hoversim/*.h")))
STRUCTS = dict(re.findall(r"^typedef struct (\w+) \{(.*?)^\}", HEADERS, re.MULTILINE | re.DOTALL))
PINNED = Path(__file__).with_name("struct_sizes.txt").read_text()
SIZES = dict(re.findall(r"^(\w+) (\d+)$", PINNED, re.MULTILINE))


def assert_sizes(sizes):
    checks = [f'_Static_assert(sizeof({name}) == {size}, "{name}");' for name, size in sizes]
    output_of(*COMPILE, input="\n".join(["#include <hoversim.h>", *checks]))


def test_every_public_struct_has_a_pinned_size():
    assert "HsimWorldDef" in STRUCTS
    assert STRUCTS.keys() == SIZES.keys(), f"see struct_sizes.txt: {STRUCTS.keys() ^ SIZES.keys()}"


def test_no_struct_has_changed_its_size():
    if "__SIZEOF_POINTER__ 8" not in output_of(*sys.argv[1:], "-E", "-dM", "-xc", "-", input=""):
        raise Skip("the sizes are those of a 64-bit target")
    assert_sizes(SIZES.items())


def test_every_def_and_every_set_of_options_ends_with_room():
    defs = [name for name in STRUCTS if name.endswith(("Def", "Options"))]
    full = [name for name in defs if not re.search(r" reserved\[\d+\];\n\Z", STRUCTS[name])]
    assert defs and not full, full


def test_every_enum_has_32_bits():
    enums = re.findall(r"^typedef enum (\w+)", HEADERS, re.MULTILINE)
    assert "HsimStatus" in enums
    assert_sizes((name, 4) for name in enums)


def test_the_headers_refuse_short_enums():
    result = subprocess.run(
        [*COMPILE, "-fshort-enums"], input="#include <hoversim.h>\n", text=True, capture_output=True
    )
    assert result.returncode != 0 and "hsim_needs_32_bit_enums" in result.stderr, result.stderr


run_tests(globals())
