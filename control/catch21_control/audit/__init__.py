"""Checks a log, and reads its games back: as a story, a script or a season."""
