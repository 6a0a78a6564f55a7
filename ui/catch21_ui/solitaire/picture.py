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

BUTTONS_AFTER_S = 0.5
"""The buttons appear this long after the finish, once the cards have gone."""
RANK_AFTER_S = 2.0
"""The rank appears this long after the finish, once the score has been counted up."""
_BOARDS = {
    "help": overlay_scenes.how_to_play,
    "scores": overlay_scenes.high_scores,
    "name": overlay_scenes.name_board,
    "player": overlay_scenes.name_board,
}


class PlayersPicture(Picture):
    def __init__(self, theme: Theme, size: QSize, front: Overlay) -> None:
        super().__init__(theme, size)
        self._overlay = front

    def _compose(self, shot: Shot) -> None:
        overlay = self._overlay
        if shot.view["stage"] != "solitaire" and not overlay.fault:
            return  # so that warming up paints nothing of the studio game
        if board := _BOARDS.get(overlay.screen):
            # The clock is stopped, so hide the cards: the player must gain no thinking time.
            banners.draw_backdrop(shot)
            banners.header(shot)
            board(shot, overlay)
        else:
            super()._compose(shot)
        with shot.in_front():
            self._compose_overlay(shot)

    def _compose_overlay(self, shot: Shot) -> None:
        overlay = self._overlay
        age = shot.age("finish") if overlay.screen == "result" else BUTTONS_AFTER_S + 1
        if overlay.screen == "table" and overlay.fresh:
            with shot.moved(*banners.arrival(shot.age("stage") - 0.4)):
                overlay_scenes.brief_rules(shot)
        elif overlay.screen == "result":
            with shot.moved(*banners.arrival(age - RANK_AFTER_S)):
                overlay_scenes.standing(shot, overlay)
        with shot.moved(alpha=ease_out(age - BUTTONS_AFTER_S, 0.3)):
            for button in overlay.buttons():
                overlay_scenes.draw_button(shot, button, button.deed == overlay.pointed_at)
        if overlay.fault:
            strip = Box(900, 94, 980, 72)
            shot.lamp(strip, "hot")
            shot.write(overlay.fault, Box(strip.x, strip.y, strip.w - 70, 56), 34, "dark")
