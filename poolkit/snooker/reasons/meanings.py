"""What Snooker's notes mean: to Z3, which knows only the rules' own pots and routes, and in a finished frame."""

from itertools import chain

from poolkit.snooker.constraints import every_option
from poolkit.snooker.frame import Frame
from poolkit.snooker.pieces import Collects
from poolkit.snooker.reasons.options import Options
from poolkit.support.groups import Group, singly
from poolkit.terms import FALSE, Term, Terms


def in_z3(options: Options, z: Terms) -> dict[Group, Term]:
    terms = dict.fromkeys(options.elsewhere, FALSE)
    terms |= {option: z.option(pot) for pot, option in options.pots.items()}
    terms |= {option: z.option(order) for order, option in options.orders.items()}
    for does, noted in ((True, options.collects), (False, options.misses)):
        terms |= {option: z.option(Collects(pocket, does)) for pocket, option in noted.items()}
    routes = list(chain(*every_option(options.game, z.puzzle).legs))
    taking = z.options_by(routes, lambda route: singly(options.along(route.cells)))
    terms |= {skip: z.no(z.any(taking[skip])) for skip in singly(options.every_skip)}
    using = z.options_by(routes, lambda route: route.cells)
    for cell, visit in options.visits.items():
        terms[visit] = z.any(using[cell])
        terms[options.avoids[cell]] = z.no(terms[visit])
    return terms


def true_in(options: Options, frame: Frame) -> list[Group]:
    """With each band order that the frame suits."""
    true = options.of(frame.pots) | options.every_skip & ~options.along(frame.path)
    for cell in options.visits:
        true |= options.visits[cell] if cell in frame.path else options.avoids[cell]
    for pocket in options.collects:
        held = sum(frame.grid[cell] for cell in options.game.cage(pocket))
        true |= options.collects[pocket] if held == frame.potted(pocket) else options.misses[pocket]
    return [true | options.orders[order] for order in frame.orders] if options.orders else [true]
