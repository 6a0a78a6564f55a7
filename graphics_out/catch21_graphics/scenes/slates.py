"""The holding slate, and the final winnings."""

from catch21_graphics.art import logo, titles
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.scenes import banners, bursts, living_set, stands
from catch21_graphics.scenes.easing import ease_out
from catch21_graphics.scenes.shot import Shot


def emblem(shot: Shot) -> None:
    """The logo alone, for a full frame that has nothing else to show."""
    if shot.layout == "full":
        shot.put(logo.logo(1), MIDDLE, 490)


def holding(shot: Shot) -> None:
    emblem(shot)
    box = Box(MIDDLE, 950, 640, 92)
    if shot.layout == "overlay":
        box = Box(700, 944, 560, 92)
        shot.put(logo.logo(0.34), 260, 904)
    shot.plate(box, "gold")
    shot.write(shot.words.stand_by, Box(box.x, box.y, box.w - 90, 60), 52, face="display")


def winnings(shot: Shot) -> None:
    view, words, full = shot.view, shot.words, shot.layout == "full"
    champion = next(each for each in view["players"] if each["seat"] == view["champion"])
    edition, age = view["edition"], shot.age("stage")
    caption = words.for_charity if edition and edition["charity"] else words.winnings
    cash = shot.money(champion["cash"])
    counted = shot.money(round(champion["cash"] * ease_out(age - 1.3, 1.4)))
    if full:
        panel, name = Box(MIDDLE, 662, 1400, 540), Box(MIDDLE, 500, 1240, 110)
        tab, sum_of, ribbon = Box(MIDDLE, 600, 560, 58), Box(MIDDLE, 752, 1240, 180), 984.0
    else:
        panel, name = Box(MIDDLE, 930, 1720, 192), Box(520, 900, 740, 84)
        tab, sum_of, ribbon = Box(520, 976, 480, 52), Box(1350, 922, 840, 108), 790.0
    with shot.moved(*stands.entrance(shot, 0)):
        if full:
            bursts.sunburst(shot, MIDDLE, 380)
        else:
            shot.put(logo.mark(), 96 + logo.MARK.w / 2, 96)
        (shot.marquee if full else shot.plate)(panel, "gold")
        if full:
            living_set.run_round(shot, panel)
            shot.put(logo.logo(0.46), MIDDLE, 246)
        shot.write_name(champion["name"], name)
        shot.lamp(tab, "gold")
        for side in (-1, 1):
            shot.put(titles.badge("crown", 32, "dark"), tab.x + side * (tab.w / 2 - 40), tab.y)
        shot.write(caption, Box(tab.x, tab.y, tab.w - 140, tab.h - 12), 40, "dark")
        shot.figure(counted, sum_of, "gold", cash)
        if full:
            bursts.glints(shot, panel)
        if edition and edition["prize"] and view["first_21"]:
            won = f"{shot.name(view['first_21'])}: {edition['prize']}"
            banners.prize_ribbon(shot, Box(MIDDLE, ribbon, 1400, 74), won)
    with shot.in_front():
        bursts.sparks(shot, sum_of.x, sum_of.y, age - 1.5, 760, "gold", 30)
