"""What one draft has that another lacks, in a setter's words."""

from collections import Counter
from collections.abc import Iterator

from poolkit.grid import grid_of
from poolkit.puzzle import Draft
from poolkit.support.grammar import counted
from poolkit.widgets.sketch import Sketch

NOUNS = {"renban": "renban line", "entropic": "entropic line", "killer": "killer cage"}
Piece = tuple[str, object]  # its noun, and what tells it from the others


def losses(old: Draft, new: Draft) -> list[str]:
    """Such as "its title" and "12 givens". A piece that has changed counts as lost."""
    lost = []
    for credit in ("title", "author", "source"):
        if getattr(old, credit) not in ("", getattr(new, credit)):
            lost.append(f"its {credit}")
    lost += _table_losses(Sketch(old), Sketch(new))
    lost += _counts(set(_pieces(old)) - set(_pieces(new)))
    return lost


def _table_losses(old: Sketch, new: Sketch) -> list[str]:
    if not old.game:
        return []
    if old.kind != new.kind:
        return [f"its {old.table_name} table"]
    lost = _counts(set(old.editing.pieces(old.game)) - set(new.editing.pieces(new.game)))
    if old.editing.readings(old.game) != new.editing.readings(new.game):
        lost.append("its readings of the rules")
    return lost


def _pieces(draft: Draft) -> Iterator[Piece]:
    """All but the table's."""
    for given in grid_of(draft.givens).items():
        yield "given", given
    table = Sketch(draft).game
    for rule in draft.rules:
        if rule is not table:
            yield NOUNS.get(rule.key, f"{rule.key} clue"), rule.tidied()
    for name in draft.off:
        yield "switched-off clue", name


def _counts(pieces: set[Piece]) -> list[str]:
    nouns = Counter(noun for noun, _ in pieces)
    return [counted(number, noun) for noun, number in sorted(nouns.items())]
