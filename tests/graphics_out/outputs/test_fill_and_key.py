"""What a vision mixer makes of the signals is the picture itself."""

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter

from catch21_graphics.outputs.fill_and_key import signal_image
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.outputs.programme_windows import programme_windows
from catch21_graphics.theme import load_theme
from tests.graphics_out.harness import HeldClock, rgb, updates_of

CAMERA = (230, 190, 150)
SIZE = QSize(960, 540)


@pytest.fixture(scope="module")
def mid_bust(qapp):
    """An overlay with soft edges everywhere: glows, shadows and a stamp on its way down."""
    clock = HeldClock()
    programme = Programme(load_theme(), "overlay", clock=clock)
    for update in updates_of("televised-episode"):
        clock.now += 10
        programme.show_update(update)
        if impacts := [cue["impact_ms"] for cue in update["cues"] if cue["kind"] == "bust"]:
            clock.now += impacts[0] / 1000 + 0.1
            break
    programme.warms = False
    programme.resize(SIZE)
    yield programme
    programme.release()


def over_camera(frame):
    shot = QImage(frame.size(), QImage.Format.Format_RGB32)
    shot.fill(QColor(*CAMERA))
    with QPainter(shot) as painter:
        painter.drawImage(0, 0, frame)
    return rgb(shot)


def grabbed(programme, treatment):
    windows = programme_windows(programme, treatment, key_screen="window", windowed=True)
    for window in windows:
        window.open()
    shots = [rgb(window.widget.grab().toImage()) for window in windows]
    for window in windows:
        window.close()
    return shots


def test_premultiplied_fill_and_key_windows_recombine_to_the_picture(mid_bust):
    fill, key = grabbed(mid_bust, "fill")
    assert ((key > 10) & (key < 245)).mean() > 0.01, "this frame would prove nothing about edges"
    assert np.ptp(key, axis=2).max() == 0
    assert (fill <= key).all()
    mixed = fill + np.array(CAMERA) * (1 - key / 255)
    assert np.abs(mixed - over_camera(mid_bust.image)).max() <= 1


def test_straight_fill_and_key_windows_recombine_with_no_dark_fringe(mid_bust):
    fill, key = grabbed(mid_bust, "straight")
    mixed = fill * key / 255 + np.array(CAMERA) * (1 - key / 255)
    assert np.abs(mixed - over_camera(mid_bust.image)).max() <= 2


@pytest.mark.parametrize(("treatment", "colour"), [("green", (0, 255, 0)), ("blue", (0, 0, 255))])
def test_chroma_is_pure_where_the_picture_is_clear_and_absent_where_it_is_solid(
    mid_bust, treatment, colour
):
    key = rgb(signal_image(mid_bust.image, "key"))[..., 0]
    chroma = rgb(signal_image(mid_bust.image, treatment))
    assert (key == 0).any() and (chroma[key == 0] == colour).all()
    assert np.array_equal(chroma[key == 255], rgb(mid_bust.image)[key == 255])


def test_bars_are_75_percent_and_keyed_solid_and_leave_no_trace(mid_bust):
    picture = mid_bust.image.copy()
    mid_bust.line_up(bars=True, guides=False)
    row = rgb(mid_bust.image)[60]
    seen = [tuple(row[round(960 * (1 / 8 + (n + 0.5) * 3 / 28))] // 191) for n in range(7)]
    assert seen == [(1, 1, 1), (1, 1, 0), (0, 1, 1), (0, 1, 0), (1, 0, 1), (1, 0, 0), (0, 0, 1)]
    assert row.max() == 191
    assert rgb(signal_image(mid_bust.image, "key")).min() == 255
    mid_bust.line_up(bars=False, guides=False)
    assert mid_bust.image == picture


def test_guides_mark_93_and_90_percent_and_leave_no_trace(mid_bust):
    picture = mid_bust.image.copy()
    mid_bust.line_up(bars=False, guides=True)
    changed = (rgb(mid_bust.image) != rgb(picture)).any(axis=2)
    assert list(np.flatnonzero(changed[200])) == [34, 35, 48, 49, 910, 911, 924, 925]
    mid_bust.line_up(bars=False, guides=False)
    assert mid_bust.image == picture
