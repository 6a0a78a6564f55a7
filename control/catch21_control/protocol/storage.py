"""What the booth is told about the disk and the mirror: `parts["storage"]` of its view."""

from typing import Literal, TypedDict

DISK_SLOW_S = 1.0
MIRROR_LATE_S = 1.0
MIRROR_LOST_S = 10.0


class StorageLamp(TypedDict):
    state: Literal["ok", "off", "warning", "alarm"]
    text: str  # one sentence


class StorageView(TypedDict):
    disk: StorageLamp
    mirror: StorageLamp
    log: str  # the file being written
    free_mb: int | None
    mirror_folder: str  # empty with no mirror
    mirror_lag_s: float | None  # the age of the oldest entry that the mirror lacks
    mirror_behind: int  # in entries
    busy: bool  # a move or a backup is under way
    move: StorageLamp  # how the latest one is going, or how it went
    backup: StorageLamp


def disk_lamp(
    fault: str | None, worry: str | None, free_mb: int | None, low_mb: int
) -> StorageLamp:
    if fault:
        return StorageLamp(state="alarm", text=f"The log cannot be written ({fault}): move it.")
    if worry:
        return StorageLamp(state="warning", text=worry)
    if free_mb is None:
        return StorageLamp(state="warning", text="The free space on the log’s disk is unknown.")
    if free_mb < low_mb:
        return StorageLamp(state="warning", text=f"The log’s disk has only {free_mb:,} MB left.")
    room = f"{free_mb / 1000:,.1f} GB" if free_mb >= 1000 else f"{free_mb} MB"
    return StorageLamp(state="ok", text=f"The log is being saved, with {room} free.")


def mirror_lamp(lag_s: float, behind: int, trouble: str | None, worry: str | None) -> StorageLamp:
    """`trouble` stops entries from reaching the mirror; a `worry` does not."""
    entries = f"{behind:,} {'entry' if behind == 1 else 'entries'}"
    late = f"The mirror is {lag_s:,.0f} s and {entries} behind."
    if trouble or lag_s >= MIRROR_LATE_S:
        text = " ".join(filter(None, (trouble, late if behind else "")))
        return StorageLamp(
            state="alarm" if trouble or lag_s >= MIRROR_LOST_S else "warning", text=text
        )
    if worry:
        return StorageLamp(state="warning", text=worry)
    return StorageLamp(state="ok", text=f"The mirror is up to date ({lag_s:.1f} s behind).")
