"""The editor's tools for a Bumper Pool table."""
