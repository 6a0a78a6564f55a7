"""How long a buzzer press takes to reach the picture.

Method. A real engine, in a process of its own, logs to a disk whose every flush takes 300 ms,
across its checkpoints. This process is the graphics output, built from the parts that `catch21
graphics` uses: 1920x1080 at 60 frames a second, warmed, full screen on an X server of its own, with
no sound. After each `ask`, a second thread waits a random 0.05 to 0.9 s, so that most presses land
while the question is still moving and some on a still picture, then reads the clock and sends one
OSC press over UDP. The clock is read again once the first frame painted with that seat on the floor
has been handed to the X server. That takes in the lock-out wait, the commit, the WebSocket, waiting
for a frame, and painting. It leaves out the monitor's own delay.
"""

import argparse
import os
import random
import tempfile
import threading
from pathlib import Path

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QTimer
from pythonosc.udp_client import SimpleUDPClient

from catch21_control.rules.options import Options
from catch21_graphics.feed import Feed
from catch21_graphics.outputs.output_controller import OutputController
from catch21_graphics.outputs.playout_widget import PlayoutWidget
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.outputs.window import OutputWindow
from catch21_graphics.pacing import steady_clock
from catch21_graphics.sound.controller import SoundController
from catch21_graphics.theme import load_theme
from catch21_ui.widgets.application import start_app
from tests.graphics_out.harness import x_desktop
from tests.sick_disk import SickBench

DEAL = "game season1 Ana Ben Cy mode=rehearsal; card 10S; card AH; card 6D"
PRESSES_A_GAME = 60
TARGET_MS = Options().settle_us / 1000 + 5 + 1000 / 60
FLUSH_MS = 300


class FloorWatch:
    """Notes when a frame with a seat on the floor has left for the screen."""

    def __init__(self, programme, window):
        self.shown_at, self._programme = {}, programme
        # Connected after the widget, so that the widget has dealt with each frame first.
        window.shown.connect(lambda _: programme.painted.connect(self._note_floor))

    def _note_floor(self):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)  # if it is still to go
        self.shown_at.setdefault(self._programme.timeline.update["view"]["floor"], steady_clock())


def run_until(condition, timeout_s=120):
    loop, deadline = QEventLoop(), steady_clock() + timeout_s
    timer = QTimer(interval=50)
    timer.timeout.connect(lambda: (condition() or steady_clock() > deadline) and loop.quit())
    timer.start()
    loop.exec()
    if not condition():
        raise SystemExit("The output did not show what was expected.")


def time_press(engine, buzzers, watch, seat, wait_s):
    sent = []

    def press():
        sent.append(steady_clock())
        buzzers.send_message("/catch21/buzz", seat)

    engine.play("ask")
    watch.shown_at.clear()
    threading.Timer(wait_s, press).start()
    run_until(lambda: seat in watch.shown_at)
    engine.play("skip")
    return (watch.shown_at[seat] - sent[0]) * 1000


def time_presses(engine, count):
    programme, feed = Programme(load_theme()), Feed(f"ws://127.0.0.1:{engine.port}/feed")
    window = OutputWindow(lambda: PlayoutWidget(programme), "Programme", "1")
    watch = FloorWatch(programme, window)
    _transmission = OutputController(feed, programme, [window], SoundController(device="none"))
    buzzers, rng, times = SimpleUDPClient("127.0.0.1", engine.osc_port), random.Random(21), []
    for index in range(count):
        if index % PRESSES_A_GAME == 0:
            engine.play(f"abandon enough; {DEAL}" if index else DEAL)
            run_until(lambda: programme.warm and programme.idle)
        times.append(time_press(engine, buzzers, watch, index % 3 + 1, rng.uniform(0.05, 0.9)))
    feed.close()
    window.close()
    return times


def main():
    parser = argparse.ArgumentParser(description="From an OSC press to the frame that shows it.")
    parser.add_argument("--quick", action="store_true", help="30 presses instead of 240")
    count = 30 if parser.parse_args().quick else 240
    with tempfile.TemporaryDirectory() as folder, x_desktop(1, 1920, 1080) as desktop:
        os.environ.update(desktop.env, CATCH21_HOME=folder)
        app = start_app()
        with SickBench(Path(folder)) as engine:
            engine.sicken(flush_ms=FLUSH_MS)
            times = time_presses(engine, count)
        app.shutdown()  # before its X server goes
    median, p99, worst = np.percentile(times, (50, 99, 100))
    print(f"OSC press to frame, {count} presses: median {median:.1f} ms, worst {worst:.1f} ms")
    print(f"99th percentile {p99:.1f} ms (target: at most {TARGET_MS:.1f} ms)")


if __name__ == "__main__":
    main()
