"""Snooker exercises for a worksheet."""
