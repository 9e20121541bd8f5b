"""What the library's puzzles say about a wrong answer, a senseless board, and totals that disagree."""

import pytest

import cpuzzles

WRONG_ANSWERS = [
    ("slitherlink", "3 3/---/---/---", "111/101/111", "r2c2 is cut off from the rest of the outside"),
    ("slitherlink", "3 3/---/---/---", "111/101/110", "r2c2 is cut off from the rest of the outside"),
    ("slitherlink", "2 2/--/--", "10/01", "r2c2 is cut off from the rest of the inside"),
    ("slitherlink", "1 1/0", "0", "there is no loop"),
    ("slitherlink", "1 2/3 -", "1 0", "the loop runs along 4 sides of r1c1, not 3"),
    ("akari", "1 3/- - -", "1 0 1", "the lamps at r1c1 and r1c3 light each other"),
    ("akari", "1 3/- x -", "1 0 0", "r1c3 is not lit"),
    ("akari", "1 3/- x -", "1 1 1", "r1c2 can't hold 1"),
    ("akari", "1 3/- 1 -", "1 0 1", "r1c2 touches 2 lamps, not 1"),
    ("akari", "1 3/- 1 -", "1 0", "row 1 has 2 numbers, not 3"),
    ("starbattle", "2 2/A A/B B", "0 1/1 0", "the stars at r1c2 and r2c1 touch"),
    ("starbattle", "3 3/AAA/BBB/CCC", "101/000/000", "row 1 holds 2 stars, not 1"),
    ("starbattle", "1 1/#", "1", "r1c1 is in no region"),
    ("nonogram", "1 3/1/0/1/2", "1 0 1", "row 1 reads 1 1, not 2"),
    ("kakuro", "1 3/,4 0 0", "0 2 2", "the run across from r1c2 repeats the digit 2"),
    ("kakuro", "3 1/4,/0/0", "0/1/2", "the run down from r2c1 adds up to 3, not 4"),
    ("kakuro", "1 3/,4 0 0", "0 0 4", "r1c2 can't hold 0"),
    ("skyscrapers", "2 2/- -/- -/- -/2 -/- -/- -", "1 2/2 1", "row 1 shows 1 building from the right, not 2"),
    ("skyscrapers", "2 2 2 D/- -/- -/- -/- -/- -/- -", "1 2/2 1", "the falling diagonal repeats 1"),
    ("skyscrapers", "2 2/- -/- -/- -/- -/- -/- -", "1 0/2 1", "row 1 has no building of height 2"),
    ("kenken", "2 2/2- -/- -/a a/b b", "1 2/2 1", "the cage at r1c1 doesn't make 2- with 1, 2"),
    ("futoshiki", "2 2/- -/- -/r1c1>r2c1", "1 2/2 1", "break the sign r1c1>r2c1"),
    ("futoshiki", "2 2 adjacent/- -/- -", "1 2/2 1", "differ by 1, but are not marked"),
    ("futoshiki", "2 -/- -", "1 2/2 1", "r1c1 is given as 2, not 1"),
    ("binairo", "1 6/- - - - - -", "1 1 1 2 2 2", "row 1 has three alike"),
    ("binairo", "2 2/- -/- -/r1c1=r1c2", "1 2/2 1", "r1c1 and r1c2 must be alike"),
    ("hidato", "- - -", "1 3 2", "1 at r1c1 doesn't touch 2"),
    ("hitori", "1 4/1 2 1 3", "0 0 0 1", "row 1 shows 1 twice, at r1c1 and r1c3"),
    ("hitori", "2 2/1 2/2 1", "1 0/0 1", "the unshaded squares are not connected: r2c1 is cut off from r1c2"),
    ("heyawake", "1 4/- - - -/A B C C", "0 0 0 1", "the unshaded run from r1c1 to r1c3 crosses two borders"),
    ("heyawake", "1 3/- 2 -/A A A", "1 0 0", "the room at r1c1 has 1 shaded square, not 2"),
    ("kurodoko", "1 4/2 - - -", "0 0 0 1", "r1c1 sees 3 squares, not 2"),
    ("nurimisaki", "1 3/? - -", "0 0 0", "r1c3 is a dead end, but has no circle"),
    ("tapa", "2 3/- 1,1 -/- - -", "1 0 1/1 0 0", "the runs around r1c2 are 1,2, not 1,1"),
    ("tapa", "1 2/- -", "0 0", "no square is shaded"),
    ("lits", "1 4/A A A A/r1c2#r1c3", "1 1 1 1", "a tetromino crosses the wall between r1c2 and r1c3"),
    ("norinori", "1 3/- - -/A A A", "1 0 1", "the shaded area at r1c1 has 1 square, so is no domino"),
    ("mosaic", "1 3/- 2 -", "0 1 0", "the block around r1c2 has 1 shaded square, not 2"),
    ("lits", "1 8/A A A A B B B B", "1 1 1 1 1 1 1 1", "two I tetrominoes meet at r1c4 and r1c5"),
    ("lits", "1 5/A A A A A", "1 1 0 1 1", "the shaded squares of the region at r1c1 are not one tetromino"),
    ("yajilin", "2 3/- - -/- - -", "se sw x/ne nw x", "r1c3 and r2c3 are both shaded"),
    ("yajilin", "2 3/- - -/- - x", "se sw -/ne nw -", "r1c3 is neither shaded nor on the loop"),
    ("yajilin", "2 3/- - -/- - 0n", "se sw x/ne nw -", "points at 1 shaded square, not 0"),
    ("countryroad", "2 3/- - -/- - -/a a b/a a b", "se sw -/ne nw -", "misses the region at r1c3"),
    ("countryroad", "2 3/- - -/- - -/a b c/a b c", "se ew sw/ne ew nw", "enters the region at r1c2 2 times"),
    ("numberlink", "2 3/1 - -/1 - -", "s se sw/n ne nw", "the loop through r1c2 joins no numbers"),
    ("numberlink", "2 2/1 2/2 1", "e w/e w", "joins the 1 at r1c1 to the 2 at r1c2"),
    ("numberlink", "2 2 fill/1 -/1 -", "s -/n -", "no path covers r1c2"),
    ("tracks", "2 2/- -/- -/ew -/- ns", "ew sw/sw ns", "leaves the board at r2c1"),
    ("tracks", "2 2/- -/- 2/ew -/- ns", "ew sw/- ns", "row 2 has track in 1 square, not 2"),
    ("hashi", "3 3/2 - 2/- - -/2 - 2", "- 2 -/- - -/- 2 -", "r3c1 is cut off from r1c1"),
    ("hashi", "1 3/3 - 3", "- 3 -", "joined 3 times"),
]
SENSELESS_BOARDS = [
    ("futoshiki", "2 3/- - -/- - -", "must be square"),
    ("futoshiki", "2 2/3 -/- -", "r1c1 is 3, but the numbers here run from 1 to 2"),
    ("skyscrapers", "1 1 2/-/-/-/-/-", "don't fit"),
    ("binairo", "2 2/0 1/2 -", "both 0 and 2"),
    ("binairo", "2 2 unique\n- -\n- -", "the rule flag 'unique' is not supported"),
    ("hidato", "2 2/4 x/- -", "from 1 to 3"),
    ("numberlink", "2 2/1 1/1 -", "must stand twice, not 3 times"),
    ("tracks", "1 2/- -/-/ew -", "off the board in 2 places, not 1"),
    ("hashi", "1 3 5/1 - 1", "from 1 to 4, not 5"),
    ("countryroad", "2 2/1 -/- -/@ a/a a", "r1c1 has a clue, but is in no region"),
    ("battleship", "1 2/- -/-/- -", "the fleet is missing"),
    ("magnets", "1 3/- - -/- - -/-/-/1 1 1", "the plate at r1c1 must be one square, or two"),
    ("magnets", "1 3/- - -/- - -/-/-/1 2 1", "the plate at r1c1 must be one square, or two"),
]
WRONG_TOTALS = [
    ("nonogram", "14 14" + "/1" * 27 + "/0", "the rows' clues fill 13 squares, but the columns' fill 14"),
    ("kakuro", "3 3/- 4, 6,/,5 0 0/,4 0 0", "the clues across add up to 9, but the clues down to 10"),
    ("tents", "1 3/1 0 1/-/- x -", "the clues on the top add up to 2, but the trees need 1"),
    ("battleship", "1 3 0 1/- - -/1/- - -", "the clues on the left add up to 1, but the fleet needs 2"),
]


@pytest.mark.parametrize(("name", "text", "answer", "reason"), WRONG_ANSWERS)
def test_a_checker_names_the_broken_rule(name, text, answer, reason):
    verdict = cpuzzles.check(cpuzzles.parse(name, text), answer.replace("/", "\n"))
    assert verdict.status == "wrong"
    assert reason in verdict.reason


@pytest.mark.parametrize(("name", "text", "reason"), SENSELESS_BOARDS)
def test_a_senseless_board_is_refused(name, text, reason):
    with pytest.raises(cpuzzles.InputError, match=reason):
        cpuzzles.parse(name, text)


@pytest.mark.parametrize(("name", "text", "reason"), WRONG_TOTALS)
def test_totals_that_disagree_are_refuted_without_search(name, text, reason):
    result = cpuzzles.solve(cpuzzles.parse(name, text))
    assert (result.status, result.reason) == ("unsolvable", reason)
