"""What goes on air: the public view, its cues, and both again from a logged game."""
