"""Reads the public headers, by way of the C preprocessor."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

LINE_MARKER = re.compile(r'#(?:line)? \d+ "(.*)"')
EXPORT_ATTRIBUTE = '__attribute__((visibility("default")))'
# cffi cannot work out a sizeof, and the compiler makes this check anyway.
STATIC_ASSERTION = re.compile(r"typedef char hsim_needs_\w+\[.*?\];", re.DOTALL)
RESERVED_MEMBER = re.compile(r"^.*\breserved\[\d+\];.*\n", re.MULTILINE)
NUMERIC_MACRO = re.compile(r"^#define (HSIM_\w+) ([-+*<|()\w. ]*\d[-+*<|()\w. ]*)$", re.MULTILINE)
TYPE_DEFINITION = re.compile(
    r"^(?:/\*\*(?:(?!\*/).)*\*/\n)?typedef (?:struct|enum) \w+ \{.*?^\} (Hsim\w+);",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Declarations:
    headers: list[Path]
    cdef: str
    """Every type, prototype and constant, as cffi takes them."""
    constants: dict[str, type]
    """Each numeric macro, and whether it is an int or a float."""
    types: dict[str, str]
    """Each struct and enum, and its text with the comments but without `reserved`."""


def preprocess(compiler: list[str], header: Path, include: Path) -> tuple[str, list[Path]]:
    """The lines that come from the project's own headers, and the paths of those."""
    command = [*compiler, "-E", f"-I{include}", str(header)]
    output = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    lines: list[str] = []
    headers: dict[Path, None] = {}
    is_own = False
    for line in output.splitlines():
        if marker := LINE_MARKER.match(line):
            path = Path(marker[1].replace("\\\\", "\\")).resolve()
            is_own = path == header or include in path.parents
            if is_own:
                headers[path] = None
        elif is_own:
            lines.append(line)
    code = "\n".join(lines).replace(EXPORT_ATTRIBUTE, "")
    return STATIC_ASSERTION.sub("", code), list(headers)


def read_declarations(compiler: list[str], header: Path, include: Path) -> Declarations:
    code, headers = preprocess(compiler, header.resolve(), include.resolve())
    text = "\n".join(path.read_text(encoding="utf-8") for path in headers)
    constants: dict[str, type] = {
        name: float if "." in value else int for name, value in NUMERIC_MACRO.findall(text)
    }
    # The compiler supplies each value when it builds the module.
    macros = [
        f"static const double {name};" if kind is float else f"#define {name} ..."
        for name, kind in constants.items()
    ]
    types = {
        match[1]: RESERVED_MEMBER.sub("", match[0]) for match in TYPE_DEFINITION.finditer(text)
    }
    return Declarations(headers, "\n".join([code, *macros]), constants, types)
