"""What-ifs in words."""

from poolkit.engine.chain import Suppose
from poolkit.engine.phrases import cant, drawn, fitting, placements, rings
from poolkit.engine.step import Step
from poolkit.engine.wording import Reason, Wording, closes, untangled
from poolkit.support.grammar import capital, either
from poolkit.support.groups import ALL_DIGITS, Group, cells_in, digits_in, pencil, size

NAMES = {"suppose": "the supposition", "what-if": "a what-if", "search": "a search", "routine": "routine steps"}


class SupposeWording(Wording[Suppose]):
    def claim(self, option: Group) -> str:
        guesses = (claim for guess, claim in self.book.guesses.items() if guess & self.board.alive == option)
        if size(option) > 1 and (guess := next(guesses, "")):
            return guess
        digits = (f"{cell} is {either(digits_in(option, cell))}" for cell in cells_in(option))
        return either((*digits, *(each.claim for each in self.book.options(option))))

    def supposed(self) -> Reason:
        book, sure, (option, used) = self.book, self.placed, self.about
        own = next((choice.options for choice in book.choices if choice.options & option), 0)
        text = f"Suppose {self.claim(option)}{f', so that {placements(sure)}' if sure & ~option else ''}."
        text = fitting(text + self.effect(option, used & ~own), text)
        marks = (*drawn(book, option & ~sure), *drawn(book, used & ~own, closed=True), *rings(sure, "focus"))
        return untangled(Reason("suppose", text, marks, pencil=used), closed=size(used & ~own & ~ALL_DIGITS))

    def refuted(self) -> Reason:
        """The whole what-if, which ends with its conclusion."""
        links, option = [Step.of(link) for link in self.about], self.gone
        last, digits, closed = links[-1], cant(option), closes(self.book, option)
        two_way = (choice.options for choice in self.book.choices if size(choice.options) == 2)
        opposite = next((self.claim(both & ~option) for both in two_way if both & option and both != option), "")
        verdict = f"So {digits or opposite or f'that rules out {closed}'}."
        opening = f"Suppose {self.claim(option)}. A chain of {len(links)} links ends in a contradiction"
        text = fitting(
            " ".join((*(link.text for link in links), verdict)),
            f"{opening}: {last.text.removeprefix('But then ')} {verdict}",
            f"{opening}: {last.text.removeprefix('But then ')} So that is ruled out.",
            f"{opening}. {verdict}",
        )
        if self.brief:  # a guide lists the links under it
            text = f"{digits or f'Rule out {closed}'}, as trying it shows."
            text = f"{capital(opposite)}, as trying the opposite shows." if opposite else text
        supposed = (*rings(option, "focus"), *drawn(self.book, option & ~ALL_DIGITS, closed=True))
        end, forced = last.reason, last.before.placed & ~self.board.placed & ~pencil(cells_in(option))
        whole = end._replace(rule="what-if", text=text, marks=(*end.marks, *supposed), supposed=forced)
        # A case fails because of what is supposed, so its panel shows that too.
        cause = drawn(self.book, option & ~ALL_DIGITS) if size(option) == 1 else ()
        cases = tuple(inset._replace(marks=(*cause, *inset.marks)) for inset in end.insets)
        return untangled(whole._replace(pencil=end.pencil & last.before.alive, insets=cases))
