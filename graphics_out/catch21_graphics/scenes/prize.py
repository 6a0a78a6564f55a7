"""`roll prize`: the first 21's prize, or in an edition without one, the bonus round's top sum."""

from typing import NamedTuple

from catch21_control.onair import RollView
from catch21_graphics.art import logo, portraits, titles
from catch21_graphics.geometry import MIDDLE, Box, Layout
from catch21_graphics.paint.sprite_canvas import SpriteKey
from catch21_graphics.pictures import PICTURES, Photo
from catch21_graphics.scenes import banners, bursts, living_set
from catch21_graphics.scenes.easing import ease_out
from catch21_graphics.scenes.introductions import FIRST, slide
from catch21_graphics.scenes.shot import Shot

PICTURE: dict[Layout, Box] = {"full": Box(540, 570, 860, 660), "overlay": Box(1640, 850, 368, 340)}


class PrizeLayout(NamedTuple):
    panel: Box
    tab: Box
    name: Box
    sponsor: Box


BESIDE_A_PICTURE: dict[Layout, PrizeLayout] = {
    "full": PrizeLayout(
        Box(1400, 570, 820, 560), Box(1400, 294, 560, 68),
        Box(1400, 510, 690, 290), Box(1400, 770, 700, 76),
    ),
    "overlay": PrizeLayout(
        Box(776, 912, 1350, 216), Box(420, 806, 520, 52),
        Box(776, 892, 1260, 100), Box(776, 976, 1260, 52),
    ),
}  # fmt: skip
ALONE: dict[Layout, PrizeLayout] = {
    "full": PrizeLayout(
        Box(MIDDLE, 700, 1400, 540), Box(MIDDLE, 504, 560, 68),
        Box(MIDDLE, 672, 1240, 224), Box(MIDDLE, 886, 1200, 70),
    ),
    "overlay": PrizeLayout(
        Box(MIDDLE, 912, 1720, 216), Box(MIDDLE, 806, 520, 52),
        Box(MIDDLE, 892, 1600, 100), Box(MIDDLE, 976, 1600, 52),
    ),
}  # fmt: skip


def draw(shot: Shot, roll: RollView, age: float) -> None:
    photo, age = PICTURES.find(roll["picture"]), age - FIRST
    layout = (BESIDE_A_PICTURE if photo else ALONE)[shot.layout]
    centrepiece = PICTURE[shot.layout] if photo else layout.panel
    if not photo and shot.layout == "full":
        with shot.moved(alpha=ease_out(age - 0.7, 0.4)):
            bursts.sunburst(shot, MIDDLE, 400)
        with shot.moved(*banners.arrival(age)):
            shot.marquee(layout.panel)
            living_set.run_round(shot, layout.panel)
            shot.put(logo.logo(0.46), MIDDLE, 280)
    else:
        with shot.moved(*slide(age, -70 if photo else 0)):
            shot.plate(layout.panel, "gold")
    _words(shot, layout, roll["sponsor"], age)
    if photo:
        with shot.moved(*banners.arrival(age)):
            _picture(shot, photo, centrepiece, age)
    with shot.in_front():
        reach = min(centrepiece.w, centrepiece.h * 1.3) * 0.8
        bursts.sparks(shot, centrepiece.x, centrepiece.y, age - 0.2, reach, "gold", 22)
    banners.titled_header(shot, shot.words.prize)


def framing(layout: Layout) -> list[SpriteKey]:
    """The costly sprites that only a prize with a picture needs, to be painted ahead."""
    frame, panel = PICTURE[layout], BESIDE_A_PICTURE[layout].panel
    return [titles.marquee(frame.w, frame.h, "gold"), titles.plate(panel.w, panel.h, "gold")]


def _words(shot: Shot, layout: PrizeLayout, sponsor: str, age: float) -> None:
    edition, words = shot.view["edition"], shot.words
    panel, tab, name, credit = layout
    named = edition["prize"] if edition else None
    top = shot.money(edition["ladder"][-1]) if edition else ""
    with shot.moved(*slide(age, 30)):
        shot.lamp(tab, "gold")
        caption = words.first_21_wins if named else words.playing_for
        shot.write(caption, Box(tab.x, tab.y, tab.w - 50, tab.h - 12), tab.h * 0.66, "dark")
    with shot.moved(*slide(age - 0.2)):
        room = name if sponsor else name._replace(y=max(name.y, panel.y + 14))
        shot.gild(named[:1].upper() + named[1:] if named else top, room, min(130, name.h * 0.86))
    with shot.moved(*slide(age - 0.7, 40)):
        if sponsor and shot.layout == "full":
            shot.write(words.courtesy_of, Box(credit.x, credit.top - 24, credit.w, 40), 34, "trim")
            shot.write(sponsor, credit, 56)
        elif sponsor:
            shot.write(f"{words.courtesy_of} {sponsor}", credit, 38)


def _picture(shot: Shot, photo: Photo, box: Box, age: float) -> None:
    shot.marquee(box)
    living_set.run_round(shot, box)
    room = box.grown(-52 if shot.layout == "full" else -40)
    with shot.moved(alpha=ease_out(age - 0.2, 0.5)):
        shot.put(portraits.prize_picture(photo, room.w, room.h), box.x, box.y)
