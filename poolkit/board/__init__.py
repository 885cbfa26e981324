"""What every widget is made of. It knows no game."""
