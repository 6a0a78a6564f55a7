"""What the on-air picture costs at 1080p60, alone and beside Chromium.

Method. The game is tests/games/season1-freezes-and-jackpot.txt, played briskly, so that nearly
every frame moves: it has freezes, busts, five 21s, a chip and the jackpot's confetti.

1. Painting. Each frame of the game is painted in turn, off screen, by a warmed `Picture`. The
   time is the wall time of `frame`: composing the scene, any new lettering, and the pixels.
   Frames in which nothing changed are left out. Solitaire and the overlay are timed likewise.
2. First and tenth bust. A new theme object gives an empty sprite store, as in a new process.
   After `warm`, ten different busts are painted. This is done three times, and the least time
   for each bust is kept, so that a hiccup of the machine is not taken for a cold cache.
3. Live. The game is played in real time in a 1920x1080 window on an X server of its own, by the
   playout and window that `catch21 graphics` uses. At the same time, on a second server, the same
   playout runs a blank scene that wants the same frames. A frame is late if it is skipped, or if
   it has not been handed to the X server by the time that it shows. An update that comes between
   two frames is painted at once, and is late if it misses the second.
4. Chromium then plays the same sprites and motion (see chromium_rival.py). On both sides the CPU
   time is that of every process of the player and of its X server, from the first frame to the
   last; loading and warming are not counted. Each side's last frame is read back from the server
   and compared, to show that both drew the game.
5. Idle. Our player's CPU time is read again over five seconds of the final picture.
   Steps 3 to 5 are run five times with a still set, and the ratios' median is given. Ours is then
   run once with the living set.
"""

import argparse
import contextlib
import json
import statistics
import subprocess
import sys
import time

import numpy as np
import psutil
from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QRegion

from benchmarks import chromium_rival
from catch21_graphics.frames.picture import Picture
from catch21_graphics.outputs.playout import Playout, next_change
from catch21_graphics.outputs.playout_widget import PlayoutWidget
from catch21_graphics.pacing import steady_clock
from catch21_graphics.theme import load_theme
from catch21_ui.widgets.application import start_app
from tests.graphics_out import footage
from tests.graphics_out.harness import running, x_desktop

HD = QSize(1920, 1080)
PERIOD = 1 / 60
STILL_S = 5


def schedule(quick):
    game = footage.known_game(footage.JACKPOT)
    return footage.paced(game[-5:] if quick else game)


def paint_times(picture, frames):
    """Milliseconds for each frame that changed."""
    times = []
    for timeline, now in frames:
        began = time.perf_counter()
        picture.frame(timeline, now)
        if not picture.damage.isEmpty():
            times.append((time.perf_counter() - began) * 1000)
    return times


def time_painting(quick):
    solitaire = footage.paced(footage.known_game(footage.SOLITAIRE)[: 12 if quick else None], 0.1)
    for name, layout, game in (
        ("full frame", "full", schedule(quick)),
        ("overlay", "overlay", schedule(quick)),
        ("solitaire", "full", solitaire),
    ):
        picture = Picture(load_theme(), HD, layout)
        picture.warm()
        times = paint_times(picture, footage.frames(game))
        median, worst = np.percentile(times, (50, 99))
        print(
            f"Painting, {name}: median {median:.2f} ms (target 4), "
            f"99th percentile {worst:.2f} ms (target 8), over {len(times)} frames"
        )


def time_busts(rounds):
    cards = [rank + suit for suit in "HDC" for rank in ("10", "J", "Q", "K")][:10]
    hand = "game season2 Ana Ben Cy;card 9S;card 4S;card 5S;ask;buzz 1;correct;card 7S;keep"
    busts = [footage.updates(f"{hand};ask;buzz 1;correct;card {card};keep") for card in cards]
    costs = []
    for attempt in range(rounds):
        theme = load_theme()
        theme = replace(theme, wording=replace(theme.wording, stand_by=str(attempt)))
        picture = Picture(theme, HD)
        picture.warm()
        costs.append([bust_cost(picture, game) for game in busts])
    (first, first_worst), *_, (tenth, tenth_worst) = np.min(costs, axis=0)
    print(
        f"First bust {first:.0f} ms (worst frame {first_worst:.1f}), tenth {tenth:.0f} ms "
        f"(worst frame {tenth_worst:.1f}): ratio {first / tenth:.2f} (target 1)"
    )


def bust_cost(picture, game):
    timeline = footage.just_played(game[:-1], cues=[])
    picture.frame(timeline, 0)
    times = paint_times(picture, footage.frames([(0, game[-1])], timeline=timeline))
    return sum(times), max(times)


class BlankScene:
    """Changes one pixel a frame: whatever it loses is lost by the machine, not by painting."""

    def __init__(self, size):
        self.damage = QRegion(0, 0, 1, 1)
        self._image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        self._image.fill(Qt.GlobalColor.black)

    def frame(self, timeline, now):
        return self._image


class Punctuality:
    """Watches a painter, and counts the frames that were wanted and those that were late."""

    def __init__(self, painter):
        step = "advance" if isinstance(painter, Picture) else "frame"  # what each frame begins with
        self._painter, self._paint, self._next = painter, getattr(painter, step), None
        self.wanted = self.late = 0
        setattr(painter, step, self.frame)

    def frame(self, timeline, now):
        skipped = 0 if self._next is None else max(0, round((now - self._next) / PERIOD))
        self.wanted += 1 + skipped
        self.late += skipped
        # An update is painted at once, part way through a period, even if that period's frame has
        # been handed over already. It is due with the next one.
        is_extra = self._next is None or now < self._next - PERIOD / 2
        self.due = now + (PERIOD if is_extra else 0)
        self._next = now + PERIOD if next_change(self._painter, timeline, now) == now else None
        return self._paint(timeline, now)


def play_live(scene, quick):
    """A player in a process of its own. It starts when told to, and reports when it is done."""
    app, game = start_app(), schedule(quick)
    painter = (
        BlankScene(HD) if scene == "blank" else Picture(load_theme(), HD, living=scene == "living")
    )
    if scene != "blank":
        painter.warm()
    meter = Punctuality(painter)
    playout = Playout(lambda size: painter)
    playout.warms = False
    window = PlayoutWidget(playout)
    window.setGeometry(0, 0, HD.width(), HD.height())
    window.show()

    def present():
        app.sendPostedEvents()  # in case the window has not handed it to the X server yet
        meter.late += steady_clock() > meter.due

    def later(seconds, action):
        timer = QTimer(app, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(action)
        timer.start(round(seconds * 1000))

    def start():
        print("ready", flush=True)
        sys.stdin.readline()
        playout.painted.connect(present)
        for at, update in game:
            later(at, lambda update=update: playout.show_update(update))
        ends = max(now for _, now in footage.frames(game))
        later(ends, lambda: print(json.dumps([meter.late, meter.wanted]), flush=True))

    later(0.5, start)
    app.exec()


def cpu_seconds(*pids):
    """Of these processes and all their descendants."""
    total = 0.0
    for root in map(psutil.Process, pids):
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


@contextlib.contextmanager
def screen():
    """An X server of our own, with its process id."""
    others = set(psutil.Process().children())
    with x_desktop(1, HD.width(), HD.height()) as desktop:
        (server,) = set(psutil.Process().children()) - others
        desktop.pid = server.pid
        yield desktop


@contextlib.contextmanager
def player(scene, quick):
    command = (sys.executable, "-m", "benchmarks.painting", "--play", scene, *["--quick"] * quick)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with (
        screen() as desktop,
        running(*command, env=desktop.env, **pipes) as process,
    ):
        assert process.stdout.readline() == "ready\n"
        yield process, desktop


def run_ours(scene, quick):
    """Our CPU seconds for the game, and the last frame on the screen."""
    with player(scene, quick) as (ours, desktop), player("blank", quick) as (blank, _):
        before = cpu_seconds(ours.pid, desktop.pid)
        for process in (ours, blank):
            process.stdin.write("go\n")
        late, blank_late = (json.loads(process.stdout.readline()) for process in (ours, blank))
        after = cpu_seconds(ours.pid, desktop.pid)
        print(
            f"Late frames: {late[0]} of {late[1]}, {100 * late[0] / late[1]:.1f} in 100; a blank "
            f"scene {100 * blank_late[0] / blank_late[1]:.1f} in 100 (target: within 1 of it)"
        )
        time.sleep(STILL_S)
        idle = (cpu_seconds(ours.pid, desktop.pid) - after) / STILL_S
        print(f"Idle, {scene} set: {idle:.1%} of one core (target: under 15%)")
        return after - before, desktop.monitor(0)


def run_chromium(quick):
    picture = Picture(load_theme(), HD)
    lists = [picture.placements(*frame) for frame in footage.frames(schedule(quick))]
    with (
        screen() as desktop,
        chromium_rival.Rival(picture.compositor.sprites, lists, desktop.env) as rival,
    ):
        before = cpu_seconds(rival.pid, desktop.pid)
        rival.play()
        return cpu_seconds(rival.pid, desktop.pid) - before, desktop.monitor(0)


def race(quick):
    """Our CPU time over Chromium's."""
    ours, our_frame = run_ours("still", quick)
    theirs, their_frame = run_chromium(quick)
    apart = statistics.fmean(np.abs(our_frame - their_frame).mean(axis=(0, 1)))
    print(
        f"CPU for the game: ours {ours:.1f} s, Chromium {theirs:.1f} s, ratio {ours / theirs:.2f}. "
        f"Their last frames differ by {apart:.2f} of 255 on average"
    )
    return ours / theirs


def main():
    parser = argparse.ArgumentParser(description="What the picture costs, and Chromium's cost.")
    parser.add_argument("--quick", action="store_true", help="only the end of the game")
    parser.add_argument("--runs", type=int, help="beside Chromium (default: 5, or 1 if quick)")
    parser.add_argument("--play", choices=("still", "living", "blank"), help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.play:
        play_live(args.play, args.quick)
        return
    start_app(offscreen=True)
    time_painting(args.quick)
    time_busts(1 if args.quick else 3)
    living, _ = run_ours("living", args.quick)
    print(f"CPU for the game with the living set: {living:.1f} s")
    if not chromium_rival.BROWSER:
        sys.exit("Chromium is not on the PATH, so there is no rival to measure.")
    ratios = [race(args.quick) for _ in range(args.runs or (1 if args.quick else 5))]
    print(f"Median ratio of {len(ratios)}: {statistics.median(ratios):.2f} (target 0.33)")


if __name__ == "__main__":
    main()
