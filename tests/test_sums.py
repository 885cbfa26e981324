"""A sum's least or most never rules out a digit that some filling has, and rests on no more than it says."""

import random
from itertools import combinations, permutations

from poolkit.grid import DIGITS, cells_of
from poolkit.sudoku.reasons.sums import Extreme, KillerCage
from poolkit.support.groups import BROKEN, entered, pencil, union

CELLS = cells_of("R1C1 R1C2 R2C1")


def cage(total):
    sets = {digits: digits for digits in combinations(DIGITS, len(CELLS)) if sum(digits) == total}
    return KillerCage("the cage", "cage", CELLS, total, sets)


def test_no_filling_that_its_grounds_allow_is_ruled_out():
    chance = random.Random(1)
    fillings = [(sum(digits), entered(dict(zip(CELLS, digits, strict=True)))) for digits in permutations(DIGITS, 3)]
    kinds = set()
    for _ in range(400):
        total = chance.randint(6, 24)
        alive = union(pencil([cell], chance.sample(DIGITS, chance.randint(1, 5))) for cell in CELLS)
        for found in (each for each in cage(total).look(alive) if isinstance(each, Extreme)):
            kinds.add((found.side, found.gone == BROKEN, bool(found.capped)))
            assert not found.uses & alive
            for filling in (filling for made, filling in fillings if made == total and not filling & found.uses):
                assert not filling & found.gone
                assert not found.placed & ~filling
    assert len(kinds) == 6
