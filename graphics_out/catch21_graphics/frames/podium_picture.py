"""The screen on the front of one contestant's podium."""

from typing import assert_never, get_args

from PySide6.QtCore import QSize

from catch21_control.onair import PlayerView, Stage
from catch21_graphics.art import logo, podiums
from catch21_graphics.frames.picture import Picture
from catch21_graphics.geometry import HEIGHT, MIDDLE, Box, CardPose
from catch21_graphics.scenes import banners, column_clears, contestants, slates
from catch21_graphics.scenes.dealing import DealerPoses
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.theme import Theme

# Cards grow out of the dial, so that one podium never shows a card that is still on offer.
_FROM_DIAL = CardPose(MIDDLE, 480, 0.02)
_NAME = Box(MIDDLE, 190, 1720, 200)


def _shows_hand(stage: Stage) -> bool:
    match stage:
        case "round1" | "round2" | "tiebreak" | "round3":
            return True
        case "bonus" | "over" | "solitaire":
            return False
        case _:
            assert_never(stage)


_STAGES_WITHOUT_HANDS = frozenset(stage for stage in get_args(Stage) if not _shows_hand(stage))


class PodiumPicture(Picture):
    """One seat's screen. It is part of the set, so the director's `air` does not change it."""

    def __init__(self, theme: Theme, size: QSize, seat: int) -> None:
        super().__init__(theme, size)
        self.seat = seat

    def _compose(self, shot: Shot) -> None:
        view = shot.view
        player = next((each for each in view["players"] if each["seat"] == self.seat), None)
        banners.draw_backdrop(shot)
        if player is None or view["abandoned"]:
            slates.emblem(shot)
        elif view["stage"] in _STAGES_WITHOUT_HANDS or player["status"] == "out":
            _name_board(shot, player)
        else:
            stand = contestants.stand_for(shot, player, podiums.PODIUM_SCREEN, MIDDLE, HEIGHT / 2)
            contestants.draw(shot, stand, player, DealerPoses(_FROM_DIAL, _FROM_DIAL))
        banners.rehearsal_tape(shot, y=752)


def _name_board(shot: Shot, player: PlayerView) -> None:
    """With no hand to show: the name, over what they have won or else the logo."""
    game = shot.view["solitaire"]
    shot.plate(_NAME, "gold")
    shot.write_name(player["name"], Box(_NAME.x, _NAME.y, _NAME.w - 120, 150))
    if game:
        figure = shot.theme.figure(column_clears.score(shot, game))
    elif player["cash"]:
        figure = shot.money(banners.counting(shot, "jackpot", player["cash"], 2.2))
    else:
        shot.put(logo.logo(0.86), MIDDLE, 670)
        return
    shot.marquee(Box(MIDDLE, 640, 1720, 600))
    shot.figure(figure, Box(MIDDLE, 630, 1560, 280), "gold", shot.money(50_000))
