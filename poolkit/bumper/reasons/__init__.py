"""The ideas for Bumper Pool."""
