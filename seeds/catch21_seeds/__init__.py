"""Data that ships with the program: rulesets, starter questions, themes and fonts."""

from pathlib import Path

import catch21_compat

__all__ = ["SEEDS"]

SEEDS = Path(__file__).parent

catch21_compat.install(__name__)
