"""What the day's tests share: the page in a real console, and the studio that it checks."""

import socket
from contextlib import closing, contextmanager

from PySide6.QtWidgets import QApplication, QFileDialog

from catch21_control.journal.store import LogReader
from catch21_graphics.feed import Feed
from tests.control.hardware.bench import Box, counted, osc
from tests.ui.driver import open_console, wait


@contextmanager
def open_day(engine, bank=None, **how):
    """An operator, whose `day` is the page."""
    with open_console(engine, bank, **how) as op:
        op.press("F3")
        op.day = op.window.page("Day")
        yield op


@contextmanager
def graphics_output(op, sound_ok=True):
    """Stands in for the graphics process, as far as the booth can tell."""
    sound = {"ok": sound_ok, "detail": "Line out" if sound_ok else "There is no sound device"}
    with closing(Feed(op.link.address.ws("/feed"), op.link.token)) as feed:
        wait(lambda: feed.is_connected)
        feed.send(
            {"client": "graphics", "screen": {"ok": True, "detail": "HDMI-1"}, "sound": sound}
        )
        wait(lambda: op.view["parts"]["outputs"]["graphics"])
        yield


def send(engine, address, *, tcp=False):
    with Box(engine.osc_port, kind=socket.SOCK_STREAM if tcp else socket.SOCK_DGRAM) as box:
        box.send(counted(osc(address)) if tcp else osc(address))


def enter(op, *texts, then="Return"):
    for text in texts:
        op.type(text)
        op.press(then)


def tab_to(op, field):
    for _ in range(40):
        if op.focus is field:
            return
        op.press("Tab")
    raise AssertionError(f"Tab never reaches {field.accessibleName()}")


def pick(op, key, path):
    """Type a path into the file picker that `key` opens."""
    op.press(key)
    wait(lambda: QApplication.activeWindow() in op.window.findChildren(QFileDialog))
    enter(op, str(path))
    op.window.activateWindow()
    wait(op.window.isActiveWindow)


def on_air(op):
    wait(lambda: op.window.current_page == "Live" and not op.link.busy)
    return op.view


def reach(op, item):
    wait(lambda: op.day.check.preshow.item == item and not op.link.busy)


def try_out(op, engine, address):
    """Press a buzzer or slide out a card, and list its sender if the check offers that."""
    check = op.day.check.preshow
    item = check.item
    send(engine, address)
    wait(lambda: check.item != item or check.finding.passable or check.finding.cure)
    if check.item == item and check.finding.cure:
        op.press("Ctrl+L")
        try_out(op, engine, address)


def pass_the_check(op, engine, card="7C"):
    op.press("Ctrl+2", "Ctrl+G")
    for seat in (1, 2, 3):
        reach(op, f"buzzer{seat}")
        try_out(op, engine, f"buzz/{seat}")
    reach(op, "shoe")
    try_out(op, engine, f"card/{card}")
    op.press("Ctrl+G", "Ctrl+G", "Ctrl+G")
    reach(op, None)


def logged(engine, kind):
    with LogReader.read(engine.log) as log:
        return [row.entry() for row in log.rows() if row.kind == kind]
