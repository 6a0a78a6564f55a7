"""A name typed over another's leaves the earlier contestant's legal name, and so their cheque."""

from catch21_ui.day.episode import SEATS, Episode


def name_doubts(episode: Episode) -> list[str]:
    return [
        f"Seat {seat} is {name} on air, but {legal} on the paperwork."
        for seat, name, legal in zip(SEATS, episode.names, episode.legal, strict=True)
        if name and legal and not any(start in legal.casefold() for start in _starts(name))
    ]


def _starts(name: str) -> list[str]:
    """Enough of each word for “Jenny” to be found in “Jennifer”. An initial is not enough."""
    return [word[:3] for word in name.casefold().split() if not word.endswith(".")]
