"""How a story tells Snooker: the cue cells, the path, its bands, and the cages."""
