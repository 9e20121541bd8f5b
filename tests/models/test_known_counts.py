"""Boards of the library whose number of solutions is published, or can be worked out by hand."""

import pytest

import cpuzzles


def empty(height, width, *more):
    return "\n".join([" ".join(map(str, (height, width, *more))), *[" ".join("-" * width)] * height])


# These are small enough for the slowest engine too.
QUICK = [
    ("slitherlink", "1 1/-", 1),
    ("slitherlink", "1 1/0", 0),
    ("slitherlink", "1 3/4 - 4", 0),
    ("slitherlink", "2 2/- -/- -", 13),  # the simple cycles of a grid graph: OEIS A140517
    ("slitherlink", "3 3/- - -/- - -/- - -", 213),
    ("akari", "4 4/----/----/----/----", 24),  # rooks
    ("akari", "1 1/x", 1),
    ("starbattle", "6 6 1/AAAAAA/BBBBBB/CCCCCC/DDDDDD/EEEEEE/FFFFFF", 90),  # Hertzsprung's problem: OEIS A002464
    ("starbattle", "1 1 1/A", 1),
    ("nonogram", "4 4/1/1/1/1/1/1/1/1", 24),
    ("nonogram", "1 1/999999999/1", 0),
    ("kakuro", "1 4/,7 0 0 0", 6),
    ("kakuro", "1 3/,46 0 0", 0),
]
OTHERS = [
    ("futoshiki", empty(4, 4), 576),  # Latin squares: OEIS A002860
    ("skyscrapers", "4 4 4 D" + "/- - - -" * 8, 48),  # diagonal Latin squares: OEIS A274806
    ("binairo", empty(4, 4), 90),  # balanced matrices: OEIS A058527
    ("binairo", empty(4, 4, "distinct"), 72),  # OEIS A253316
    ("hidato", empty(3, 3), 784),  # a king's paths: OEIS A158651
    ("kenken", "2 2\n4× -\n- -\na a\na a", 2),
    ("kenken", "2:b__,a3d2", 2),
    ("futoshiki", "2:0R,0,0,0,", 1),
    ("binairo", "2x2:Bc", 1),
    ("hitori", "2 2/1 2/2 1", 4),  # a square may be shaded though its number doesn't repeat
    ("tapa", "3 3/- - -/- 8 -/- - -", 1),
    ("tapa", "3 3/- - -/- 7 -/- - -", 8),  # a run goes on round the ring's start
    ("tapa", "1 3/? - -", 3),  # a lone ? may be 0
    ("tapa", "1 3/- ?,? -", 0),  # the two runs would not be connected
    ("kurodoko", "1 2/2 -", 0),  # some square must be shaded
    ("nurimisaki", "1 3/3 - ?", 1),
    ("nurimisaki", "1 3/3 - -", 0),  # the far end would be a dead end with no circle
    ("heyawake", "1 4/- - - -/A B B A", 3),  # borders count, even if the run comes back to the same room
    ("heyawake", "1 5/- - - - -/A A A A A/r1c1#r1c2 r1c2#r1c3", 2),
    ("lits", "2 3/A A A/A A A/r1c1#r1c2", 4),
    ("lits", "1 8/A A A A B B B B", 0),
    ("lits", "2 2/A A/A A", 0),
    ("lits", "2 3/A A A/A A A", 8),  # four of L, two of T and two of S
    ("numberlink", "4 4/1 - - -/- - - -/- - - -/- - - 1", 184),  # self-avoiding walks, with no loop beside them
    ("numberlink", "3 3 fill/1 - -/- - -/- - 1", 2),
    ("numberlink", "2 4 fill/1 - - -/1 - - -", 1),  # all its solutions have a U-turn, which is guessed absent
    ("countryroad", "3 3/- - -/- - -/- - -/a a a/a a a/a a a", 13),
    ("slant", "2 2/- - -/- - -/- - -", 15),
    ("hashi", "3 3/2 - 2/- - -/2 - 2", 1),
    ("hashi", "3x3m2L:2a2c2a2", 0),
    ("hashi", "3x1m2:3a3", 0),
    ("hashi", "3x1m3:3a3", 1),
    ("hashi", "3x1m4:4a4", 1),
    ("hashi", "4 4/- ? - -/? - ? -/- ? ? -/- - - -", 0),  # the only bridges that could join them cross
    ("tracks", "1 1/1/1/sw", 1),
    ("yajilin", "3 3/x - -/- - -/- - -", 1),
    ("yajilin", "3 3/@ - -/- - -/- - -", 1),
    ("masyu", empty(4, 4), 213),
    ("masyu", empty(1, 3), 0),
    ("masyu", "2 2/w -/- -", 0),
    ("fillomino", empty(2, 2), 5),
    ("fillomino", empty(2, 3), 33),
    ("fillomino", "1 2/3 -", 0),
    ("fivecells", empty(3, 5), 56),
    ("fivecells", empty(4, 4, 4), 117),
    ("fivecells", empty(2, 7, 7), 7),
    ("fivecells", empty(3, 4), 0),
    ("fivecells", "1 1/x", 1),
    ("nurikabe", "1 1/1", 1),
    ("nurikabe", "1 3/- - -", 1),
    ("nurikabe", "1 2/1 1", 0),
    ("nurikabe", "1 4/? - - -", 4),
    ("nurikabe", "2 2/999999 -/- -", 0),
]


@pytest.mark.parametrize(
    ("name", "text", "count", "engine"),
    [*((*case, "auto") for case in QUICK + OTHERS), *((*case, "python-constraint") for case in QUICK)],
)
def test_a_board_has_its_known_count(name, text, count, engine):
    board = cpuzzles.parse(name, text)
    result = cpuzzles.count(board, engine=engine)
    assert (result.count, result.complete) == (count, True)
    assert cpuzzles.solve(board, engine=engine).status == ("solved" if count else "unsolvable")
