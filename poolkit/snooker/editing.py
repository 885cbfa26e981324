"""The editor's tools for a Snooker table."""
