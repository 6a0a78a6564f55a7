"""Each process's diagnostic log, and the unexpected errors that the console shows.

A process runs inside `recording`. Other code only calls `logging.getLogger(__name__)`: every
record goes to the file, and one at ERROR or above goes to the console as well.
"""

from catch21_control.diagnostics.capture import NO_SECRETS
from catch21_control.diagnostics.error_list import ErrorReport, ProgramError, merged
from catch21_control.diagnostics.recorder import (
    flush_log,
    is_recording,
    recent_errors,
    recorded_command,
    recording,
)

__all__ = [
    "NO_SECRETS",
    "ErrorReport",
    "ProgramError",
    "flush_log",
    "is_recording",
    "merged",
    "recent_errors",
    "recorded_command",
    "recording",
]
