"""Looks at rendered frames."""

import numpy as np
from PySide6.QtCore import QSize

from catch21_graphics.frames.picture import Picture, still
from catch21_graphics.theme import load_theme
from tests.graphics_out import footage

SIZE = QSize(640, 360)
ZOOM = 3  # design units to a pixel
LAYOUTS = ("full", "overlay")
STUDIO = load_theme()
DEAL = "game season1 Ana Ben Cy;card KS;card 9H;card 8D"


def pixels(image):
    """A copy, as rows of blue, green, red and alpha."""
    stored = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return stored.astype(np.int16)


def settled(update, layout="full", theme=STUDIO, size=SIZE):
    return pixels(still(update, theme, size, layout))


def frame_at(game, now, layout="full"):
    return pixels(Picture(STUDIO, SIZE, layout).frame(footage.just_played(game), now))


def part(frame, box):
    """The pixels of a box of the 1920x1080 frame."""
    zoom = 1920 / frame.shape[1]
    rows = slice(round(box.top / zoom), round(box.bottom / zoom))
    return frame[rows, round(box.left / zoom) : round(box.right / zoom)]


def differing(one, other, by=24):
    return np.abs(one - other).max(axis=-1) > by


def alike(one, other):
    """The same frame, but for a few pixels."""
    return differing(one, other, by=12).sum() < 20


def outside(mask, share):
    """How many of the marked pixels are outside the central `share` of the frame."""
    rows, columns = (int(length * (1 - share) / 2) for length in mask.shape)
    return mask.sum() - mask[rows:-rows, columns:-columns].sum()


def placed(timeline, now, kind, picture=None):
    """The placements on a frame of one kind of sprite."""
    picture = picture or Picture(STUDIO, SIZE)
    return [each for each in picture.placements(timeline, now) if each.art.paint.__name__ == kind]


def words(timeline, now, picture=None):
    kinds = ("label", "headline", "stamp", "warning_tape")
    return [each.art.args[0] for kind in kinds for each in placed(timeline, now, kind, picture)]


def dial(timeline, now, x, y, picture=None):
    """What the metal digits around this point read."""
    digits = placed(timeline, now, "digit", picture)
    near = [each for each in digits if abs(each.x - x) < 130 and abs(each.y - y) < 70]
    return "".join(each.art.args[0] for each in near)


def every_scene():
    """For each kind of cue and stage in the known games, the game up to one example."""
    examples = {}
    for name in footage.KNOWN_GAMES:
        game = footage.known_game(name)
        for index, update in enumerate(game):
            view = update["view"]
            cues = tuple((cue["kind"], cue["what_if"]) for cue in update["cues"])
            stage = "round1" if view["stage"] == "round2" else view["stage"]
            examples.setdefault((stage, cues), game[: index + 1])
    return list(examples.values())
