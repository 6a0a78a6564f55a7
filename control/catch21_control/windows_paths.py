"""Lets a TOML file have Windows paths as people type them, with single backslashes."""

import re

# A string that is never closed runs to the end, so that no text is scanned twice.
STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+"
)
# A path that is rightly escaped has its first backslashes doubled, and so matches none of these.
_DRIVE = r'[A-Za-z]:\\(?!\\)[^"\n]*+'
_SHARE = r'\\\\[^\\"\n]++\\(?!\\)[^"\n]*+'
_RELATIVE_FILE = r"[\w. ~-]++(?:\\(?!u[0-9A-Fa-f]{4})[\w. ~-]++)++(?:(?<=\.\w{3})|(?<=\.\w{4}))"
_PATH = re.compile(
    rf'"(?P<path>{_DRIVE}|{_SHARE}|{_RELATIVE_FILE})"'
    rf"(?=[ \t]*+(?:[,}}\]#\n]|\Z))|{STRING_OR_COMMENT}",
    re.DOTALL,
)

ADVICE = "Write a path with backslashes in single quotes, as in 'D:\\shows'."


def escape_windows_paths(toml: str) -> str:
    r"""TOML would read the `\b` and `\t` of "E:\backup\tapings" as control characters."""

    def escaped(found: re.Match[str]) -> str:
        return found[0].replace("\\", "\\\\") if found["path"] else found[0]

    return _PATH.sub(escaped, toml)
