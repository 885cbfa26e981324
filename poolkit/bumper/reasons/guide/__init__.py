"""A guide's ideas for Bumper Pool."""
