"""How a story tells Bumper Pool: the first marks, one ball at a time, and the shots that are then forced."""
