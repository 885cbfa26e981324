"""What the widgets do, as plain immutable objects that need no notebook."""
