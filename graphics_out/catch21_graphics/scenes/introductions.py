"""`roll meet` and `roll prize`: the contestants, and what they are playing for."""

from catch21_control.onair import Guest, RollView
from catch21_graphics.art import cards, logo, portraits
from catch21_graphics.geometry import MIDDLE, Box, CardPose
from catch21_graphics.pictures import PICTURES
from catch21_graphics.scenes import banners, bursts, living_set
from catch21_graphics.scenes.easing import blend, ease_out, linear, spring
from catch21_graphics.scenes.shot import Shot

FIRST, APART = 0.6, 1.0
"""When the first contestant arrives, as the wipe opens, and how long the next one waits."""
_HANDS = (("AS", "KH"), ("AH", "QC"), ("AD", "JS"))


def meet(shot: Shot, roll: RollView, age: float) -> None:
    guests, full = roll["guests"], shot.layout == "full"
    if len(guests) == 1:
        (_alone if full else _name_strap)(shot, guests[0], age - FIRST)
    else:
        for order, guest in enumerate(guests):
            x = MIDDLE + (order - (len(guests) - 1) / 2) * 580
            (_in_line if full else _in_low_line)(shot, guest, x, age - FIRST - order * APART)
    banners.titled_header(shot, shot.words.meet)


def _slide(age: float, distance: float = 70) -> tuple[float, float, float]:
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
        with shot.moved(*_slide(age, 40)):
            shot.lamp(box, "gold")
            shot.write(
                guest["town"], Box(box.x, box.y, box.w - 44, box.h - 10), box.h * 0.68, "dark"
            )


def _in_line(shot: Shot, guest: Guest, x: float, age: float) -> None:
    panel = Box(x, 750, 540, 500)
    name = Box(x, 640 if guest["town"] or guest["about"] else 780, 440, 104)
    with shot.moved(dy=30 * (1 - ease_out(age, 0.6)), alpha=ease_out(age, 0.25)):
        shot.plate(panel, "gold")
    _hand(
        shot, guest, (CardPose(x - 160, 412, 0.78, -20), CardPose(x + 160, 412, 0.78, 20)), x, age
    )
    _drop_portrait(shot, guest, x, 390, 372, age)
    with shot.moved(*_slide(age - 0.3, 30)):
        _name(shot, guest, name)
    _town(shot, guest, Box(x, 736, 450, 62), age - 0.45)
    with shot.moved(*_slide(age - 0.6, 30)):
        shot.write(guest["about"], Box(x, 874 if guest["town"] else 820, 470, 180), 44)


def _alone(shot: Shot, guest: Guest, age: float) -> None:
    panel = Box(1200, 580, 1220, 540)
    x, rows = 1330, bool(guest["town"]) + bool(guest["about"])
    with shot.moved(*_slide(age - 0.1, -90)):
        shot.marquee(panel)
        living_set.run_round(shot, panel)
    _hand(shot, guest, (CardPose(280, 640, 1.15, -38), CardPose(322, 436, 1.15, -14)), 540, age)
    _drop_portrait(shot, guest, 560, 580, 600, age)
    name = Box(x, panel.y - (0, 80, 140)[rows], 840, 170)
    with shot.moved(*_slide(age - 0.35)):
        shot.gild(shot.name(guest["seat"]), name, 150, "text")
    _town(shot, guest, Box(x, name.y + 136, 700, 76), age - 0.55)
    with shot.moved(*_slide(age - 0.75)):
        shot.write(guest["about"], Box(x, 726 if guest["town"] else 680, 820, 170), 58)


def _in_low_line(shot: Shot, guest: Guest, x: float, age: float) -> None:
    panel, name = Box(x, 900, 560, 256), Box(x + 92, 820, 316, 62)
    if not guest["town"] and not guest["about"]:
        panel, name = Box(x, 950, 560, 156), name._replace(y=950)
    with shot.moved(*banners.arrival(age)):
        shot.plate(panel, "gold")
        _name(shot, guest, name)
    _drop_portrait(shot, guest, x - 176, name.y - 12, 196, age)
    _town(shot, guest, Box(name.x, 880, 330, 46), age - 0.3)
    with shot.moved(*_slide(age - 0.45, 30)):
        shot.write(guest["about"], Box(x, 964, 510, 100), 34)


def _name_strap(shot: Shot, guest: Guest, age: float) -> None:
    panel = Box(1030, 916, 1580, 216)
    name = Box(
        790 if guest["town"] else 1110,
        874 if guest["about"] else 916,
        680 if guest["town"] else 1300,
        96,
    )
    with shot.moved(*_slide(age - 0.1, -70)):
        shot.plate(panel, "gold")
    _drop_portrait(shot, guest, 256, 878, 296, age)
    with shot.moved(*_slide(age - 0.3)):
        shot.gild(shot.name(guest["seat"]), name, 88, "text")
    _town(shot, guest, Box(1470, name.y, 600, 66), age - 0.5)
    with shot.moved(*_slide(age - 0.7, 30)):
        shot.write(guest["about"], Box(1110, 966, 1320, 76), 46)


def prize(shot: Shot, roll: RollView, age: float) -> None:
    """The first 21's prize, or in an edition without one, the bonus round's top sum."""
    edition, words, age = shot.view["edition"], shot.words, age - FIRST
    named = edition["prize"] if edition else None
    top = shot.money(edition["ladder"][-1]) if edition else ""
    name = named[:1].upper() + named[1:] if named else top
    if shot.layout == "full":
        picture, panel = Box(540, 570, 860, 660), Box(1400, 570, 820, 560)
        tab, title, credit = (
            Box(1400, 294, 560, 68),
            Box(1400, 510, 690, 290),
            Box(1400, 770, 700, 76),
        )
    else:
        picture, panel = Box(1640, 850, 368, 340), Box(776, 912, 1350, 216)
        tab, title, credit = (
            Box(420, 806, 520, 52),
            Box(776, 892, 1260, 100),
            Box(776, 976, 1260, 52),
        )
    with shot.moved(*_slide(age - 0.3, -70)):
        shot.plate(panel, "gold")
        shot.lamp(tab, "gold")
        caption = words.first_21_wins if named else words.playing_for
        shot.write(caption, Box(tab.x, tab.y, tab.w - 50, tab.h - 12), tab.h * 0.66, "dark")
    with shot.moved(*_slide(age - 0.6)):
        room = title if roll["sponsor"] else title._replace(y=panel.y + 8)
        shot.gild(name, room, min(120, title.h * 0.86))
    if roll["sponsor"]:
        with shot.moved(*_slide(age - 1.0, 40)):
            _sponsor(shot, roll["sponsor"], credit)
    with shot.moved(*banners.arrival(age)):
        _prize_picture(shot, roll, picture, age)
    with shot.in_front():
        bursts.sparks(shot, picture.x, picture.y, age - 0.2, picture.w * 0.8, "gold", 22)
    banners.titled_header(shot, words.prize)


def _sponsor(shot: Shot, sponsor: str, box: Box) -> None:
    if shot.layout == "full":
        shot.write(shot.words.courtesy_of, Box(box.x, box.top - 26, box.w, 40), 34, "trim")
        shot.write(sponsor, box, 56)
    else:
        shot.write(f"{shot.words.courtesy_of}  {sponsor}", box, 38)


def _prize_picture(shot: Shot, roll: RollView, box: Box, age: float) -> None:
    shot.marquee(box)
    living_set.run_round(shot, box)
    if photo := PICTURES.find(roll["picture"]):
        room = box.grown(-52 if box.h > 400 else -40)
        with shot.moved(alpha=ease_out(age - 0.2, 0.5)):
            shot.put(portraits.prize_picture(photo, room.w, room.h), box.x, box.y)
    else:
        shot.put(logo.logo(0.62 if box.h > 400 else 0.3), box.x, box.y)
