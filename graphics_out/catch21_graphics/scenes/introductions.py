"""`roll meet`: the contestants, side by side or one at a time."""

from catch21_control.onair import Guest, RollView
from catch21_graphics.art import cards, portraits
from catch21_graphics.geometry import MIDDLE, Box, CardPose
from catch21_graphics.pictures import PICTURES
from catch21_graphics.scenes import banners, bursts, living_set
from catch21_graphics.scenes.easing import blend, ease_out, linear, spring, swell
from catch21_graphics.scenes.shot import Shot

FIRST, APART = 0.6, 0.9
"""When the first contestant arrives, as the wipe opens, and how long the next one waits."""
_HANDS = (("AS", "KH"), ("AH", "QC"), ("AD", "JS"))


def meet(shot: Shot, roll: RollView, age: float) -> None:
    guests, full = roll["guests"], shot.layout == "full"
    if len(guests) == 1:
        (_alone if full else _name_strap)(shot, guests[0], age - FIRST)
    else:
        detailed = any(guest["town"] or guest["about"] for guest in guests)
        for order, guest in enumerate(guests):
            x = MIDDLE + (order - (len(guests) - 1) / 2) * 580
            (_in_line if full else _in_low_line)(
                shot, guest, x, age - FIRST - 0.2 - order * APART, detailed
            )
    banners.titled_header(shot, shot.words.meet)


def slide(age: float, distance: float = 70) -> tuple[float, float, float]:
    return distance * (1 - ease_out(age, 0.6)), 0, ease_out(age, 0.3)


def portrait(shot: Shot, guest: Guest, x: float, y: float, size: float, lit: float = 1) -> None:
    """Their photograph in a casino chip, or else their initial."""
    shot.put(portraits.empty_portrait(size), x, y)
    with shot.moved(alpha=lit):
        if photo := PICTURES.find(guest["photo"]):
            shot.put(portraits.photograph(photo, size * portraits.WINDOW), x, y)
        else:
            letter = portraits.initial(shot.name(guest["seat"]))
            shot.gild(letter, Box(x, y, size * 0.52, size * 0.52), size * 0.52)


def _drop_portrait(shot: Shot, guest: Guest, x: float, y: float, size: float, age: float) -> None:
    with shot.moved(dy=-size * 0.14 * (1 - spring(age, 0.5)), alpha=ease_out(age, 0.2)):
        portrait(shot, guest, x, y, size, ease_out(age - 0.15, 0.35))
    with shot.in_front():
        bursts.sparks(shot, x, y, age - 0.2, size * 0.95, "gold", 14)


def _hand(shot: Shot, guest: Guest, spots: tuple[CardPose, CardPose], x: float, age: float) -> None:
    """A winning hand slides out from behind the portrait at `x`."""
    out = spring(age - 0.25, 0.5)
    for card, spot in zip(_HANDS[(guest["seat"] - 1) % 3], spots, strict=True):
        art = cards.face(card) if spot.angle < 0 else cards.back()  # its index would be hidden
        lying = cards.lying(art, spot.scale, spot.angle, False)
        shot.put(lying, round(blend(x, spot.x, out)), spot.y, linear(age - 0.25, 0.1))


def _name(shot: Shot, guest: Guest, box: Box) -> None:
    size, face = shot.name_style(box)
    shot.gild(shot.name(guest["seat"]), box, size, "text", face)


def _town(shot: Shot, guest: Guest, box: Box, age: float) -> None:
    if guest["town"]:
        with shot.moved(*slide(age, 40)):
            shot.lamp(box, "gold")
            shot.write(
                guest["town"], Box(box.x, box.y, box.w - 44, box.h - 10), box.h * 0.68, "dark"
            )


def _in_line(shot: Shot, guest: Guest, x: float, age: float, detailed: bool) -> None:
    """Every chip is there as the wipe opens, and each lights in its turn."""
    panel, y = (Box(x, 750, 540, 500), 390) if detailed else (Box(x, 720, 540, 260), 470)
    name = Box(x, 640 if guest["town"] or guest["about"] else 750, 440, 104)
    shot.plate(panel, "gold")
    spots = CardPose(x - 166, y + 22, 0.78, -20), CardPose(x + 166, y + 22, 0.78, 20)
    _hand(shot, guest, spots, x, age + 0.2)
    with shot.moved(dy=-22 * swell(age, 0.12, 0.45, 0.3)):
        portrait(shot, guest, x, y, 372, ease_out(age, 0.3))
    with shot.in_front():
        bursts.sparks(shot, x, y, age, 360, "gold", 14)
    with shot.moved(*slide(age - 0.1, 30)):
        _name(shot, guest, name)
    _town(shot, guest, Box(x, 736, 450, 62), age - 0.25)
    with shot.moved(*slide(age - 0.4, 30)):
        shot.write(guest["about"], Box(x, 874 if guest["town"] else 820, 470, 180), 44)


def _alone(shot: Shot, guest: Guest, age: float) -> None:
    panel = Box(1200, 580, 1220, 540)
    x, rows = 1330, bool(guest["town"]) + bool(guest["about"])
    with shot.moved(*slide(age - 0.1, -90)):
        shot.marquee(panel)
        living_set.run_round(shot, panel)
    _hand(shot, guest, (CardPose(280, 640, 1.15, -38), CardPose(322, 436, 1.15, -14)), 540, age)
    _drop_portrait(shot, guest, 560, 580, 600, age)
    name = Box(x, panel.y - (0, 80, 140)[rows], 840, 170)
    with shot.moved(*slide(age - 0.35)):
        shot.gild(shot.name(guest["seat"]), name, 150, "text")
    _town(shot, guest, Box(x, name.y + 136, 700, 76), age - 0.55)
    with shot.moved(*slide(age - 0.75)):
        shot.write(guest["about"], Box(x, 726 if guest["town"] else 680, 820, 170), 58)


def _in_low_line(shot: Shot, guest: Guest, x: float, age: float, detailed: bool) -> None:
    panel, name = Box(x, 900, 560, 256), Box(x + 92, 820, 316, 62)
    if not detailed:
        panel, name = Box(x, 950, 560, 156), name._replace(y=950)
    with shot.moved(*banners.arrival(age)):
        shot.plate(panel, "gold")
        _name(shot, guest, name)
    _drop_portrait(shot, guest, x - 176, name.y - 12, 196, age)
    _town(shot, guest, Box(name.x, 880, 330, 46), age - 0.3)
    with shot.moved(*slide(age - 0.45, 30)):
        shot.write(guest["about"], Box(x, 964, 510, 100), 34)


def _name_strap(shot: Shot, guest: Guest, age: float) -> None:
    panel = Box(1030, 916, 1580, 216)
    name = Box(
        790 if guest["town"] else 1110,
        874 if guest["about"] else 916,
        680 if guest["town"] else 1300,
        96,
    )
    with shot.moved(*slide(age - 0.1, -70)):
        shot.plate(panel, "gold")
    _drop_portrait(shot, guest, 256, 878, 296, age)
    with shot.moved(*slide(age - 0.3)):
        shot.gild(shot.name(guest["seat"]), name, 88, "text")
    _town(shot, guest, Box(1470, name.y, 600, 66), age - 0.5)
    with shot.moved(*slide(age - 0.7, 30)):
        shot.write(guest["about"], Box(1110, 966, 1320, 76), 46)
