#!/usr/bin/env python3
"""generate.py OUTPUT TEMPLATE HEADER...: puts C headers' constants into a shader."""

import re
import sys
from pathlib import Path

output, template, *headers = map(Path, sys.argv[1:])
shader = template.read_text(encoding="utf-8")
used = set(re.findall(r"\bHSIM_(\w+)", shader))
constants = [
    f"#define HSIM_{name} {value}"
    for header in headers
    for name, value in re.findall(
        r"^#define (?:HSIM_)?(\w+) ([\d.e+-]+)f?$", header.read_text(encoding="utf-8"), re.MULTILINE
    )
    if name in used
]
output.write_text(shader.replace("@CONSTANTS@", "\n".join(constants)), encoding="utf-8")
