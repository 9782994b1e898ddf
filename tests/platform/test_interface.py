"""test_interface.py SHARED STATIC ASSERTIONS CC...: what the source includes, and what the headers
and the libraries offer a host and ask of it."""

import os
import re
import sys
from itertools import chain
from pathlib import Path

from tap import output_of, run_tests

ROOT = Path(__file__).resolve().parents[2]
SHARED, STATIC, ASSERTIONS, *CC = sys.argv[1:]
HEADERS = sorted((ROOT / "include").rglob("*.h"))
LAYERS = [
    ["base"],
    ["math"],
    ["schema", "events"],
    ["water", "ground"],
    ["surface"],
    ["course", "collision"],
    ["route"],
    ["track"],
    ["bike"],
    ["formats"],
    ["generate", "race"],
    ["ai", "observation"],
    ["snapshot", "render"],
    ["world"],
    ["replay"],
    ["env"],
]
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"](.+?)[">]', re.MULTILINE)
DECLARATION = re.compile(r"^HSIM_API\b[^(;]*?(\w+)\(", re.MULTILINE)


def includes_of(folder):
    """(file, folder of src that holds what it includes), for each include that reaches src."""
    sources = list((ROOT / "src" / folder).rglob("*.[ch]"))
    for source in sources:
        for name in INCLUDE.findall(source.read_text()):
            for place in (source.parent / name, ROOT / "src" / name):
                if place.exists():
                    yield source, place.resolve().relative_to(ROOT / "src").parts[0]


def public_functions():
    return {name for header in HEADERS for name in DECLARATION.findall(header.read_text())}


def symbols(*options):
    lines = output_of("nm", "--portability", *options).splitlines()
    return {line.split()[0].split("@")[0] for line in lines if line and not line.endswith(":")}


def test_includes_point_only_down_the_layers():
    with_code = {path.relative_to(ROOT / "src").parts[0] for path in ROOT.glob("src/*/**/*.[ch]")}
    assert with_code <= {"cli", *chain(*LAYERS)}, f"folders with code: {with_code}"
    for row, folders in enumerate(LAYERS):
        for folder in folders:
            for source, target in includes_of(folder):
                assert target in [folder, *chain(*LAYERS[:row])], f"{source} includes {target}"


def test_the_tool_reaches_the_simulation_only_through_the_public_header():
    """Of the library's own headers it may include only the text utilities, which stand alone."""
    allowed = {
        f"base/{name}.h" for name in ("common", "exact", "json_writer", "number_text", "utf8")
    }
    for source in [*(ROOT / "src/cli").rglob("*.[ch]"), *(ROOT / "src" / name for name in allowed)]:
        for name in INCLUDE.findall(source.read_text()):
            if (ROOT / "src" / name).exists() or (source.parent / name).exists():
                assert name.startswith("cli/") or name in allowed, f"{source} includes {name}"


def test_includes_point_only_down_the_tools_folders():
    order = ["io", "options", "run", "plot", "commands"]
    for source in (ROOT / "src/cli").glob("*/*.[ch]"):
        for target in re.findall(r'#include "cli/(\w+)/', source.read_text()):
            assert order.index(target) <= order.index(source.parent.name), f"{source}: {target}"


def test_all_arithmetic_comes_after_the_guard_against_fusing():
    def reaches_guard(source):
        included = [ROOT / "src" / name for name in INCLUDE.findall(source.read_text())]
        return source.name == "exact.h" or any(
            reaches_guard(path) for path in included if path.exists()
        )

    sources = [
        source
        for source in (ROOT / "src").rglob("*.c")
        if ROOT / "src/cli" not in source.parents
        and re.search(r"\b(float|double)\b", source.read_text())
    ]
    unguarded = [source.name for source in sources if not reaches_guard(source)]
    assert sources and not unguarded, f"these must include base/common.h: {unguarded}"


def test_every_public_function_has_a_doc_comment():
    for header in HEADERS:
        text = header.read_text()
        for declaration in DECLARATION.finditer(text):
            before = text[: declaration.start()]
            documented = before.endswith("*/\n") and before[before.rfind("/*") :].startswith("/**")
            assert documented, f"{header}: {declaration[1]}"
    assert "hsim_world_step" in public_functions()


def test_no_public_function_exists_only_in_a_header():
    for header in HEADERS:
        code = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.DOTALL)
        assert set(re.findall(r"\b(hsim_\w+)\s*\(", code)) <= public_functions(), header


def test_each_header_compiles_alone_as_c99_c11_and_cpp17():
    cxx = [os.environ.get("CXX", "c++"), "-xc++", "-std=c++17"]
    for language in ([*CC, "-xc", "-std=c99"], [*CC, "-xc", "-std=c11"], cxx):
        for header in HEADERS:
            output_of(
                *language,
                "-pedantic-errors",
                "-Wall",
                "-Wextra",
                "-Wconversion",
                "-Wundef",
                "-Werror",
                "-fsyntax-only",
                "-",
                input=f'#include "{header}"\nint unit;\n',
            )


def test_the_shared_library_exports_exactly_the_public_functions():
    odd = symbols("--dynamic", "--defined-only", SHARED) ^ public_functions()
    assert not odd, odd


def test_the_static_library_defines_no_name_outside_the_prefix():
    names = {
        name.removeprefix("__odr_asan.")
        for name in symbols("--extern-only", "--defined-only", STATIC)
    }
    assert names >= public_functions(), public_functions() - names
    foreign = {name for name in names if not name.startswith("hsim_")}
    assert not foreign, foreign


def test_the_library_imports_no_transcendental_function():
    libm_path = output_of(*CC, "-print-file-name=libm.so.6").strip()
    libm = symbols("--dynamic", "--defined-only", libm_path)
    assert {"sin", "expf", "pow"} <= libm
    exact = {name + suffix for name in ("sqrt", "fabs", "copysign") for suffix in ("", "f")}
    imports = symbols("--dynamic", "--undefined-only", SHARED)
    assert "free" in imports
    assert imports & libm <= exact, imports & libm - exact


def test_the_library_imports_nothing_that_prints_exits_or_looks_at_the_process():
    barred = re.compile(
        r"_*(v?f?printf|f?puts|putchar|perror|std(out|err)|abort|exit|assert_fail|"
        r"getenv|time|clock|clock_gettime|rand|pthread_create|setlocale|"
        r"cJSON_InitHooks)(_chk)?"
    )
    found = list(filter(barred.fullmatch, symbols("--dynamic", "--undefined-only", SHARED)))
    assert found == (["__assert_fail"] if ASSERTIONS == "true" else []), found


def test_the_header_and_the_shared_library_agree_on_the_version():
    version = re.search(r'HSIM_VERSION "(.+)"', (ROOT / "include/hoversim/base.h").read_text())[1]
    assert SHARED.endswith(f".so.{version}"), SHARED
    assert f"[libhoversim.so.{version.split('.')[0]}]" in output_of("readelf", "-d", SHARED)


run_tests(globals())
