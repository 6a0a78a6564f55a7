"""The show's sound: what each cue sounds like, when it fires, and the device it plays on."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from catch21_graphics.sound.controller import SoundDesk

__all__ = ["SoundDesk"]


def __getattr__(name: str) -> object:
    # Imported on demand, so that the player's process does not load Qt.
    if name != "SoundDesk":
        raise AttributeError(name)
    from catch21_graphics.sound.controller import SoundDesk

    return SoundDesk
