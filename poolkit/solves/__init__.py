"""Whole solves: walks and guides, and the questions that they answer."""
