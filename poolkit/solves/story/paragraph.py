"""A chapter's paragraph: what we are after, the deciding reasons, and what falls."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poolkit.reasoning.phrases import placements
from poolkit.reasoning.writing import writing
from poolkit.solves.story.stretches import Stretch
from poolkit.support.grammar import in_words
from poolkit.support.groups import Group, size, union

MOST_NAMED = 2  # singles
A_RUN = 6  # of singles, which is worth a word where it happens


class Paragraph(NamedTuple):
    text: str
    named: Group  # the digits that it places by name


def paragraph(stretches: Sequence[Stretch], taught: set[str]) -> Paragraph:
    """Its lessons are added to those that have been `taught`."""
    sentences: list[str] = []
    named = untold = 0
    for n, stretch in enumerate(stretches):
        if passage := stretch.passage:
            if passage.lesson() not in taught:
                taught.add(passage.lesson())
                sentences.append(passage.lesson())
            sentences += ["" if n else passage.aim(), passage.text()]
            named |= passage.named
        fallen = stretch.fallen & ~named
        for teller in stretch.after.book.tellers:
            if stars := fallen & teller.stars(stretch.after):
                sentences.append(teller.fallen(stars, stretch.after))
                named |= stars
            sentences += teller.news(stretch.before, stretch.after)
        untold = (untold | fallen) & ~named
        needed = _needed(untold, stretches[n + 1]) if stretches[n + 1 :] else untold
        if needed or size(untold) >= A_RUN:
            sentences += _singles(untold, stretch)
            named |= untold if size(untold) <= MOST_NAMED else 0
            untold = 0
    return Paragraph(" ".join(filter(None, sentences)), named)


def _needed(singles: Group, following: Stretch) -> Group:
    """Those singles, if the next passage rests on one of them."""
    steps = following.passage.steps if following.passage else ()
    return singles if writing(singles) & union(step.uses for step in steps) else 0


def _singles(singles: Group, stretch: Stretch) -> Iterator[str]:
    if not stretch.after.marks_left and size(singles) > MOST_NAMED:
        yield "Singles finish the grid."
    elif size(singles) > MOST_NAMED:
        yield f"Singles fill {in_words(size(singles))} more cells."
    else:
        yield f"By sudoku, {placements(singles)}."
