"""Keeps the log safe: its mirror, backups, moves and salvage, and a spare's takeover."""
