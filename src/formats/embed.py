#!/usr/bin/env python3
"""embed.py OUTPUT.c TRACK.json...: writes the table that builtin.h declares."""

import sys
import textwrap
from pathlib import Path

output, *tracks = map(Path, sys.argv[1:])
arrays, rows = [], []
for index, track in enumerate(tracks):
    # Read as text, so that a checkout's line ends do not reach the library.
    data = track.read_text(encoding="utf-8").encode() + b"\0"
    numbers = textwrap.fill(" ".join(f"{byte}," for byte in data), 100)
    arrays.append(f"static const unsigned char JSON_{index}[] = {{\n{numbers}\n}};\n")
    rows.append(f'    {{"{track.stem}", JSON_{index}, sizeof JSON_{index} - 1}},\n')
output.write_text(
    '#include "formats/builtin.h"\n'
    + "".join(arrays)
    + "const BuiltinTrack hsim_builtin_tracks[] = {\n"
    + "".join(rows)
    + "    {0},\n};\n"
)
