"""Makes the pictures of the console: `python -m docs.make_console_pictures`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QRect, QTimer
from PySide6.QtTest import QTest
from pythonosc.udp_client import SimpleUDPClient

from catch21_graphics.pacing import steady_clock
from catch21_ui.widgets.application import start_app
from tests.studio import Engine, commands
from tests.ui.day.steps import graphics_output
from tests.ui.driver import open_console

IMAGES = Path(__file__).parent / "images"
DECK = QRect(4, 576, 958, 156)
OPENING = (
    "game season2 Dan David Megan episode=214;card 9S;card 6H;card 7D;"
    "ask;buzz 3;correct;card KH;keep;ask;buzz 2;correct;card 4C;pass 1;ask"
)


def photograph(op, name, part=None):
    op.wait(lambda: steady_clock() > op.live.monitor.playout.timeline.settled_at())
    QTest.qWait(1200)
    picture = op.window.grab(part or op.window.rect())
    picture.save(str(IMAGES / name), quality=88 if name.endswith(".jpg") else 0)


def beat(floor):
    for device in (1, 2, 3, "shoe"):
        floor.send_message("/catch21/heartbeat", device)


def tell_the_story(op, engine, floor):
    for seat in (1, 3, 2):
        floor.send_message("/catch21/buzz", seat)
        QTest.qWait(15 * seat)
    op.wait(lambda: len(op.view["presses"]) == 3)
    op.play("correct;card 7C")
    photograph(op, "console.png")
    op.play("undo")
    photograph(op, "console-undo.png", DECK)
    op.fill("fix", "4C", "5C", "The shoe misread it")
    photograph(op, "console-correction.png", DECK)
    op.press("Esc")
    engine.play("abandon on to the bonus;game season2 Dan David Megan mode=rehearsal reveal=auto")
    for command in commands("celebrity-chips-and-bust")[1:-3]:
        beat(floor)  # the timer cannot fire meanwhile, and the devices would be reported lost
        engine.play([command])
    op.catch_up(engine)
    op.press("O")
    photograph(op, "console-bonus.jpg")


def main(folder):
    os.environ["CATCH21_HOME"] = str(folder)
    start_app(offscreen=True)
    with Engine(folder / "show.db") as engine:
        engine.play(OPENING)
        floor = SimpleUDPClient("127.0.0.1", engine.osc_port)
        with floor, open_console(engine) as op, graphics_output(op):
            pulse = QTimer(interval=500)
            pulse.timeout.connect(lambda: beat(floor))
            pulse.start()
            tell_the_story(op, engine, floor)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
