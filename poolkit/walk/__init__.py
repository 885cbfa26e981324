"""The walk through a whole solve, and the questions that it answers."""
