"""How a solve is argued. It knows only what a reader can write on the board: digits, pencil marks and notes."""
