"""The solitaire window in words, for a screen reader."""

from catch21_control.onair import PublicView
from catch21_control.rules.cards import pretty
from catch21_control.rules.refusal import listed
from catch21_ui.solitaire.overlay import Overlay


def describe(view: PublicView, front: Overlay) -> str:
    game, card = view["solitaire"], view["offered"]
    parts = [front.fault]
    if game and card and front.screen == "table":
        totals = listed([str(total) for total in game["totals"]], "and")
        parts += [f"The card is the {pretty(card)}", f"The columns total {totals}"]
        parts += [f"Cards left: {game['cards_left']}"]
    if game:
        parts += [f"{'Score' if front.playing else 'Final score'}: {game['score']}"]
    parts += [f"{button.key}: {button.words}" for button in front.buttons()]
    return ". ".join(filter(None, parts))
