"""Whole frames: the programme's picture and the podium screens, for a timeline and a moment."""
