"""A chapter's paragraph: what we are after, the deciding reasons, and what falls."""

from collections.abc import Sequence
from typing import NamedTuple

from poolkit.reasoning.passage import AnyPassage
from poolkit.reasoning.phrases import placements
from poolkit.reasoning.step import behind
from poolkit.reasoning.writing import writing
from poolkit.solves.story.stretches import Stretch, key_of
from poolkit.support.grammar import in_words, listed, running_on
from poolkit.support.groups import Group, candidates, cells_in, size, union

MOST_NAMED = 3  # singles
A_RUN = 6  # of singles, which is worth a word where it happens
THE_END = "Singles finish the grid."


class Paragraph(NamedTuple):
    text: str
    named: Group  # the digits that it places by name


def paragraph(stretches: Sequence[Stretch], taught: set[str]) -> Paragraph:
    """Its lessons and its aim are added to what has been `taught`, so that a story says none of them twice."""
    sentences: list[str] = []
    named = untold = passed = 0
    key = key_of(stretches)
    theme = None  # an aim is said only on turning to a new one
    for stretch in stretches:
        if passage := stretch.passage:
            lesson = "" if passage.lesson() in taught else passage.lesson()
            if not lesson and passage is key and passage.theme != theme and passage.aim() not in taught:
                lesson = passage.aim()
            taught.add(lesson)
            theme = passage.theme
            own = f"{lesson} {passage.words(taught)}".strip()
            if _are_needed(untold, passage):
                own = _after_singles(untold, own, bool(lesson), not passage.before.marks_left)
                named |= _few(untold)
                untold = 0
            sentences.append(own)
            named |= passage.named
        for teller in () if stretch.is_claim else stretch.after.book.tellers:
            if stars := stretch.fallen & ~named & teller.stars(stretch.after):
                if first := _before_stars(stretch, stars, (untold | stretch.fallen) & ~named & ~stars):
                    sentences.append(_singles(first))
                    named |= _few(first)
                    passed |= first
                sentences.append(teller.fallen(stars, stretch.singles))
                named |= stars
            sentences += teller.news(stretch.before, stretch.after)
        untold = (untold | stretch.fallen) & ~named & ~passed
    if untold:
        finished = not stretches[-1].after.marks_left and not _few(untold)
        sentences.append(THE_END if finished else _singles(untold))
    if stretches[-1].beats[-1].contradiction:
        sentences.append("So the puzzle has no solution.")
    return Paragraph(" ".join(dict.fromkeys(sentences)), named | _few(untold))


def _before_stars(stretch: Stretch, stars: Group, singles: Group) -> Group:
    """Those of the singles that the first star rests on."""
    steps = stretch.singles
    first = next(n for n, step in enumerate(steps) if step.findings[0].placed & stars)
    return singles & union(step.findings[0].placed for step in behind(steps[: first + 1]))


def _few(singles: Group) -> Group:
    """Those singles, if they are few enough to name."""
    return singles if size(singles) <= MOST_NAMED else 0


def _are_needed(singles: Group, passage: AnyPassage) -> bool:
    """Whether a reader could not follow the passage without them."""
    return size(singles) >= A_RUN or bool(writing(singles) & union(step.uses for step in passage.steps))


def _after_singles(singles: Group, text: str, teaching: bool, full: bool) -> str:
    if full and not _few(singles):
        return f"{THE_END} {text}"
    if _few(singles) or teaching or text.startswith(("Shot ", "With ")):
        return f"{_singles(singles)} {text}"
    return f"After {in_words(size(singles))} singles, {running_on(text)}"


def _singles(singles: Group) -> str:
    digits = {digit for _, digit in candidates(singles)}
    if _few(singles) and size(singles) > len(digits) == 1:
        return f"By sudoku, {listed(cells_in(singles))} are {digits.pop()}s."
    if _few(singles):
        return f"By sudoku, {placements(singles)}."
    return f"Singles then fill {in_words(size(singles))} cells."
