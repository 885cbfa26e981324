"""What a screen reader hears of a board."""

import poolkit
from poolkit.board.spoken import spoken
from poolkit.bumper import Table
from poolkit.bumper.walls import CORNERS, FLATS, ON_TABLE, SLANTS
from poolkit.grid import CELLS
from poolkit.snooker import Snooker
from poolkit.sudoku import Killer, Renban


def test_it_hears_of_each_wall_that_the_tracer_knows():
    expected = {cell: "off the table" for cell in CELLS if cell not in ON_TABLE}
    expected |= {cell: f"wall to the {way.word}" for cell, way in FLATS.items()}
    expected |= {cell: f"slanted wall through it, on the {way.word}" for cell, way in SLANTS.items()}
    expected |= {cell: f"slanted wall at its {way.word} corner" for cell, way in CORNERS.items()}
    assert spoken(Table((), ()).scene()) == {str(cell): words for cell, words in expected.items()}


def test_it_hears_of_snookers_table_pockets_and_white_lines():
    puzzle = poolkit.load("snooker")
    game, said = puzzle.rule(Snooker), spoken(puzzle.scene())
    for cell in CELLS:
        words = said.get(str(cell), "")
        assert ("off the table" not in words) == game.on_table(cell)
        assert ("pocket" in words) == (cell in game.pockets)
        assert "hole" not in words
    assert said["R2C1"] == "wall to the north and west, pocket, cage of R2C1 and R1C1"
    assert said["R2C3"] == "wall to the north, white line through R2C3 and R2C4"


def test_it_can_tell_two_cages_or_lines_apart():
    rules = [Killer("R1C1 R1C2", 9), Killer("R2C1 R2C2", 9), Renban("R1C1 R2C1 R3C2"), Renban("R1C1 R2C2")]
    said = spoken(poolkit.Puzzle(rules=rules).scene())
    assert said["R2C1"] == "cage 9 of R2C1 and R2C2, renban line through R1C1, R2C1 and R3C2"
    assert said["R1C1"].count("renban line") == 2
