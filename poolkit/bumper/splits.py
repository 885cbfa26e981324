"""2.1: the ways to share the ten digits between the colours."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

from poolkit.bumper.balls import BALL_SET, SUMS
from poolkit.clues import Case
from poolkit.grid import DIGITS
from poolkit.support.grammar import written


@cache
def colour_sets(colour: str, with_set: bool) -> dict[Case, tuple[int, ...]]:
    """The ways for a colour to make 25. With the ball set, one option settles both colours."""
    if not with_set:
        fives = (five for five in combinations_with_replacement(DIGITS, 5) if sum(five) == 25)
        return {Case(SUMS, f"{colour} {written(five)}", "set", "the balls"): five for five in fives}
    found = {}
    for red in sorted({five for five in combinations(BALL_SET, 5) if sum(five) == 25}):
        white = tuple((Counter(BALL_SET) - Counter(red)).elements())
        case = Case(SUMS, f"red {written(red)}, white {written(white)}", "split", "the balls")
        found[case] = red if colour == "red" else white
    return found
