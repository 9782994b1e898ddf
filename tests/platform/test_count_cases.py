"""The closing line of ./dev test hides no failure."""

from count_cases import count, skips_without_excuse
from tap import run_tests

PASS = "[ RUN      ] a\n[       OK ] a\n"
SKIP = "[ RUN      ] b\n[  SKIPPED ] b\n"
FAIL = "[ RUN      ] c\n[  FAILED  ] c\n"


def counted(result, stdout):
    return count({"result": result, "stdout": stdout})


def test_cmocka_cases_are_counted_one_by_one():
    assert counted("FAIL", PASS * 3 + SKIP + FAIL * 2) == (3, 2, 1)


def test_tap_cases_are_counted_one_by_one():
    assert counted("FAIL", "ok 1 a\nok 2 b # SKIP why\nnot ok 3 c\nok 4 d\n1..4\n") == (2, 1, 1)


def test_a_case_that_never_ends_has_failed():
    assert counted("TIMEOUT", PASS + "[ RUN      ] d\n") == (1, 1, 0)


def test_a_program_that_fails_after_its_cases_has_failed():
    assert counted("FAIL", PASS) == (1, 1, 0)


def test_any_other_program_is_one_case():
    assert [counted(result, "") for result in ("OK", "FAIL", "SKIP")] == [
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 1),
    ]


def test_only_missing_outside_data_excuses_a_skip():
    excused = SKIP.replace("\n", "\nHSIM_TEST_DATA is not set\n", 1)
    assert not skips_without_excuse({"result": "OK", "stdout": PASS + excused})
    assert skips_without_excuse({"result": "OK", "stdout": excused + SKIP})
    assert skips_without_excuse({"result": "SKIP", "stdout": ""})


run_tests(globals())
