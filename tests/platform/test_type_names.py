"""No two types share a name, so that a search for a name finds one thing. The examples are left
out, because each is a program of its own."""

import re
from collections import defaultdict
from pathlib import Path

from tap import run_tests

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ["include", "src", "tests", "bench"]
NOT_CODE = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
ATTRIBUTE = re.compile(r"__attribute__\s*\(\(.*\)\)")
INNERMOST_BLOCK = re.compile(r"\{([^{}]*)\}")
TAG = re.compile(r"\b(?:struct|union|enum)\s+(\w+)\s*\{")
FORWARD_DECLARATION = re.compile(r"typedef\s+(?:struct|union|enum)\s+(\w+)\s+\1\s*;")
# The name is in "(*Name)", before a list of parameters, or last but for array bounds.
TYPEDEF = re.compile(
    r"\btypedef\b[^;(]*?(?:\(\s*\*\s*(\w+)\s*\)|(\w+)\s*(?:\((?!\s*\*)|(?:\[[^;]*\])?\s*;))"
)


def types_defined(text):
    code = FORWARD_DECLARATION.sub("", ATTRIBUTE.sub("", NOT_CODE.sub(" ", text)))
    names = set(TAG.findall(code))
    pieces = []
    while INNERMOST_BLOCK.search(code):
        pieces += INNERMOST_BLOCK.findall(code)
        code = INNERMOST_BLOCK.sub(" ", code)
    return names | {a or b for piece in [code, *pieces] for a, b in TYPEDEF.findall(piece)}


def test_every_form_of_definition_is_found():
    assert types_defined("""
        typedef struct Declared Declared; /* typedef int Commented; */
        struct Tagged { struct { int x; } inner; };
        typedef struct { union { int x; } inner; } Untagged;
        typedef float Vector __attribute__((vector_size(16)));
        typedef const char *Function(int index);
        typedef void (*Pointer)(void);
        typedef int Array[4];
        void f(void) { typedef enum Local { A } Local; }
    """) == {"Tagged", "Untagged", "Vector", "Function", "Pointer", "Array", "Local"}


def test_no_two_files_define_types_of_one_name():
    files = defaultdict(list)
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]")):
        for name in types_defined(path.read_text()):
            files[name].append(str(path.relative_to(ROOT)))
    assert files["HsimVec3"] == ["include/hoversim/base.h"]
    shared = [f"{name}: {' '.join(paths)}" for name, paths in sorted(files.items()) if paths[1:]]
    assert not shared, "\n".join(shared)


run_tests(globals())
