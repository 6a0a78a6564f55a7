"""What is wrong with an episode's pictures and credits, which would be left out on air."""

import os
from functools import lru_cache

from catch21_control.credits_file import credits_fault
from catch21_graphics.pictures import picture_fault
from catch21_ui.day.episode import Episode


def file_faults(episode: Episode) -> list[str]:
    pictures = dict.fromkeys(filter(None, (*episode.photos, episode.prize_picture)))
    faults = [_picture_fault(path, _version(path)) for path in pictures]
    if episode.credits:
        faults.append(credits_fault(episode.credits))
    return list(filter(None, faults))


@lru_cache(maxsize=64)
def _picture_fault(path: str, version: object) -> str | None:
    """A picture takes a while to decode, so that is done again only when its file changes."""
    return picture_fault(path)


def _version(path: str) -> object:
    try:
        found = os.stat(path)  # noqa: PTH116 (the text may be no path at all)
    except (OSError, ValueError):
        return None
    return found.st_ctime_ns, found.st_mtime_ns, found.st_size
