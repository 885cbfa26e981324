"""Writing a puzzle out, as a file or a link, from what its rules say of themselves."""
