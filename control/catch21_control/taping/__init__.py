"""A game as a fold over log entries: its plays, retractions and holds. No I/O."""
