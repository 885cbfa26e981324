"""Put sliced thoughts in the order that leads soonest to a digit, and gather them into beats."""

from collections.abc import Sequence
from dataclasses import replace

from poolkit.engine.beat import Beat, Kind
from poolkit.engine.book import Board
from poolkit.engine.looks import Look
from poolkit.engine.step import Step
from poolkit.pictures.scene import Trail
from poolkit.solves.grounds import MOST_NEEDS, beat_of, stock_taking
from poolkit.solves.slicing import Thought, played, single
from poolkit.support.groups import IN_CELL, Group, cells_in, size, union

MOST_WORDS, LEMMA_WORDS = 62, 50  # in a beat on one topic, and in one that first proves something that it needs
MOST_PLACED, MOST_REMOVED, MOST_CLUES, MOST_MARKS = 7, 130, 8, 100
MOST_INSETS = 6
MOST_SHOTS, MOST_STRUCK = 3, 24  # in the picture of deductions that share a beat


def one_idea(beat: Beat) -> bool:
    clues = beat.before.book.puzzle.clues
    return (
        len(beat.placed) <= MOST_PLACED
        and len(beat.removed) <= MOST_REMOVED
        and sum(clues[name].rule not in ("sudoku", "given") for name in beat.cites) <= MOST_CLUES
        and len(beat.needs) <= MOST_NEEDS
        and (bool(beat.chain) or sum(map(len, beat.knows.values())) <= MOST_MARKS)
        and len(beat.text.split()) <= MOST_WORDS
        and sum(len(step.reason.insets) for step in beat.deductions) <= MOST_INSETS
    )


class Teller:
    """Adds beats to a list. The last of them stays open to more deductions until singles are taken."""

    def __init__(self, board: Board, beats: list[Beat], doomed: bool = False) -> None:
        self.board, self.beats, self.doomed = board, beats, doomed
        self.open: list[Thought] = []  # the thoughts in the last beat, while it is open
        self.themes: dict[int, str] = {}

    def tell(self, thoughts: list[Thought]) -> None:
        behind: dict[Thought, dict[Thought, None]] = {}  # all the looks that each rests on, each before its user
        for thought in thoughts:
            own = [thought] if thought.look else []
            behind[thought] = dict.fromkeys([*(each for used in thought.after for each in behind[used]), *own])
        pending = dict.fromkeys(thought for thought in thoughts if thought.look)
        ends = [thought for thought in thoughts if thought.placed] + thoughts[-1:]
        self.routine()
        while pending and not self.broken:
            ways = [way for end in (*ends, *pending) if (way := [each for each in behind[end] if each in pending])]
            ways = ways[: len(ways) - len(pending)] or ways
            way = min(ways, key=lambda way: sum(each.look.cost for each in way if each.look))
            while way := [thought for thought in way if thought in pending]:
                ready = [t for t in (*way, *pending) if all(each is t or each not in pending for each in behind[t])]
                thought = next((t for t in ready if self.goes_on(t)), way[0])
                del pending[thought]
                self.think(thought, any(each in behind[thought] for each in self.open))
        self.routine()

    @property
    def broken(self) -> bool:
        return bool(self.beats) and self.beats[-1].contradiction

    def goes_on(self, thought: Thought) -> bool:
        """Whether it is on the topic of the open beat, and needs no singles first."""
        last = self.open[-1].look if self.open else None
        alike = last and thought.look and last.topic and last.topic == thought.look.topic
        return bool(alike) and not thought.facts & self.board.alive

    def think(self, thought: Thought, builds_on: bool = False) -> None:
        look = thought.look
        assert look
        while not self.broken and thought.gone & self.board.alive:
            # A beat that has placed a digit has got somewhere, and is no lemma for another topic.
            lemma = builds_on and not thought.facts & self.board.alive and not self.beats[-1].placed
            if self.open and (self.goes_on(thought) or lemma):
                topics = {each.look.topic for each in (*self.open, thought) if each.look}
                words = MOST_WORDS if len(topics) == 1 and look.topic else LEMMA_WORDS
                if longer := self.extended(look, thought.gone, words):
                    self.beats.pop()
                    self.put(longer, thought)
                    continue
            self.routine()
            if self.broken or not (steps := self.steps(look, thought.gone)):
                return
            self.put(self.fitted(look, steps[0].struck if len(steps) > 1 else thought.gone), thought)

    def steps(self, look: Look, gone: Group) -> list[Step]:
        return [Step.of(found) for found in look.deductions(self.board, gone)]

    def beat(self, look: Look, steps: Sequence[Step], earlier: Sequence[Beat]) -> Beat:
        """With the digits that its steps leave alone in their cells, if those are few."""
        kind: Kind = steps[0].kind
        title, before = look.topic or steps[-1].name, steps[0].before
        after, lone = steps[-1].after, []
        cells = cells_in(before.alive & ~after.alive & union(step.struck for step in steps if not step.placed))
        for cell in () if self.doomed else cells:
            if size(after.alive & IN_CELL[cell]) == 1 and (found := single(after, IN_CELL[cell])):
                lone.append(Step.of(found))
                after = found.after
        if 0 < len(lone) <= 3 and one_idea(whole := beat_of(kind, title, [*steps, *lone], before, earlier)):
            return whole
        return beat_of(kind, title, steps, before, earlier)

    def extended(self, look: Look, gone: Group, words: int) -> Beat | None:
        last, steps = self.beats[-1], self.steps(look, gone)[:1]
        if not steps or last.kind != "direct" or steps[0].kind != "direct":
            return None
        beat = self.beat(look, [*last.deductions, *steps], self.beats[:-1])
        if len(last.text) > 2 * len(steps[0].text) or look.topic == look.theme.lower():
            beat = replace(beat, title=last.title)  # the larger part names it, and the chapter's own title says nothing
        paths = sum(isinstance(mark, Trail) and mark.counts for step in beat.deductions for mark in step.marks)
        plain = paths <= MOST_SHOTS and len(beat.removed) <= MOST_STRUCK
        return beat if plain and one_idea(beat) and len(beat.text.split()) <= words else None

    def fitted(self, look: Look, gone: Group) -> Beat:
        """The first deduction, or as much of it as makes one idea."""
        step = self.steps(look, gone)[0]
        beat = self.beat(look, [step], self.beats)
        if one_idea(beat) or look.found or len(pieces := look.move.pieces(step.deduction)) < 2:
            return beat
        return self.fitted(look, union(pieces[: len(pieces) // 2]))

    def put(self, beat: Beat, thought: Thought | None = None) -> None:
        while len(beat.needs) > MOST_NEEDS and beat.kind != "routine":
            self.beats.append(stock_taking(beat.rests_on[:MOST_NEEDS], beat.before, len(self.beats)))
            beat = beat_of(beat.kind, beat.title, beat.deductions, beat.before, self.beats)
        self.beats.append(beat)
        self.board, self.open = beat.after, [*self.open, thought] if thought else []
        if thought and thought.look and thought.look.theme:
            self.themes[beat.index] = thought.look.theme

    def routine(self) -> None:
        """Close the open beat, and write in every single."""
        self.open = []
        if self.broken:
            return
        steps = [Step.of(thought.found[0]) for thought in played(self.board, [], self.doomed)]
        broken = steps.pop() if steps and steps[-1].contradiction else None
        if steps:
            self.put(beat_of("routine", "singles", steps, self.board, self.beats))
        if broken:
            self.put(beat_of("direct", "a contradiction", [broken], broken.before, self.beats))
