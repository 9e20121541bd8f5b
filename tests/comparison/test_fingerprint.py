"""Which edits to a notebook make its engine another one."""

import pytest

from cpuzzles.comparison.fingerprint import fingerprint

NOTEBOOK = """
from functools import cache
WEIGHT, size, MEMO = 2, 8, {}

@cache
def helper(n):
    return helper(n - 1) + 10 if n else 0

class Scorer:
    def score(self, n):
        return n + 20

def build(board):
    return [WEIGHT * helper(n) + Scorer().score(n) + MEMO.get(n) for n in range(board.size)]
"""


def fingerprint_of(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    return fingerprint([names["build"]])


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("= 2,", "= 3,", True),
        ("+ 10", "+ 11", True),
        ("+ 20", "+ 21", True),
        (", 8,", ", 9,", False),
        ("{}", "{1: 1}", False),
        ("def build", "# moved down\n\ndef build", False),
    ],
)
def test_a_function_is_known_by_what_it_uses_from_its_notebook(old, new, matters):
    assert (fingerprint_of(NOTEBOOK.replace(old, new)) != fingerprint_of(NOTEBOOK)) == matters
