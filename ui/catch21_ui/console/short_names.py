"""Replaces long names with seat numbers, where there is no room for them."""

from catch21_control.protocol.booth import BoothView

_FITS_A_KEY = 14


def shorten_names(text: str, view: BoothView) -> str:
    """`text` with each long name put as its seat. The podium above shows the name in full."""
    long = [player for player in view["players"] if len(player["name"]) > _FITS_A_KEY]
    for player in long:  # a name that two contestants share comes with its seat
        text = text.replace(f"{player['name']} (seat {player['seat']})", f"Seat {player['seat']}")
    for player in sorted(long, key=lambda player: -len(player["name"])):
        text = text.replace(player["name"], f"Seat {player['seat']}")
    return text
