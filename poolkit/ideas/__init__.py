"""A guide's reasoning. It knows only what a reader can write on the board: digits, pencil marks and notes."""
