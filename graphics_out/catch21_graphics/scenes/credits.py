"""`roll credits`: pages of names, which never judder as a crawl does, then the end board."""

import math

from catch21_control.onair import (
    CREDITS_A_PAGE,
    CREDITS_PAGE_MS,
    Credit,
    RollView,
    end_board_seconds,
)
from catch21_graphics.art import logo, titles
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.scenes import banners, bumper, bursts, living_set, opening
from catch21_graphics.scenes.easing import ease, ease_out
from catch21_graphics.scenes.shot import Shot

PAGE = CREDITS_PAGE_MS / 1000
LEAVES = 0.3
PANELS = {"full": Box(1320, 540, 980, 960), "overlay": Box(1100, 890, 1440, 276)}


def draw(shot: Shot, roll: RollView, age: float) -> None:
    ended = age - end_board_seconds(roll)
    if ended < 0 and roll["credits"]:
        with shot.moved(alpha=1 - ease(ended + LEAVES, LEAVES)):
            _pages(shot, roll["credits"], age)
    else:
        _end_board(shot, roll, ended)


def _pages(shot: Shot, credits: list[Credit], age: float) -> None:
    panel, full = PANELS[shot.layout], shot.layout == "full"
    if full:
        bumper.logo_in_orbit(shot, 470, 530, 0.88)
    else:
        shot.put(logo.logo(0.3), 236, 896)
    if full:
        shot.marquee(panel)
        living_set.run_round(shot, panel)
    else:
        shot.plate(panel, "gold")
    number, since = divmod(max(0.0, age), PAGE)
    pages = math.ceil(len(credits) / CREDITS_A_PAGE)  # shared out evenly: no name is left alone
    first, last = (math.ceil(n * len(credits) / pages) for n in (number, number + 1))
    page = credits[first:last]
    for index, (credit, box) in enumerate(zip(page, _places(panel, len(page), full), strict=True)):
        arrived = since - index * 0.06 - (0 if number else 0.5)
        shown = ease_out(arrived, 0.35) * (1 - ease(since - PAGE + LEAVES, LEAVES))
        with shot.moved(dy=26 * (1 - ease_out(arrived, 0.6)), alpha=shown):
            role = Box(box.x, box.top + box.h * 0.2, box.w, 36)
            shot.write(credit["role"].upper(), role, 32 if full else 28, "gold")
            name = Box(box.x, box.y + (box.h * 0.12 if credit["role"] else 0), box.w, box.h * 0.54)
            face: titles.Face = "display" if full and len(credit["name"]) < 40 else "text"
            shot.write(credit["name"], name, box.h * 0.42, "text", face)


def _places(panel: Box, count: int, full: bool) -> list[Box]:
    """One column in the full frame, and rows of three in the overlay, each centred."""
    across, w, h = (1, 860, 142) if full else (3, 440, 120)
    rows = [range(start, min(start + across, count)) for start in range(0, count, across)]
    return [
        Box(
            panel.x + (column - (len(row) - 1) / 2) * (w + 16),
            panel.y + (down - (len(rows) - 1) / 2) * h,
            w,
            h,
        )
        for down, row in enumerate(rows)
        for column in range(len(row))
    ]


def _end_board(shot: Shot, roll: RollView, age: float) -> None:
    words, full = shot.words, shot.layout == "full"
    episode = (
        f"{words.episode} {roll['episode']}" if roll["episode"][:1].isdigit() else roll["episode"]
    )
    sponsor = roll["sponsor"] and f"{words.courtesy_of} {roll['sponsor']}"
    small_print = " · ".join(filter(None, (episode, sponsor)))
    panel = Box(MIDDLE, 918, 1400, 190) if full else Box(1190, 920, 1260, 190)
    with shot.moved(alpha=ease_out(age, 0.2)):
        opening.finished_logo(shot, *((MIDDLE, 428) if full else (320, 868)))
    with shot.moved(*banners.arrival(age - 0.2)):
        shot.marquee(panel)
        living_set.run_round(shot, panel)
        thanks = Box(panel.x, panel.y - 22 * bool(small_print), panel.w - 140, 76)
        shot.gild(words.thanks, thanks, 66)
        shot.write(small_print, Box(panel.x, panel.y + 38, thanks.w, 44), 34)
    with shot.in_front():
        bursts.sparks(shot, panel.x, 460 if full else panel.y, age, 820, "gold", 26)
