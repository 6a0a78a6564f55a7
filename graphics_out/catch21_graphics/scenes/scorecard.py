"""Solitaire's end screen: the score, and where it came from."""

from typing import assert_never

from catch21_control.onair import ScoreLine, SolitaireView, TableauView
from catch21_graphics.art import titles
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.paint.colour import Tone
from catch21_graphics.paint.shapes import Sign
from catch21_graphics.scenes import banners, bursts
from catch21_graphics.scenes.easing import ease_out
from catch21_graphics.scenes.shot import Shot

TABLE_LEAVES = 0.3
"""Seconds that the table takes to fade before the scorecard arrives."""


def draw(shot: Shot, game: SolitaireView, tableau: TableauView, age: float) -> None:
    full, words = shot.layout == "full", shot.words
    title = words.time_up if tableau["out_of_time"] else words.deck_done
    if full:
        panel, heading = Box(MIDDLE, 384, 1100, 480), Box(MIDDLE, 236, 900, 80)
        name, score = Box(MIDDLE, 330, 960, 66), Box(MIDDLE, 458, 900, 146)
    else:
        panel, heading = Box(MIDDLE, 944, 1720, 168), Box(600, 906, 860, 56)
        name, score = Box(600, 976, 900, 62), Box(1430, 934, 620, 104)
    with shot.moved(*banners.arrival(age)):
        if full:
            bursts.sunburst(shot, MIDDLE, panel.y)
        (shot.marquee if full else shot.plate)(panel, "gold")
        shot.headline(title, heading, "trim")
        shot.write_name(shot.name(1), name)
        counted = round(game["score"] * ease_out(age - 0.2, 1.8))
        shot.figure(shot.theme.figure(counted), score, "gold", shot.theme.figure(game["score"]))
    for index, line in enumerate(tableau["breakdown"]):
        x = MIDDLE + (index - 1.5) * 432
        with shot.moved(*banners.arrival(age - 0.3 - 0.25 * index)):
            _tile(shot, Box(x, 816, 416, 230) if full else Box(x, 792, 424, 124), line)
    with shot.in_front():
        bursts.sparks(shot, score.x, score.y, age - 1.4, 620, "gold", 26)


def _caption_and_medal(shot: Shot, line: ScoreLine) -> tuple[str, Sign, Tone]:
    words, times = shot.words, f"  ×{line['count']}" if line["count"] else ""
    match kind := line["kind"]:
        case "21":
            return words.twenty_one + times, "star", "gold"
        case "attack":
            return words.attack + times, "bolt", "light"
        case "charlie":
            return words.charlie + times, "fan", "right"
        case "time":
            return words.time_bonus, "hourglass", "hot"
        case _:
            assert_never(kind)


def _tile(shot: Shot, box: Box, line: ScoreLine) -> None:
    caption, sign, tone = _caption_and_medal(shot, line)
    shot.plate(box)
    if box.h > 200:
        medal, text = Box(box.x, box.top + 4, 104, 104), Box(box.x, box.y - 20, box.w - 50, 44)
        points = Box(box.x, box.y + 52, box.w - 60, 66)
    else:
        medal, text = (
            Box(box.left + 62, box.y, 84, 84),
            Box(box.x + 46, box.y - 28, box.w - 130, 34),
        )
        points = Box(text.x, box.y + 20, text.w, 44)
    shot.put(titles.medal(sign, medal.h, tone), medal.x, medal.y)
    shot.write(caption, text, 38)
    shot.write(
        shot.theme.figure(line["points"]),
        points._replace(h=points.h * 1.2),
        points.h * 1.3,
        "gold",
        "display",
    )
