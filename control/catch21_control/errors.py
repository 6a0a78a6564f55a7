"""The error that people read."""

import os

# `os.strerror` knows nothing of Windows' own numbers for these.
_SOCKET_ERRORS = {
    10013: "Permission denied",
    10048: "Address already in use",
    10049: "Cannot assign requested address",
}


class Problem(Exception):
    """Something the user can put right. Its message is one plain sentence naming the cause."""


def why_not_listening(error: Exception) -> str:
    """Without the address, which Python and asyncio each add to the message in their own way."""
    number = getattr(error, "errno", None) or 0
    if number <= 0 or number == 11001:  # the look-up failed
        return "no such address"
    return _SOCKET_ERRORS.get(number) or os.strerror(number)
