"""Plays a game in a real window, disturbs it, and prints as JSON how the screen compared.

For each step it gives the number of frames that were wrong on the screen, and whether most frames
took a paint event.
"""

import json
import time

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from catch21_graphics.frames.picture import Picture
from catch21_graphics.outputs.playout_widget import PlayoutWidget
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.theme import load_theme
from catch21_ui.widgets.application import start_app
from tests.graphics_out import camera, footage
from tests.graphics_out.harness import HeldClock, rgb

SIZE, SMALLER = QSize(640, 360), QSize(480, 270)
FRAMES = 12


class WithBadge(PlayoutWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), self.height() // 2, Qt.GlobalColor.white)


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


class Rig:
    def __init__(self, app, layout, widget_class=PlayoutWidget):
        self.app, self.layout, self.clock = app, layout, HeldClock()
        self.programme = Programme(load_theme(), layout, clock=self.clock)
        self.programme.warms = False
        self.updates = iter(footage.known_game(footage.JACKPOT))
        self.window, self.paints = widget_class(self.programme), PaintCounter()
        self.window.installEventFilter(self.paints)
        self.window.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        self.window.setGeometry(0, 0, SIZE.width(), SIZE.height())
        self.window.show()

    def settle(self):
        """Until the window is up, at its size, and has had no paint event for a while."""
        before = None
        while before != self.paints.count or not self.is_up():
            before = self.paints.count
            for _ in range(20):
                time.sleep(0.01)
                self.app.processEvents()

    def is_up(self):
        exposed = self.window.windowHandle().isExposed()
        return exposed and self.programme.frame_size == self.window.size()

    def play(self, white_rows=0):
        self.settle()
        wrong, before = 0, self.paints.count
        for count in range(FRAMES):
            if count % 3 == 0:
                self.programme.show_update(next(self.updates))
            now = self.next_frame()
            fresh = Picture(load_theme(), self.window.size(), self.layout)
            wanted = rgb(fresh.frame(self.programme.timeline, now))
            wanted[:white_rows] = 255
            wrong += not camera.alike(self.screen(), wanted)
        return {"wrong": wrong, "paint_events": self.paints.count - before > FRAMES / 2}

    def next_frame(self):
        """Paints the frame a quarter of a second on, and returns the time that it shows."""
        self.clock.now += 0.25
        self.programme.refresh()
        for _ in range(3):
            self.app.processEvents()
        return self.programme._shown_at

    def screen(self):
        shot = self.window.screen().grabWindow(0, 0, 0, self.window.width(), self.window.height())
        return rgb(shot.toImage().convertToFormat(QImage.Format.Format_RGB32))

    def close(self):
        self.window.close()
        self.programme.release()


def disturbed(rig):
    window = rig.window
    yield "alone", rig.play()
    window.resize(SMALLER)
    yield "resized", rig.play()
    for name, leave in (("hidden", window.hide), ("closed", window.close)):
        leave()
        rig.next_frame()
        window.show()
        yield f"{name} and shown", rig.play()
    rig.programme.line_up(bars=True, guides=True)
    rig.next_frame()
    rig.programme.line_up(bars=False, guides=False)
    yield "after bars", rig.play()
    child = QWidget(window, styleSheet="background: white")
    child.setGeometry(0, 0, SMALLER.width(), 100)
    child.show()
    yield "under a child", rig.play(white_rows=100)
    child.setParent(None)
    yield "alone again", rig.play()
    _key = PlayoutWidget(rig.programme, "key", leads=False)
    yield "with a key", rig.play()


def main():
    app, steps = start_app(), {}
    for layout in ("full", "overlay"):
        rig = Rig(app, layout)
        steps |= {f"{layout}, {name}": result for name, result in disturbed(rig)}
        rig.close()
    steps["subclass"] = Rig(app, "full", WithBadge).play(white_rows=SIZE.height() // 2)
    print(json.dumps(steps))


if __name__ == "__main__":
    main()
