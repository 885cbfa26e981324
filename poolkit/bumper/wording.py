"""Bumper Pool's rules, as a link states them."""

from poolkit.bumper.table import Table


def in_words(table: Table) -> str:
    start = "may" if table.stop_on_start else "may not"
    wall_bumper = "unless" if table.wall_bumper_english else "even if"
    return (
        "Bumper Pool (rules invented by Zombie Hunter). The table is the green octagon, with grey holes and orange "
        "bumpers. The five red and five white balls hold 1 to 9 and a second 5, and each colour adds to 25.\n"
        "Every arrow on a ball needs a shot that starts that way. A ball holding N rolls through exactly N cells, not "
        "counting its start, and stops on a cell that holds N. Cells may be revisited and count again, and the ball "
        f"{start} stop where it began. Balls pass through each other. A ball that enters a hole stops there.\n"
        "A ball bounces at the centre of the cell where it hits a bumper or a wall. Starting in such a cell, or "
        "rolling along a flat wall, is no hit. A wall mirrors the ball, or sends it straight back if met head on. A "
        "slanted wall that touches only a cell's corner is hit only head on. A bumper sends an orthogonal ball "
        "straight back, and turns a diagonal one 90 degrees either way. No bumper or cell of wall is hit twice in one "
        "shot, not even by stopping on it.\n"
        "At its first hit only, a shot may take left or right English instead: it turns 135 degrees, back toward the "
        "shooter and to that side. A ball never leaves the table or runs along a slanted wall. English is not allowed "
        f"head on at a wall, {wall_bumper} that cell holds a bumper."
    )
