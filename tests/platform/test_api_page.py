"""docs/api.md lists every public function, as the headers describe it."""

import re
import runpy
from pathlib import Path

from tap import run_tests

API = runpy.run_path(str(Path(__file__).resolve().parents[2] / "docs/make_api.py"))
TASK = "/* ---- Count ---- */\n"
DECLARATION = "HSIM_API const char *hsim_one(void);\n"


def page_or_error(headers):
    try:
        return API["page_of"](headers)
    except API["HeaderError"] as error:
        return str(error)


def test_the_page_is_up_to_date():
    page = page_or_error(API["read_headers"]())
    assert page.startswith("# API"), page
    assert page == API["PAGE"].read_text(), "docs/api.md is stale: run ./dev api"


def test_each_function_has_exactly_one_line():
    code = re.sub(r"/\*.*?\*/", "", "".join(API["read_headers"]().values()), flags=re.DOTALL)
    declared = re.findall(r"\b(hsim_\w+)\s*\(", code)
    listed = re.findall(r"^\| \[`(\w+)`\]", API["PAGE"].read_text(), re.MULTILINE)
    assert "hsim_world_step" in declared
    assert sorted(listed) == sorted(declared), set(listed) ^ set(declared)


def test_a_line_is_the_first_sentence_of_the_comment():
    comment = "/** Returns 1.5 or `a|b`,\n * like hsim_two(). Never fails. */\n"
    page = page_or_error({"new.h": TASK + comment + DECLARATION})
    assert page.endswith("new.h) | Returns 1.5 or `a\\|b`, like `hsim_two()`. |\n"), page


def test_a_function_without_a_sentence_is_refused():
    for comment in ("", "/* Plain. */\n", "/** No full stop */\n", "/** @return 1. */\n"):
        page = page_or_error({"new.h": TASK + comment + DECLARATION})
        assert page == "new.h: hsim_one needs a sentence in its comment", page


def test_a_function_without_a_task_is_refused():
    page = page_or_error({"new.h": "/** Returns 1. */\n" + DECLARATION})
    assert page.startswith("new.h: hsim_one needs a /* ---- Task"), page


run_tests(globals())
