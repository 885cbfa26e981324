"""What-ifs in words."""

from poolkit.engine.chain import Suppose
from poolkit.engine.groups import ALL_DIGITS, Group, size
from poolkit.engine.phrases import cant, drawn, placements, rings
from poolkit.engine.step import Step
from poolkit.engine.wording import Reason, Wording, closes, takes
from poolkit.english import first_to_fit

NAMES = {"suppose": "the supposition", "what-if": "a what-if", "search": "a search", "routine": "routine steps"}


class SupposeWording(Wording[Suppose]):
    def claim(self, option: Group) -> str:
        if size(option) > 1:
            return next(claim for guess, claim in self.book.guesses.items() if guess & self.board.alive == option)
        return placements(option) if option & ALL_DIGITS else self.book.options(option)[0].claim

    def verdict(self) -> str:
        return (
            f"So {cant(self.gone)}." if self.gone & ALL_DIGITS else f"So that rules out {closes(self.book, self.gone)}."
        )

    def supposed(self) -> Reason:
        book, sure, (option, used) = self.book, self.placed, self.about
        own = next((choice.options for choice in book.choices if choice.options & option), 0)
        text = f"Suppose {self.claim(option)}{f', so that {placements(sure)}' if sure & ~option else ''}."
        if effect := takes(book, option, used & ~own):
            text = first_to_fit(f"{text} That {effect}.", text)
        marks = (*drawn(book, option & ~sure), *drawn(book, used & ~own, closed=True), *rings(sure, "focus"))
        return Reason("suppose", text, marks)

    def refuted(self) -> Reason:
        """The whole what-if, which ends with its conclusion."""
        links, option, verdict = [Step.of(link) for link in self.about], self.gone, self.verdict()
        last = links[-1]
        opening = f"Suppose {self.claim(option)}. A chain of {len(links)} links ends in a contradiction"
        text = first_to_fit(
            " ".join((*(link.text for link in links), verdict)),
            f"{opening}: {last.text.removeprefix('But then ')} {verdict}",
            f"{opening}. {verdict}",
        )
        supposed = (*rings(option, "focus"), *drawn(self.book, option & ~ALL_DIGITS, closed=True))
        forced = rings(last.before.placed & ~self.board.placed & ~option)
        return Reason("what-if", text, (*supposed, *forced, *last.marks), last.clause)
