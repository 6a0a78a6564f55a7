"""Makes users' text safe to print, without hiding any of it."""

import re

# Controls, lone surrogates, non-characters, and the marks that reverse the text after them.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def code_point(character: str) -> str:
    return f"[U+{ord(character):04X}]"


def legible(text: str) -> str:
    """The text on one line, with each invisible character given as its code point."""
    return _UNSEEN.sub(lambda found: code_point(found[0]), re.sub(r"[\t\r\n]+", " ", text))
