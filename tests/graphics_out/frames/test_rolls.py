"""Every roll and wipe, and the living set: safe, pure, and giving nothing away."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize

from catch21_control.onair import OPEN_HIT_MS, blank_update
from catch21_graphics.frames.picture import Picture
from catch21_graphics.geometry import Box
from catch21_graphics.paint import lettering, sprites
from catch21_graphics.paint.compositor import Compositor
from catch21_graphics.theme import load_theme
from catch21_graphics.timeline import Timeline
from tests.graphics_out import camera, footage
from tests.graphics_out.camera import DEAL, LAYOUTS, STUDIO
from tests.graphics_out.frames import test_broadcast_limits as limits
from tests.graphics_out.rolls import ROLLS, WON, rolled

SMALL = QSize(480, 270)
STAGE = "off;next"
CARDS = {"face", "lying"}
LONGEST = " ".join(
    [f"'town{seat}={limits.LONG[:64]}' 'about{seat}={limits.LONG[:120]}'" for seat in (1, 2, 3)]
    + [f"'{name}={limits.LONG[:120]}'" for name in ("prize", "sponsor")]
)
NAMES = f"Al {('Wolfeschlegelsteinhausen' * 3)[:64]} {'李明' * 16}"
every_look = pytest.mark.parametrize(
    ("theme", "layout"), [(theme, layout) for theme in ("studio", "salon") for layout in LAYOUTS]
)


def living(theme="studio", layout="full"):
    return Picture(load_theme(theme), SMALL, layout, living=True)


def solid(picture, placements):
    compositor = Compositor(picture.compositor.sprites, SMALL)
    compositor.show(placements)
    return camera.pixels(compositor.image)[..., 3] > 230


def on_frame(picture, timeline, now):
    return [each for each in picture.placements(timeline, now) if each.x > -2000]


def said(picture, timeline, now):
    shown = limits.only(on_frame(picture, timeline, now), {"label", "gilt", "slogan"}.__contains__)
    return {each.art.args[0] for each in shown}


@pytest.mark.slow
@every_look
def test_every_roll_keeps_to_the_safe_areas_and_the_overlay_to_the_edges(theme, layout):
    picture = living(theme, layout)
    for what in (*ROLLS, STAGE):
        timeline = footage.just_played(rolled(what, LONGEST, NAMES))
        end = timeline.settled_at()
        for now in (1.1 if what in (STAGE, "break;roll back") else 3.2, 5.2, 7.2, end):
            shown = on_frame(picture, timeline, now)
            text = solid(picture, limits.only(shown, limits.TEXT.__contains__))
            assert not camera.outside(text, 0.90), (what, now)
            if layout == "overlay":
                assert not camera.part(solid(picture, shown), Box(960, 470, 1000, 440)).any()
        for now in np.arange(0, end, 0.05 if what == "open" else 0.11):
            shown = on_frame(picture, timeline, now)
            action = limits.only(shown, lambda kind: kind not in limits.SET_AND_LIGHT)
            assert not camera.outside(solid(picture, action), 0.93), (what, now)


@every_look
def test_no_text_of_a_roll_is_under_28_pixels(theme, layout):
    picture = living(theme, layout)
    for what in ROLLS:
        timeline = footage.just_played(rolled(what, LONGEST, NAMES))
        shown = on_frame(picture, timeline, 3.5) + on_frame(picture, timeline, 99)
        for each in limits.only(shown, {"label", "gilt"}.__contains__):
            text, w, h, size, _, face = each.art.args
            font = lettering.face(getattr(picture.theme.fonts, face))
            assert lettering.fit(text, font, Box(0, 0, w, h), size).size >= 28, (what, text)


@every_look
def test_a_long_name_in_the_standings_stays_clear_of_its_portrait(theme, layout):
    shown = on_frame(living(theme, layout), footage.just_played(rolled("break", "", NAMES)), 9)
    portraits = limits.only(shown, {"empty_portrait"}.__contains__)
    labels = limits.only(shown, {"label"}.__contains__)
    names = [each for each in labels if each.art.args[0] in NAMES.split()]
    assert len(names) == 3
    for portrait, name in zip(portraits, names, strict=True):
        assert name.x - name.art.args[1] / 2 - (portrait.x + portrait.art.args[0] / 2) >= 10


def schedules():
    for what in (*ROLLS, STAGE):
        yield what, [(-9, rolled(what)[-2] | {"cues": []}), (0, rolled(what)[-1])]
    flips = footage.updates(f"{DEAL};{'roll open;roll off;roll break;roll back;' * 3}roll off")[4:]
    for gap in (0.1, 0.2, 0.34, 0.5):
        yield f"rolls {gap} apart", [(n * gap, update) for n, update in enumerate(flips)]
    last_column = footage.known_game(footage.JACKPOT)[-3] | {"cues": []}
    yield "the set at its fastest", [(0, last_column), (4, last_column)]


@pytest.mark.slow
@every_look
def test_no_roll_or_light_flashes_too_fast_or_in_saturated_red(theme, layout):
    picture = living(theme, layout)
    for name, schedule in schedules():
        frames = [
            limits.light_of(camera.pixels(picture.frame(timeline, now)))
            for timeline, now in footage.frames(schedule, 25)
        ]
        assert limits.worst_flashing(frames, 25) < 0.25, name
        assert max(map(limits.saturated_red, frames)) < 0.25, name


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_frame_is_the_same_however_it_was_reached(layout):
    game = footage.updates(f"game season1 A B C;roll open;roll meet;{WON};roll break;roll back")
    schedule, picture = [(n * 3.1, update) for n, update in enumerate(game)], living(layout=layout)
    for count, (timeline, now) in enumerate(footage.frames(schedule, rate=9)):
        frame = camera.pixels(picture.frame(timeline, now))
        if count % 7 == 0:
            fresh = Timeline()
            for at, update in schedule:
                if at <= now:
                    fresh.push(update, at)
            whole = camera.pixels(living(layout=layout).frame(fresh, now))
            assert camera.alike(frame, whole), now


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_after_warming_no_roll_waits_for_a_costly_sprite(layout):
    picture = living(layout=layout)
    picture.warm()
    store = picture.compositor.sprites
    for what in ROLLS:
        timeline = footage.just_played(rolled(what))
        ages = np.arange(0.2, timeline.settled_at() + 4, 0.07)
        arts = {each.art for age in ages for each in picture.placements(timeline, age)}
        cold = [art for art in arts if not store.has(art) and not sprites.is_transient(art)]
        assert not [(art.paint.__name__, art.args) for art in cold], what


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("what", "now", "words"),
    [
        ("open", 3, {"KEEP IT"}),
        ("meet", 9, {"Ana", "Ben", "Cy", "Leeds", "Keeps bees, and names every one"}),
        ("break", 9, {"Ana", "600", "COMING UP", "ROUND 2"}),
        ("break;roll back", 1, {"ROUND 1"}),
        ("prize", 9, {"A week for two by the sea"}),
        ("credits", 3, {"HOST", "A. N. Other"}),
        ("credits", 6, {"OPERATOR", "SOUND", "A. N. Understudy"}),
        ("credits", 99, {"THANKS FOR WATCHING", "EPISODE 12 · COURTESY OF Example Travel"}),
        (STAGE, 1, {"ROUND 2"}),
    ],
)
def test_each_roll_says_what_it_should(layout, what, now, words):
    assert words <= said(living(layout=layout), footage.just_played(rolled(what)), now)


def test_the_logo_lands_on_the_hit_for_an_output_that_joined_late_too():
    update, hit = rolled("open")[-1], OPEN_HIT_MS / 1000
    joined = Timeline()
    joined.push(update | {"cues": [], "roll": update["roll"] | {"elapsed_s": 6}}, 6)
    for timeline in (footage.just_played(rolled("open")), joined):
        sizes = [
            [
                each.scale
                for each in camera.placed(timeline, hit + off, "part")
                if each.art.args[0] == "number"
            ]
            for off in (-0.3, -0.02, 0)
        ]
        assert (sizes[0], sizes[1] > [1.1], sizes[2]) == ([], True, [1])


def test_the_logo_cue_outlives_an_undo_but_not_the_titles():
    for command, lands in (("undo", True), ("roll off", False), ("ask", False)):
        timeline = Timeline()
        for at, update in enumerate(footage.updates(f"{DEAL};ask;skip;roll open;{command}")):
            timeline.push(update, at)
        assert ("logo" in [timed.kind for timed in timeline.playing(at)]) == lands


def test_a_stage_never_shows_an_empty_set_and_never_keeps_a_card_waiting():
    picture, game = living(), footage.updates(f"game season1 A B C;{WON};next;card 2C")
    timeline = footage.just_played(game[:-1])
    for now in np.arange(0, 2, 0.04):
        doors = [each for each in on_frame(picture, timeline, now) if each.art.args[1:] == (1096,)]
        nearly_shut = doors and abs(doors[0].x - 960) < 200
        assert nearly_shut or camera.placed(timeline, now, "stand", picture), now
    timeline.push(game[-1], 0.4)
    assert len(camera.placed(timeline, 0.4 + footage.impact(game, "card"), "backdrop")) == 1


@pytest.mark.parametrize("then", ["", ";roll break", ";roll meet"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_nothing_differs_with_the_card_until_it_has_landed(layout, then):
    """Ana has 10. One card makes 21 and wins, and the other raises the stakes."""
    picture, pictures = living(layout=layout), []
    for card in ("AC", "5C"):
        updates = footage.updates(f"{DEAL};ask;buzz 1;correct;card {card};keep{then}")
        timeline = Timeline()
        for index, update in enumerate(updates):
            timeline.push(update, min(0.0, (index - 8) * 5))
        frames = [picture.placements(timeline, now) for now in np.arange(0, 0.4, 0.03)]
        pictures.append([limits.only(each, lambda kind: kind not in CARDS) for each in frames])
        assert (timeline.stakes(0.64), timeline.heat(0.64)) == (0, 0)
        if then == ";roll break":
            assert {"600", "ROUND 2"}.isdisjoint(said(picture, timeline, 2))
    assert pictures[0] == pictures[1]


def test_the_set_moves_in_small_steps_rests_during_a_cue_and_can_be_stilled():
    picture, timeline = living(), footage.just_played(footage.updates(f"{DEAL};ask;buzz 1"))

    def lights(now):
        return limits.only(picture.placements(timeline, now), {"beam", "flare"}.__contains__)

    assert lights(0.1) == lights(0.6) != lights(1.6)
    now, areas = 10.0, []
    picture.frame(timeline, now)
    while (now := picture.next_change(timeline, now)) < 17:
        picture.frame(timeline, now)
        areas.append(sum(rect.width() * rect.height() for rect in picture.damage) / (480 * 270))
    assert 7 * 15 - 2 <= len(areas) < 7 * 20
    assert 0 < np.mean(areas) < 0.25
    calm = replace(STUDIO, studio=replace(STUDIO.studio, motion="still"))
    assert Picture(calm, SMALL, living=True).next_change(timeline, 10) is None


def test_the_set_s_colour_and_pace_rise_with_the_stakes_that_are_on_air():
    show = footage.known_game(footage.JACKPOT)
    close = footage.updates(f"{DEAL};ask;buzz 1;correct;card 5C;keep")[-1]
    reds, paces = [], []
    for update in (blank_update(), close, show[-3], show[-3] | {"air": "clear"}):
        timeline = footage.just_played([update | {"cues": []}])
        corner = camera.part(camera.pixels(living().frame(timeline, 9)), Box(560, 60, 160, 100))
        reds.append(corner[..., 2].mean() / corner[..., 0].mean())
        paces.append(timeline.set_seconds(10) - timeline.set_seconds(9))
    assert reds[0] < reds[1] < reds[2] > reds[3]
    assert paces == [1, 1.5, 2.5, 1]
