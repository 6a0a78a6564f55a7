"""What every scene shares, such as backdrop and header, and the banners that announce results."""

from catch21_control.onair import WIPE_SHUT_MS, CueKind
from catch21_graphics.art import logo, studio, titles, wipes
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.paint.colour import Tone
from catch21_graphics.paint.sprites import Placement
from catch21_graphics.scenes import living_set
from catch21_graphics.scenes.easing import blend, ease_out, spring
from catch21_graphics.scenes.shot import Shot

STAGE_TITLE = Box(1624, 94, 400, 64)
TAPE = Box(MIDDLE, 86, 760, 60)


def draw_backdrop(shot: Shot, real: bool = True) -> None:
    if shot.layout == "full":
        shot.placements.append(Placement(studio.backdrop(real), 0, 0))  # never moved or faded


def header(shot: Shot) -> None:
    shot.still(titled_header, shot.view["stage_title"].upper())


def titled_header(shot: Shot, title: str) -> None:
    shot.put(logo.mark(), 96 + logo.MARK.w / 2, 96)
    if title:
        shot.plate(STAGE_TITLE, "gold")
        words = Box(STAGE_TITLE.x, STAGE_TITLE.y, STAGE_TITLE.w - 52, 40)
        shot.write(title, words, 36, "text", "display")


def rehearsal_tape(shot: Shot, y: float = TAPE.y) -> None:
    if shot.view["mode"] == "rehearsal":
        with shot.in_front():
            shot.put(titles.warning_tape(shot.words.rehearsal, TAPE.w, TAPE.h), TAPE.x, y)


def sting_shown(shot: Shot) -> float:
    """The opacity of a new stage's title, which arrives as the doors of its wipe meet."""
    return ease_out(min(shot.age("stage"), shot.age("roll_back")) - WIPE_SHUT_MS / 1000, 0.12)


def sting(shot: Shot, box: Box) -> None:
    with shot.moved(alpha=sting_shown(shot)):
        shot.put(wipes.kept(titles.marquee(box.w, box.h, "gold")), box.x, box.y)
        words = Box(box.x, box.y, box.w - 130, box.h - 80)
        shot.gild(shot.view["stage_title"].upper(), words, 140)


def notice(shot: Shot, box: Box, caption: str, text: str, tone: Tone = "gold") -> None:
    """A small plate with a caption over a few words."""
    shot.plate(box, tone if tone != "text" else "trim")
    shot.write(caption, Box(box.x, box.top + 34, box.w - 44, 34), 30, tone)
    shot.write(
        text, Box(box.x, box.y + 18, box.w - 44, box.h - 72), min(84, box.h - 72), face="display"
    )


def result(shot: Shot, box: Box, word: str, age: float, tone: Tone = "gold") -> Box:
    """A plate headed by a word in metal lettering. Returns the space left under the word."""
    shot.marquee(box, tone)
    living_set.run_round(shot, box)
    heading = Box(box.x, box.top + box.h * 0.33, box.w - min(160, box.w * 0.22), box.h * 0.3)
    shot.headline(word, heading, tone, blend(0.6, 1, spring(age, 0.45)))
    return Box(box.x, box.top + box.h * 0.69, heading.w, box.h * 0.3)


def arrival(age: float) -> tuple[float, float, float]:
    """The shift and fade of a banner that is dropping into place."""
    return 0, -34 * (1 - spring(age, 0.5)), ease_out(age, 0.2)


def champions_cash(shot: Shot) -> int:
    view = shot.view
    return sum(each["cash"] for each in view["players"] if each["seat"] == view["champion"])


def counting(shot: Shot, kind: CueKind, final: int, seconds: float) -> int:
    """A sum that counts up from the cue's `before` to `final`."""
    timed = shot.latest(kind)
    if timed is None:
        return final
    return round(blend(timed.cue["before"] or 0, final, ease_out(shot.now - timed.impact, seconds)))


def prize_ribbon(shot: Shot, box: Box, words: str) -> None:
    shot.lamp(box, "gold")
    for side in (-1, 1):
        shot.put(titles.badge("star", 40, "dark"), box.x + side * (box.w / 2 - 44), box.y)
    text = f"{shot.words.first_21}  ·  {words}"
    shot.write(text, Box(box.x, box.y, box.w - 160, box.h - 10), 42, "dark")
