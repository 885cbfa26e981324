"""What a player calls each kind of step."""

NAMES = {
    "given": "the givens' clean-up",
    "sudoku.naked-single": "a cell's last candidate",
    "sudoku.hidden-single": "a digit's last place",
    "sudoku.pointing": "a pointing pair or triple",
    "sudoku.claiming": "a row or column that claims a box's digit",
    "sudoku.either-way": "a digit's few cases, which all agree",
    "sudoku.x-wing": "an X-wing",
    "sudoku.swordfish": "a swordfish",
    "sudoku.xy-wing": "an XY-wing",
    **{f"sudoku.{how}-{what}": f"a {how} {what}" for how in ("naked", "hidden") for what in ("pair", "triple", "quad")},
    "renban": "a renban's runs",
    "entropic": "an entropic line's bands",
    "killer": "a cage's combinations",
    "bumper.no-shot": "a length with no legal shot",
    "bumper.own-house": "a shot that stops in the ball's own row, column or box",
    "bumper.other-ball": "a shot that stops on another ball",
    "bumper.shot": "what an arrow's landing cells can hold",
    "bumper.two-arrows": "two arrows that disagree",
    "bumper.last-shot": "an arrow's last landing cell",
    "bumper.landing-house": "shots that all land in one house",
    "bumper.set": "the ball set",
    "bumper.sums": "the colour sums",
    "snooker.cue-cells": "a ball's cue cells",
    "snooker.eights": "8s that can't coexist",
    "snooker.first-ball": "which ball goes first",
    "snooker.no-leg": "a cue cell that no leg reaches",
    "snooker.crossing": "cells that every route uses",
    "snooker.white-line": "a white line that needs a leg",
    "snooker.band-route": "routes that don't suit the bands",
    "snooker.band-order": "the band order",
    "snooker.cell-band": "a cell's band",
    "snooker.cages": "which cages can collect",
    "routine": "routine steps",
    "suppose": "the supposition",
    "what-if": "a what-if",
    "search": "a search",
}


def name_of(rule: str) -> str:
    """A variant of your own is called by its rule's name."""
    return NAMES.get(rule, f"the {rule} rule")
