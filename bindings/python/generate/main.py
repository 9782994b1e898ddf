"""main.py HEADER INCLUDE MODULE.c STRUCTS.py DEPFILE COMPILER...

Writes the source of the extension module, and the Python types, for all that HEADER declares.
"""

import sys
from pathlib import Path

import cffi

from declarations import read_declarations
from python_types import module_text


def main(arguments: list[str]) -> None:
    header, include, module, structs, depfile = map(Path, arguments[:5])
    declarations = read_declarations(arguments[5:], header, include)
    ffi = cffi.FFI()
    ffi.cdef(declarations.cdef)
    ffi.set_source("hoversim._native", f'#include "{header.name}"', compiler_verbose=False)
    ffi.emit_c_code(str(module))
    structs.write_text(module_text(ffi, declarations), encoding="utf-8")
    headers = " ".join(path.as_posix().replace(" ", "\\ ") for path in declarations.headers)
    depfile.write_text(f"{module.as_posix()}: {headers}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
