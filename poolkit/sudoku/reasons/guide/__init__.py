"""A guide's ideas for plain sudoku, lines and cages."""
