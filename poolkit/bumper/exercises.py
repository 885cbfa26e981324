"""Bumper Pool exercises for a worksheet."""
