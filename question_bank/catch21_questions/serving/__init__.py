"""Choosing the questions that a game asks, and recording that they were used."""
