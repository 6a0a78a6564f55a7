"""Key to updated console, over a day of five episodes.

The console is a real window on a real engine, with its log on disk. The same seeded game is played
five times by its keys, a key every 150 ms, so that the programme copy is usually in mid-animation.
Each key is timed from its going down (it is held, as a finger holds it) until the console has
painted the result. That includes the guard against barcode scanners, the commit, and the booth
view. It leaves out the keyboard's and the monitor's own delays. A card counts from its suit key.

A disk that stalls on a sync shows in the tail. To tell that apart, point TMPDIR at a RAM disk.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from catch21_control.rules.cards import DECK
from catch21_ui.widgets.application import has_display
from tests.studio import Engine, legal_move, new_show, play
from tests.ui.driver import open_console

TARGET_MS = 30
KEY_EVERY_MS = 150
START = "game season2 Dan David Megan"


def episode(least):
    """The commands of a seeded game that has at least this many."""
    for seed in range(1000):
        rng, show, moves = random.Random(seed), play(new_show(), START), []
        while not show.taping.game.finished:
            move = legal_move(show, rng)
            if move == "draw":
                move = f"card {rng.choice([c for c in DECK if c not in show.taping.game.seen])}"
            play(show, move)
            moves.append(move)
        if len(moves) >= least:
            return moves
    raise SystemExit("No seeded game is that long.")


def time_key(op, key):
    chord, entry = QKeySequence(key)[0], op.view["entry"]
    # Timed from when the key was due, so that a window too busy to read it is charged for that.
    began = pause(op, KEY_EVERY_MS)
    QTest.keyPress(op.live, chord.key(), chord.keyboardModifiers())
    op.wait(lambda: op.view["entry"] > entry)
    QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    took_ms = (time.perf_counter() - began) * 1000
    assert str(op.view["entry"]) in [piece.text for piece in op.live.log.written]
    QTest.keyRelease(op.live, chord.key(), chord.keyboardModifiers())
    return took_ms


def pause(op, ms):
    due = time.perf_counter() + ms / 1000
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.start(ms)
    op.wait(lambda: not timer.isActive())
    return min(due, time.perf_counter())


def time_episode(op, moves):
    op.link.send(START)
    op.wait(lambda: op.view["stage"] == "round1" and op.window.current_page == "Live")
    op.wait(lambda: op.live.monitor.playout.warm)
    pause(op, 1000)
    times = []
    for move in moves:
        key = move[-1] if move.startswith("card") else op.key_for(move)
        if move.startswith("card"):
            op.press(move[-2])
        elif any(action["costly"] for action in op.view["actions"] if action["command"] == move):
            op.press(key)
            key = "Return"
        times.append(time_key(op, key))
    assert not op.complaints
    return times


def describe(times):
    worst = statistics.quantiles(times, n=100, method="inclusive")[98]
    return f"{len(times):4} keys, median {statistics.median(times):5.1f} ms, p99 {worst:5.1f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="two shorter episodes")
    parser.add_argument("--size", default="1366x768", help="of the window")
    parser.add_argument("--no-guard", action="store_true", help="with scanner_gap_ms = 0")
    args = parser.parse_args()
    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    size, moves = tuple(map(int, args.size.split("x"))), episode(60 if args.quick else 130)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CATCH21_HOME"] = folder
        with Engine(Path(folder) / "show.db") as engine, open_console(engine, size=size) as op:
            if args.no_guard:
                op.live.scanner_filter.gap_ms = 0
            day = [time_episode(op, moves) for _ in range(2 if args.quick else 5)]
    for number, times in enumerate(day, start=1):
        print(f"episode {number}: {describe(times)}")
    print(f"whole day: {describe([ms for times in day for ms in times])} (target: {TARGET_MS} ms)")
    ratio = statistics.median(day[-1]) / statistics.median(day[0])
    print(f"last episode's median over the first's: {ratio:.2f} (target: about 1)")


if __name__ == "__main__":
    main()
