"""The labs, practice, editor tools and generator."""
