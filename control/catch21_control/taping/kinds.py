"""The kinds of log entry, and the details that some of them carry.

This is a stored format: add to it, but never rename or drop anything. A later release may log
kinds and details that are not named here, so at run time neither is checked.
"""

from typing import TYPE_CHECKING, Any, Literal, Never, TypedDict

from catch21_control.onair import Air

EntryKind = Literal[
    # changes to a game
    "start", "play", "correction", "undo", "redo", "time", "wait", "amendment",
    # its presses and cards
    "press", "held", "peek", "burnt", "returned", "shuffle", "shoe",
    # its procedure
    "hold", "resume", "certify", "passed", "answer",
    # the director and the crew
    "note", "air", "roll", "pickup", "switch", "timecode", "crew", "check", "tell",
    # refusals and alarms
    "refusal", "flood", "alarm", "dismiss",
    # hardware, storage, and breaks in service
    "link",
    "spare", "learnt", "backup", "mirror", "moved", "restart", "recovered", "takeover",
]  # fmt: skip

LATE_KINDS: tuple[EntryKind, ...] = ("certify", "amendment")
"""These may belong to an earlier game, and so lie among a later one's entries."""

TimecodeSource = Literal["time of day", "set by hand", "MIDI"]


class KnownDetails(TypedDict, total=False):
    """Each key, with the kinds that have it."""

    paper: bool  # any that was entered after the fact
    idempotency_key: str  # any that records a command which was sent with one
    command_digest: str  # beside that key
    cancels: int  # undo, redo: the entry of a command that the disk did not confirm
    wait_us: int  # wait
    version: str  # start, restart, takeover
    stack: dict[str, Any] | None  # start
    air: Air  # start
    rate: str  # start, timecode
    source: TimecodeSource  # timecode
    role: str  # crew
    name: str  # crew
    credits: list[tuple[str, str]]  # roll: each line of the file, as its role and name
    left_out: str  # roll: why that file could not be used
    item: str  # check
    result: str  # check
    mute: bool  # switch
    mute_music: bool  # switch, once it has been used
    bars: bool  # switch
    guides: bool  # switch
    test_sound: int  # switch
    nudge: int  # refusal: the solitaire column that could not take the card
    sender: str  # flood
    count: int  # flood
    alarm: str  # alarm: its key
    alarms: list[str]  # dismiss
    raises: dict[str, str]  # a change to a game: the alarms that it raises, by their keys
    clears: list[str]  # a change to a game, returned: the alarms whose cause it ends
    effect: str  # amendment: in words, for those who follow only the latest game
    typed: bool  # held: at a keyboard or a panel, not read by a shoe
    key: str  # passed: of the question, whose words stay out of the log as it is not spent
    title: str  # passed
    asked: int  # answer: the entry that asked the question
    seat: int | None  # spare, answer
    link: str  # link: its role
    by: str  # link, spare, backup, mirror, moved, recovered
    moved_from: str  # moved, recovered
    moved_to: str  # moved, recovered
    salvaged_from: str  # recovered
    missing: list[tuple[int, int]]  # recovered, takeover: the first and last of each lost stretch
    mirror: str  # takeover
    last_entry: int  # takeover
    machine: str  # takeover


if TYPE_CHECKING:
    Details = KnownDetails
else:
    Details = dict[str, Any]  # msgspec would drop the keys that a later release has added


def of_a_later_release(kind: Never) -> None:
    """Closes a match on every kind. Like `assert_never`, but it never raises."""
