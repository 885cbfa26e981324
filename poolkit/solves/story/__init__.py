"""The story above a guide's beats: its chapters, each with a title, a paragraph and one figure."""
