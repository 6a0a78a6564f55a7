"""The programme's solitaire scene, with what a player at a window needs in front of it."""

from PySide6.QtCore import QSize

from catch21_graphics.frames.picture import Picture
from catch21_graphics.geometry import Box
from catch21_graphics.scenes import banners
from catch21_graphics.scenes.easing import ease_out
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.theme import Theme
from catch21_ui.solitaire import overlay_scenes
from catch21_ui.solitaire.overlay import Overlay

OFFERS_AFTER_S = 0.5
"""After the finish, so that the table has gone before they come."""
RANK_AFTER_S = 2.0
"""Once the score has been counted up."""
_BOARDS = {
    "help": overlay_scenes.how_to_play,
    "scores": overlay_scenes.high_scores,
    "name": overlay_scenes.name_board,
    "player": overlay_scenes.name_board,
}


class PlayersPicture(Picture):
    def __init__(self, theme: Theme, size: QSize, front: Overlay) -> None:
        super().__init__(theme, size)
        self._front = front

    def _compose(self, shot: Shot) -> None:
        front = self._front
        if shot.view["stage"] != "solitaire" and not front.fault:
            return  # so that warming up paints nothing of the studio game
        if board := _BOARDS.get(front.screen):
            # A board hides the cards: a stopped clock is no time to think.
            banners.draw_backdrop(shot)
            banners.header(shot)
            board(shot, front)
        else:
            super()._compose(shot)
        with shot.in_front():
            self._in_front(shot)

    def _in_front(self, shot: Shot) -> None:
        front = self._front
        age = shot.age("finish") if front.screen == "result" else OFFERS_AFTER_S + 1
        if front.screen == "table" and front.fresh:
            with shot.moved(*banners.arrival(shot.age("stage") - 0.4)):
                overlay_scenes.primer(shot)
        elif front.screen == "result":
            with shot.moved(*banners.arrival(age - RANK_AFTER_S)):
                overlay_scenes.standing(shot, front)
        with shot.moved(alpha=ease_out(age - OFFERS_AFTER_S, 0.3)):
            for offer in front.offers():
                overlay_scenes.offer(shot, offer, offer.deed == front.pointed_at)
        if front.fault:
            strip = Box(900, 94, 980, 72)
            shot.lamp(strip, "hot")
            shot.write(front.fault, Box(strip.x, strip.y, strip.w - 70, 56), 34, "dark")
