"""A guide's ideas for Snooker."""
