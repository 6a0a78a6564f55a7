"""What the rolls, the wipes and the living set cost to paint at 1080p60.

Method. A warmed `Picture` with the living set paints every frame of each piece, off screen, with
a photograph for each contestant and the prize. The time is the thread's CPU time in `frame`, for
frames that changed. Each piece is played three times and each frame's least time is kept, so that
another program's burst is not taken for ours; an empty cache of names and photographs each time
keeps their painting in. The idle figure is the CPU time of a minute of the set's own steps, with a
hand one card from 21. Handing the frames to a screen is not counted: `painting` does that.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from catch21_graphics.art import titles
from catch21_graphics.frames.picture import Picture
from catch21_graphics.geometry import Layout
from catch21_graphics.pictures import PICTURES
from catch21_graphics.theme import load_theme
from catch21_ui.widgets.application import start_app
from tests.graphics_out import footage
from tests.graphics_out.rolls import DETAILS, ROLLS, rolled

HD = QSize(1920, 1080)
CLOSE = "game season1 A B C;card KS;card 9H;card 8D;ask;buzz 1;correct;card 5C;keep"


def photographs(folder):
    """Settings that name four pictures of noise, each of 12 megapixels."""
    noise = np.random.default_rng(21).integers(0, 256, (3000, 4000, 3), np.uint8)
    QImage(noise.data, 4000, 3000, QImage.Format.Format_RGB888).save(str(folder / "photo1.jpg"))
    names = ("photo1", "photo2", "photo3", "prize_picture")
    for name in names[1:]:
        (folder / f"{name}.jpg").hardlink_to(folder / "photo1.jpg")
    for name in names:
        PICTURES.find(f"{folder / name}.jpg")
    return " ".join(f"'{name}={folder / name}.jpg'" for name in names)


def frame_times(picture, game):
    """Milliseconds for each frame; NaN where nothing changed."""
    for count in range(40):  # push the last run's names and photographs out of the cache
        picture.compositor.sprites.get(titles.lit_plate(1000 + count, 100, "gold"))
    picture.frame(footage.just_played(game[:-1]), 99)
    timeline, times = footage.just_played(game), []
    for count in range(round(timeline.settled_at() * 60)):
        began = time.thread_time()
        picture.frame(timeline, count / 60)
        times.append(np.nan if picture.damage.isEmpty() else (time.thread_time() - began) * 1000)
    return times


def idle_share(picture, game, seconds):
    timeline, now = footage.just_played(game), 20.0
    picture.frame(timeline, now)
    began = time.thread_time()
    while (now := picture.next_change(timeline, now)) < 20 + seconds:
        picture.frame(timeline, now)
    return (time.thread_time() - began) / seconds


def measure(layout: Layout, details, quick):
    picture = Picture(load_theme(), HD, layout, living=True)
    picture.warm()
    show = footage.known_game(footage.JACKPOT)
    pieces = {f"wipe to stage {nth}": footage.up_to(show, "stage", nth) for nth in (2, 4)}
    pieces |= {f"roll {what}": rolled(what, details) for what in ROLLS}
    for name, game in list(pieces.items())[: 3 if quick else None]:
        runs = np.array([frame_times(picture, game) for _ in range(1 if quick else 3)])
        times = runs.min(axis=0)[~np.isnan(runs).any(axis=0)]
        median, worst = np.percentile(times, (50, 99))
        print(f"{layout}, {name}: median {median:.1f} ms, 99th percentile {worst:.1f} ms")
    for name, game in (("set", footage.updates(CLOSE)), ("break", rolled("break", details))):
        print(
            f"{layout}, idle {name}: {idle_share(picture, game, 5 if quick else 60):.1%} of a core"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    start_app(offscreen=True)
    with tempfile.TemporaryDirectory() as folder:
        details = f"{DETAILS} {photographs(Path(folder))}"
        measure("full", details, quick)
        if not quick:
            measure("overlay", details, quick)


if __name__ == "__main__":
    main()
