"""The ideas for Snooker."""
