"""Safe areas, the flash limit, and text that fits, all read from rendered frames."""

import copy
from collections import deque

import numpy as np
import pytest

from catch21_control.onair import blank_update
from catch21_graphics.art import cards, podiums
from catch21_graphics.frames.picture import Picture
from catch21_graphics.frames.podium_picture import PodiumPicture
from catch21_graphics.geometry import Box
from catch21_graphics.paint import lettering
from catch21_graphics.paint.compositor import Compositor
from catch21_graphics.paint.sprites import Placement, store_for
from catch21_graphics.scenes.dealing import hand_spots
from catch21_graphics.theme import load_theme
from tests.graphics_out import camera, footage
from tests.graphics_out.camera import LAYOUTS, SIZE, STUDIO

TEXT = {"label", "gilt", "slogan", "headline", "digit", "token", "mark", "stamp", "warning_tape"}
SET_AND_LIGHT = {
    "backdrop",
    "spotlight",
    "rays",
    "floodlight",
    "glory",
    "tense_backdrop",
    "beam",
    "flare",
}
NAMES = ['Zoë "ZZ" D\'Arcy & <b>', "李明" * 32, "W" * 64]
LONG = "Which of these famous and rather long-winded explorers first crossed the pole? " * 5
ELEVEN = ["AS", "AH", "AD", "AC", "2S", "2H", "2D", "2C", "3S", "3H", "3D"]


def stretched(update):
    """The same moment in rehearsal, with the longest names and question."""
    update = copy.deepcopy(update)
    view = update["view"] | {"mode": "rehearsal"}
    for player, name in zip(view["players"], NAMES, strict=False):
        player["name"] = name
    if question := view["question"]:
        question |= {"text": LONG, "category": "General knowledge: history"}
        question["choices"] = [f"{choice} {LONG[:40]}" for choice in question["choices"]]
    return update | {"view": view}


def alone(placements):
    """The solid pixels of these sprites on an empty frame."""
    compositor = Compositor(store_for(STUDIO, 1 / camera.ZOOM), SIZE)
    compositor.show(placements)
    return camera.pixels(compositor.image)[..., 3] > 230


def only(placements, wanted):
    return [each for each in placements if wanted(each.art.paint.__name__)]


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_text_rests_inside_90_percent_and_action_stays_inside_93(layout):
    picture = Picture(STUDIO, SIZE, layout)
    for game in [[blank_update()], *camera.every_scene()]:
        game = [stretched(update) for update in game[-2:]]
        kinds = [cue["kind"] for cue in game[-1]["cues"]]
        for air in ("full", "question") if "question" in kinds else ("full",):
            timeline = footage.just_played(game, air=air)
            text = alone(only(picture.placements(timeline, 99), TEXT.__contains__))
            assert text.any()
            assert not camera.outside(text, 0.90), kinds
        impacts = {cue["impact_ms"] / 1000 for cue in game[-1]["cues"]}
        for now in [99, *(at + after for at in impacts for after in (-0.2, 0.06, 0.2, 0.5))]:
            shown = picture.placements(footage.just_played(game), max(0, now))
            action = alone(only(shown, lambda kind: kind not in SET_AND_LIGHT))
            assert not camera.outside(action, 0.93), (kinds, now)


@pytest.mark.slow
def test_the_overlay_leaves_the_middle_to_the_cameras():
    for game in camera.every_scene():
        middle = camera.part(camera.settled(game[-1], "overlay"), Box(960, 470, 1000, 440))
        assert not middle.any(), game[-1]["cues"]


@pytest.mark.parametrize("theme", ["studio", "salon"])
def test_no_text_is_set_under_28_pixels_or_loses_a_letter(theme):
    theme, labels = load_theme(theme), set()
    shown = [Picture(theme, SIZE, layout) for layout in LAYOUTS] + [PodiumPicture(theme, SIZE, 3)]
    for game in camera.every_scene():
        timeline = footage.just_played([stretched(game[-1])])
        for picture in shown:
            for now in (1, 99):
                labels |= {each.art.args for each in camera.placed(timeline, now, "label", picture)}
    assert {*NAMES, LONG} <= {text for text, *_ in labels}
    for text, w, h, size, _, face in labels:
        font, box = lettering.face(getattr(theme.fonts, face)), Box(0, 0, w, h)
        setting = lettering.fit(" ".join(text.split()), font, box, size)
        assert setting.size >= 28, text
        assert "".join("".join(setting.lines).split()) == "".join(text.split())
        ink = lettering.set_text(text, font, box, size).boundingRect()
        assert max(-ink.left(), ink.right()) <= w / 2 + 0.5, text
        assert max(-ink.top(), ink.bottom()) <= h / 2 + 0.5, text


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", [*NAMES, "Å̊ĝ̊ǘ̊ jỹ", "x" * 63 + " y"])
def test_a_long_name_stays_on_its_plate_and_its_last_letter_shows(layout, name):
    update = copy.deepcopy(footage.updates(camera.DEAL)[-1])

    def named(text):
        for player in update["view"]["players"]:  # the others would change size with it
            player["name"] = text if player["seat"] == 2 else ""
        return camera.settled(update, layout)

    plate = {
        "full": podiums.FULL_PODIUM.name.moved(960, 838),
        "overlay": podiums.OVERLAY_PODIUM.name.moved(960, 944),
    }
    written = camera.differing(named(name), named(""))
    assert written.sum() == camera.part(written, plate[layout].grown(4)).sum() > 0
    assert (named(name) != named(name[:-1] + "#")).any()


def test_even_an_absurd_question_is_all_there():
    font, box = lettering.face(STUDIO.fonts.text), Box(0, 0, 1488, 154)
    setting = lettering.fit(LONG * 30, font, box, 68)
    assert "".join(setting.lines) == LONG * 30
    assert len(setting.lines) * setting.size <= box.h


@pytest.mark.parametrize("build", ["TOWER", "BAR", "SCREEN", "COLUMN", "LOW_COLUMN"])
def test_every_index_of_a_hand_of_up_to_eleven_shows(build):
    build = getattr(podiums, build)
    for count in range(1, 12):
        spots = hand_spots(build, 960, 540, count)
        laid = [
            Placement(cards.lying(cards.face(card), spot.scale, spot.angle, False), spot.x, spot.y)
            for card, spot in zip(ELEVEN, spots, strict=False)
        ]
        for index, spot in enumerate(spots):
            corner = Box(
                spot.x - 73 * spot.scale, spot.y - 88 * spot.scale, 36 * spot.scale, 72 * spot.scale
            )
            assert not camera.part(alone(laid[index + 1 :]), corner).any(), (count, index)
        whole = alone(laid)
        assert whole.sum() == camera.part(whole, build.hand.moved(960, 540).grown(18)).sum()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_total_is_at_least_120_pixels_high(layout):
    timeline = footage.just_played(footage.updates(camera.DEAL))
    digits = camera.placed(timeline, 9, "digit", Picture(STUDIO, SIZE, layout))
    bright = camera.pixels(store_for(STUDIO, 1.0).get(digits[0].art).image)[..., :3].min(-1) > 40
    assert bright.any(axis=1).sum() >= 120


def light_of(frame):
    """Red, green and blue as light, from 0 to 1."""
    return (frame[::4, ::4, 2::-1] / 255) ** 2.2


def worst_flashing(frames, rate):
    """The largest share of the frame that ever flashes more than three times in a second.

    As ITU-R BT.1702 has it, a flash is a pair of opposing changes of 20 cd/m², on a screen of 200.
    """
    worst, changes, turned, rising = 0, deque(maxlen=rate), None, None
    for light in frames:
        level = light @ (0.2126, 0.7152, 0.0722)
        if turned is None:
            turned, rising = level, np.zeros(level.shape, int)
        moved = level - turned
        changed = (np.abs(moved) >= 0.1) & (np.sign(moved) != rising)
        rising = np.where(changed, np.sign(moved), rising)
        turned = np.where(changed | (np.sign(moved) == rising), level, turned)
        changes.append(changed)
        worst = max(worst, (np.sum(changes, axis=0) > 6).mean())
    return worst


def saturated_red(light):
    return ((light[..., 0] >= 0.8 * light.sum(axis=-1)) & (light[..., 0] > 0.1)).mean()


def test_the_flash_meter_catches_a_strobe_and_passes_a_slow_pulse():
    def strobe(frames_a_change):
        return [np.full((4, 4, 3), n // frames_a_change % 2 * 0.3) for n in range(90)]

    assert worst_flashing(strobe(3), 30) == 1
    assert worst_flashing(strobe(6), 30) == 0


def hammered(game, kind, gap):
    """The operator plays a big moment, undoes it and plays it again, as fast as `gap`."""
    before, update = footage.up_to(game, kind)[-2:]
    cues = [cue | {"impact_ms": 0} for cue in update["cues"]]
    flips = [before | {"cues": []}, update | {"cues": cues}] * 8
    return [(index * gap, each) for index, each in enumerate(flips)]


def schedules():
    show, solitaire = footage.known_game(footage.JACKPOT), footage.known_game(footage.SOLITAIRE)
    yield "the jackpot", footage.paced(show[-5:])
    for gap in (0.07, 0.14):
        yield f"a show at {gap}", [(n * gap, update) for n, update in enumerate(show)]
        yield f"solitaire at {gap}", [(n * gap, update) for n, update in enumerate(solitaire[:32])]
    for kind in ("21", "bust", "question", "jackpot"):
        yield kind, hammered(show, kind, 0.13)
    yield "the last stage", hammered(show[-2:], "stage", 0.13)
    for gap in (0.08, 0.16, 0.3):
        cuts = [show[-2] | {"cues": [], "air": air} for air in ("full", "clear") * 6]
        yield f"air at {gap}", [(n * gap, update) for n, update in enumerate(cuts)]
    yield "wild", hammered(solitaire, "wild", 0.13)


SCHEDULES = dict(schedules())


@pytest.mark.slow
@pytest.mark.parametrize("name", SCHEDULES)
def test_nothing_flashes_too_fast_or_in_saturated_red(name):
    schedule = SCHEDULES[name]
    picture, ends = Picture(STUDIO, SIZE), schedule[-1][0] + 1.5
    frames = [
        light_of(camera.pixels(picture.frame(timeline, now)))
        for timeline, now in footage.frames(schedule, 25)
        if now < ends or name == "the jackpot"
    ]
    assert worst_flashing(frames, 25) < 0.25
    assert max(map(saturated_red, frames)) < 0.25
