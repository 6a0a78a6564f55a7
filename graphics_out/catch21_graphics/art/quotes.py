"""Turns typewriter quotation marks into typographic ones, as text is painted."""

import re

_OPENS = r"(?:^|(?<=[\s(\[{‘“–—/-]))"
_RULES = [
    (re.compile(pattern, re.IGNORECASE), mark)
    for pattern, mark in (
        (r"(\d)'( ?\d+(?:\.\d+)?)\"", r"\1′\2″"),  # a height in feet and inches
        (_OPENS + r"'(?=\d\ds?\b(?!')|(?:n|em|til|tis|twas|cause)\b)", "’"),  # letters left out
        (_OPENS + r'"(?=\S)', "“"),
        (_OPENS + r"'(?=\S)", "‘"),
        (r'(?<=‘)"', "“"),
        ('"', "”"),
        ("'", "’"),
    )
]


def typographic(text: str) -> str:
    if "'" in text or '"' in text:
        for pattern, mark in _RULES:
            text = pattern.sub(mark, text)
    return text
