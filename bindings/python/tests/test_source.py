"""Every Python file of the repository, and the installed wheel."""

import importlib.metadata
import re
import subprocess
from pathlib import Path

import pytest

import hoversim
from hoversim import _native


@pytest.mark.parametrize("command", ["ruff check", "ruff format --check", "mypy"])
def test_the_source_passes(root, command):
    result = subprocess.run(command.split(), cwd=root, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_wheel_holds_only_the_package():
    files = importlib.metadata.files("hoversim")
    assert {file.parts[0] for file in files} == {
        "hoversim",
        f"hoversim-{hoversim.__version__}.dist-info",
    }
    assert "hoversim/py.typed" in map(str, files)
    assert "-abi3-" in importlib.metadata.distribution("hoversim").read_text("WHEEL")


def test_the_module_needs_no_installed_hoversim_or_cjson():
    listing = subprocess.run(["ldd", _native.__file__], capture_output=True, text=True).stdout
    assert "libc.so" in listing
    for path in re.findall(r"lib(?:hoversim|cjson|xxhash)\S* => (\S+)", listing):
        assert Path(path).parent.samefile(Path(_native.__file__).parent)


def test_every_function_of_the_headers_is_in_the_module(root):
    text = "".join(header.read_text() for header in root.glob("include/hoversim/*.h"))
    names = re.findall(r"^HSIM_API [^(]*?(\w+)\(", text, re.MULTILINE)
    assert len(names) > 100
    assert [name for name in names if not hasattr(_native.lib, name)] == []
