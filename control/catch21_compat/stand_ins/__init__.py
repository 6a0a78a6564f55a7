"""Thin adapters for released names whose signature or behaviour no longer exists.

Only `moves.toml` points here, so one is loaded only when its old name is asked for.
"""
