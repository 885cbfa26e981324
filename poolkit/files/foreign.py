"""Formats that poolkit knows by sight but does not read, so that each is refused by its name."""

import re

# Its JSON opens with this key, and so its packed data opens with these letters.
SUDOKUMAKER = re.compile(r"""[\s<"']*+(/?\??(puzzle=)?N4IgZg9gTgtghgFw|\{\s*+"formatVersion")""")
FROM_SUDOKUMAKER = "export the puzzle to SudokuPad, and load the long address, which starts sudokupad.app/scl."
SUDOKUMAKER_LINK = f"This is a SudokuMaker link, which poolkit does not read. Open it there, {FROM_SUDOKUMAKER}"
SUDOKUMAKER_DATA = f"This is SudokuMaker's data, which poolkit does not read. Open it there, {FROM_SUDOKUMAKER}"

# The size of a box, any options such as d for diagonals, k for killer, and then a number for each cell.
KILLER_CODE = re.compile(r"\b\dx\d:[a-z]*+:k:\d", re.I)
KILLER_CODE_REFUSED = (
    "This is a killer code (3x3::k:...), as killer forums share puzzles, which poolkit does not read. "
    'Enter its cages in the editor, or in a file as killer = [{ cells = "R1C1 R1C2", sum = 9 }].'
)
