"""Offline rendering to files: clips, video and numbered PNGs."""
