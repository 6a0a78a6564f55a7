"""Which way a line of text runs, for whatever prints it."""

import unicodedata


def is_right_to_left(text: str) -> bool:
    """Not by its first letter alone: an English sentence may start with a Hebrew name."""
    kinds = [kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    if not kinds:
        return False
    return "L" not in (kinds[0], kinds[-1]) or 3 * kinds.count("L") < len(kinds)


def isolated(text: str) -> str:
    """Marked to run its own way, whichever way the line around it does."""
    return f"\u2067{text}\u2069" if is_right_to_left(text) else f"\u2066{text}\u2069"
