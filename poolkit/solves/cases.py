"""An argument's cases, each for the main board: its shots, its small boards, and its links."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

from poolkit.pictures.cards import alone
from poolkit.pictures.scene import Inset, Jotting, Scene
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.picture import picture
from poolkit.reasoning.step import Step
from poolkit.support.grammar import capital

Part = Step | Beat
MOST_LETTERS = 110  # in all the labels of some small boards; with more they are only numbered


class View(NamedTuple):
    label: str  # for its button
    scene: Scene  # with its own words, and no small boards
    before: tuple[Jotting, ...] = ()  # what is beside the board until its ball has stopped


def cases_of(part: Part) -> list[View]:
    """None, if one picture shows it all."""
    if isinstance(part, Beat) and part.kind == "claim":
        return list(_claim(part))
    if not part.chain:
        shots = _shots(part)
        return shots if len(shots) > 1 else boards_of(part.scene())
    if part.kind == "either-way":
        return list(_either_way(part))
    links: Sequence[Part] = part.chain
    views = [case for n, link in enumerate(links, 1) for case in _link(link, str(n))]
    return [*views, *_either_way(links[-1])]  # a what-if may end in cases


def boards_of(scene: Scene) -> list[View]:
    """A picture's small boards."""
    roomy = sum(len(inset.title) for inset in scene.insets) <= MOST_LETTERS
    cases = []
    for n, inset in enumerate(scene.insets, 1):
        label = inset.title if roomy and inset.title else str(n)
        cases.append(View(label, _enlarged(scene, inset)))
    return cases


def _enlarged(scene: Scene, inset: Inset) -> Scene:
    board = inset.board.marked(*inset.marks) if inset.board else alone(scene, inset)
    verdict = inset.verdict or ("it works" if inset.works else "")
    words = capital(": ".join(filter(None, (inset.title, verdict))))
    return replace(board, title="", caption=f"{words.rstrip('.')}.", jottings=(), insets=(), crop=(), figure=None)


def _shots(part: Part) -> list[View]:
    steps = part.deductions if isinstance(part, Beat) else part.one_by_one()
    cases = []
    for step in steps:
        sheet = step.before
        for label, telling, crossed, before in step.findings[0].one_by_one(sheet):
            scene = picture(sheet, sheet, telling, crossed, step.certain)
            cases.append(View(label, replace(scene, title=""), before))
    return cases


def _claim(claim: Beat) -> Iterator[View]:
    """Each step of its argument, and then that step's own cases."""
    steps = claim.shown_steps
    for n, step in enumerate(steps, 1):
        title = f"Step {n} of {len(steps)}"
        yield View(f"Step {n}", replace(step.scene(), title=title, insets=()))
        for case in cases_of(step):
            yield case._replace(scene=replace(case.scene, title=title))


def _either_way(part: Beat | Step) -> Iterator[View]:
    """Each case is supposed, followed, and then shown as it ends."""
    whole = part.scene()
    for n, case in enumerate(part.chain, 1):
        yield from _link(case, f"Case {n}")
        for number, link in enumerate(case.chain, 1):
            yield from _link(link, f"{n}.{number}", f"Case {n}, link {number} of {len(case.chain)}")
        if case.chain and not part.contradiction:
            yield View(f"{n} ends", replace(_enlarged(whole, whole.insets[n - 1]), title=f"Where case {n} ends"))


def _link(link: Part, label: str, title: str = "") -> Iterator[View]:
    """One that is too much for a single board has cases of its own."""
    scene = link.scene()
    title = title or scene.title
    yield View(label, replace(scene, title=title, insets=()))
    inner = (_shots(link) or boards_of(scene)) if scene.insets else []
    for n, case in enumerate(inner):
        letter = ascii_lowercase[n] if n < len(ascii_lowercase) else f"-{n + 1}"
        yield case._replace(label=f"{label}{letter}", scene=replace(case.scene, title=title))
