"""Choices, moves and what-ifs: the reasoning that every variant shares."""
