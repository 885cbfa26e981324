"""The ideas for plain sudoku, lines and cages."""
