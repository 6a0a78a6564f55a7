"""Makes the picture of the Set-up page and three phones: `python -m docs.make_phones_picture`."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtTest import QTest

from catch21_control.links import device_network
from catch21_ui.widgets.application import start_app
from tests.browser import chromium
from tests.studio import Engine
from tests.ui.day.steps import graphics_output
from tests.ui.driver import open_console

PICTURE = Path(__file__).parent / "images" / "phones.jpg"
# A second loopback address stands in for the Wi-Fi, so that nothing is opened to a network.
NETWORKS = [{"name": "wlan0", "address": "127.0.0.21", "kind": "Wi-Fi"}]
PHONE = {"width": 330, "height": 680}
MARGIN, BEZEL = 28, 12


def shots(engine):
    """The console, and each phone once Ben has buzzed."""
    engine.play("devices auto;game season2 Ana Ben Cleo;card KS;card 7H;card AD")
    links = engine.request("/links")[1]
    with chromium() as browser, open_console(engine) as op, graphics_output(op):
        phones = [browser.new_context(viewport=PHONE).new_page() for _ in range(3)]
        for seat, phone in enumerate(phones, 1):
            phone.goto(links[f"seat{seat}"])
        op.press("F10")
        cards = [op.window.page("Set-up").links.cards[f"seat{seat}"] for seat in (1, 2, 3)]
        op.wait(lambda: all(card.lamp.state == "ok" and card.code.text for card in cards))
        engine.play("ask;buzz 1;wrong;buzz 2")
        op.catch_up(engine)
        lamps = [op.window.footer.lamps[name] for name in ("Buzzers", "Graphics", "Sound")]
        QTest.qWait(3000)  # the output was not answering while the browser was waited for
        op.wait(lambda: all(lamp.shown.state == "ok" for lamp in lamps))
        return op.window.grab().toImage(), [QImage.fromData(each.screenshot()) for each in phones]


def compose(console, phones):
    step = PHONE["width"] + 2 * BEZEL + MARGIN
    size = (console.width() + 2 * MARGIN + 3 * step, console.height() + 2 * MARGIN)
    picture = QImage(*size, QImage.Format.Format_RGB32)
    picture.fill(QColor("#232b3a"))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawImage(MARGIN, MARGIN, console)
        for index, phone in enumerate(phones):
            left = console.width() + 2 * MARGIN + BEZEL + index * step
            glass = QRectF(left, (size[1] - phone.height()) / 2, phone.width(), phone.height())
            body = QPainterPath()
            body.addRoundedRect(glass.adjusted(-BEZEL, -BEZEL, BEZEL, BEZEL), 30, 30)
            painter.fillPath(body, QColor("black"))
            painter.drawImage(glass, phone)
    return picture


def main(folder):
    os.environ["CATCH21_HOME"] = str(folder)
    start_app(offscreen=True)
    with (
        patch.object(device_network, "list_networks", lambda: NETWORKS),
        Engine(folder / "show.db", on_thread=True) as engine,
    ):
        compose(*shots(engine)).save(str(PICTURE), quality=88)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
