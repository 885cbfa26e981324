"""Plumbing that knows no rule: grammar, limits, progress, atomic writes, and sets as bits."""
