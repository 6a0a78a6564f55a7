"""A frame is the same whether it is painted into the playout's image or straight onto a window."""

import json
import random
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from catch21_graphics.frames.picture import Picture
from catch21_graphics.outputs.playout import Playout
from tests.graphics_out import camera, footage
from tests.graphics_out.camera import LAYOUTS, SIZE, STUDIO
from tests.graphics_out.harness import HeldClock, x_desktop


def playout_of(make_picture):
    clock = HeldClock()
    playout = Playout(make_picture, clock=clock)
    playout.warms = False
    playout.resize(SIZE)
    return playout, clock


def is_like(one, other):
    return camera.alike(camera.pixels(one), camera.pixels(other))


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_surface_and_the_image_are_both_right_however_seldom_the_image_is_read(layout):
    playout, clock = playout_of(lambda size: Picture(STUDIO, size, layout))
    surface = playout.image_for_now().copy()
    plain, rng = Picture(STUDIO, SIZE, layout), random.Random(21)

    def paint_surface(damage):
        with QPainter(surface) as painter:
            playout.paint(painter, damage)

    playout.painted.connect(paint_surface)
    for update in footage.known_game(footage.JACKPOT)[:30]:
        playout.timeline.push(update, clock.now)
        for _ in range(6):
            clock.now += 0.13
            playout._paint(clock.now)
            wanted = plain.frame(playout.timeline, clock.now)
            assert is_like(surface, wanted), clock.now
            assert rng.random() < 0.7 or is_like(playout.image_for_now(), wanted), clock.now


def test_the_last_frame_outlives_a_release():
    playout, clock = playout_of(lambda size: Picture(STUDIO, size))
    playout.release()
    assert playout.frame_size == SIZE
    assert playout.image == Picture(STUDIO, SIZE).frame(playout.timeline, clock.now)


def test_an_image_that_is_held_stays_up_to_date():
    playout, clock = playout_of(lambda size: Picture(STUDIO, size))
    held = playout.image
    for update in footage.updates(camera.DEAL):
        playout.timeline.push(update, clock.now)
        clock.now += 10
        playout.repaint()
    assert is_like(held, Picture(STUDIO, SIZE).frame(playout.timeline, clock.now))


def test_a_compositor_paints_into_an_image_that_it_is_given():
    picture, timeline = Picture(STUDIO, SIZE), footage.just_played(footage.updates(camera.DEAL))
    given = picture.compositor.image = QImage(SIZE, QImage.Format.Format_ARGB32_Premultiplied)
    picture.frame(timeline, 9)
    assert given == Picture(STUDIO, SIZE).frame(timeline, 9)


def test_a_picture_with_a_frame_of_its_own_is_asked_for_it():
    white = QImage(SIZE, QImage.Format.Format_ARGB32_Premultiplied)
    white.fill(Qt.GlobalColor.white)

    class Blanked(Picture):
        def frame(self, timeline, now):
            return white

    patched = Picture(STUDIO, SIZE)
    patched.frame = lambda timeline, now: white
    assert playout_of(lambda size: Blanked(STUDIO, size))[0].image == white
    assert playout_of(lambda size: patched)[0].image == white


def steps_in_a_real_window(depth):
    with x_desktop(1, depth=depth) as desktop:
        program = (sys.executable, "-m", "tests.graphics_out.outputs.window_loop")
        steps = json.loads(subprocess.check_output(program, env=desktop.env))
    assert not {name for name, step in steps.items() if step["wrong"]}
    return steps


def test_a_real_window_shows_every_frame_and_needs_no_paint_events_while_it_is_alone():
    steps = steps_in_a_real_window(24)
    evented = {name.split(", ")[-1] for name, step in steps.items() if step["paint_events"]}
    assert evented == {"under a child", "with a key", "subclass"}


def test_a_window_with_few_colours_is_sent_finished_frames():
    assert all(step["paint_events"] for step in steps_in_a_real_window(16).values())
