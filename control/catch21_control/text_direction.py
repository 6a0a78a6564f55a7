"""Keeps one person's text from reversing the line that it is shown in."""

import re

# Embeddings, overrides and isolates. Hebrew and Arabic need none of them to be shown properly.
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_overrides(text: str) -> str:
    """Dropped and not refused: they are invisible, and often come along with a pasted name."""
    return _OVERRIDES.sub("", text)
