"""The Set-up page, worked by its keys against a real engine."""

import asyncio
import socket
import threading
from contextlib import contextmanager

import pytest
import segno
from PySide6.QtGui import QGuiApplication, QImage

from catch21_control.links import device_network
from catch21_control.settings import load_settings
from catch21_ui.console.window import ConsoleWindow
from catch21_ui.processes.launched import LAUNCHED
from catch21_ui.setup import settings_file
from tests.control.links.clients import PhoneClient
from tests.studio import Engine
from tests.ui.day.steps import send
from tests.ui.driver import open_console, wait

WI_FI = {"name": "wlan0", "address": "127.0.0.21", "kind": "Wi-Fi"}
SETTINGS = """# Studio B
[midi]
enabled = false

[output]
layout = "full"  # for the projector

[[cues.osc]]  # the confetti
on = "jackpot"
host = "127.0.0.1"
port = 9
what_if = false
address = "/confetti"
"""


@pytest.fixture
def op(tmp_path, monkeypatch, qapp):
    monkeypatch.setattr(device_network, "list_networks", lambda: [dict(WI_FI)])
    path = tmp_path / "settings.toml"
    path.write_text(SETTINGS)
    with (
        Engine(tmp_path / "show.db", "--settings", path, on_thread=True) as engine,
        open_console(engine, settings_path=path) as operator,
    ):
        operator.press("F10")
        operator.engine, operator.path = engine, path
        operator.page = operator.window.page("Set-up")
        assert operator.window.current_page == "Set-up"
        yield operator


@contextmanager
def phone(url):
    """A phone on a thread of its own, so that the console goes on running."""
    done = threading.Event()

    async def stay():
        async with PhoneClient(url):
            await asyncio.to_thread(done.wait)

    thread = threading.Thread(target=lambda: asyncio.run(stay()))
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def choose(op, choice, value):
    choice.setCurrentIndex(choice.findData(value))
    choice.activated.emit(choice.currentIndex())
    op.wait(lambda: not op.page.file.pending)


def test_one_key_lets_phones_in_and_a_second_phone_and_a_revoked_link_are_handled(op):
    links, card = op.page.links, op.page.links.cards["seat1"]
    op.wait(lambda: card.url)
    assert not card.code.text
    assert "Ctrl+L" in links.advice.text() and not links.help.text()
    here = links.cards["programme"].url
    op.press("Ctrl+L")
    url = op.wait(lambda: card.code.text)
    assert url == op.engine.request("/links")[1]["seat1"]
    assert url.startswith("http://127.0.0.21:")
    assert "firewall" in links.help.text()
    assert not links.cards["judge"].isVisible()
    op.click(card.copy)
    assert QGuiApplication.clipboard().text() == url
    links.groups.setCurrentRow(2)
    op.click(links.cards["programme"].copy_here)
    assert QGuiApplication.clipboard().text() == here != links.cards["programme"].url
    links.groups.setCurrentRow(0)

    painted, modules = card.code.grab().toImage(), list(segno.make_qr(url, error="m").matrix_iter())
    step = min(painted.width(), painted.height()) // len(modules)
    left, top = ((side - step * len(modules)) // 2 for side in painted.size().toTuple())
    assert step >= 4
    for y, row in enumerate(modules):
        for x, dark in enumerate(row):
            assert painted.pixelColor(left + x * step, top + y * step).red() == (0 if dark else 255)

    op.engine.play("game season2 <b>Al</b> Bo Cy")
    op.wait(lambda: card.title.text() == "Seat 1: <b>Al</b>")
    with phone(url):
        op.wait(lambda: card.lamp.state == "ok")
        with phone(url):
            op.wait(links.second_phone.isVisible)
            op.press("Ctrl+Y")
            op.wait(links.second_phone.isHidden)
        op.click(card.revoke)
        op.press("Return")
        op.wait(lambda: card.code.text not in ("", url))
    assert op.complaints == []


def test_choices_are_saved_off_the_consoles_thread_with_the_comments(op, tmp_path, monkeypatch):
    threads, save = set(), settings_file.save_settings

    def watched(*args):
        threads.add(threading.current_thread())
        return save(*args)

    monkeypatch.setattr(settings_file, "save_settings", watched)
    op.press("Ctrl+2")
    tab = op.page.output
    op.wait(lambda: not op.page.file.pending)
    for choice, value in ((tab.layout_choice, "overlay"), (tab.theme, "salon"), (tab.music, "0.5")):
        choose(op, choice, value)
    choose(op, tab.screen_choice, "window")
    logo = QImage(64, 32, QImage.Format.Format_RGB32)
    logo.fill(0xFF00FF)
    logo.save(str(tmp_path / "ours.png"))
    op.page.file.save_logo(tmp_path / "ours.png")
    op.wait(lambda: tab.logo.currentText() == "ours.png")
    saved = load_settings(op.path)
    assert (saved.output.layout, saved.output.theme) == ("overlay", "salon")
    assert (saved.output.windowed, saved.sound.music_volume) == (True, 0.5)
    assert QImage(saved.output.logo_file(op.path)).size() == logo.size()
    assert 'layout = "overlay"  # for the projector' in op.path.read_text()
    assert threads and threading.main_thread() not in threads

    objections = []
    op.page.objected.connect(objections.append)
    choose(op, tab.chroma, "green")
    before = op.path.read_text()
    choose(op, tab.key_screen, "window")
    tab.choose_theme(str(tmp_path / "ours.png"))
    op.page.file.save_logo(op.path)
    op.wait(lambda: len(objections) == 3)
    assert op.path.read_text() == before
    assert (tab.key_screen.value, tab.theme.value) == ("", "salon")


def test_the_sound_panel_says_what_is_wrong_with_the_sound(op):
    well, fault = {"ok": True, "detail": "Playing"}, {"ok": False, "detail": "No such device"}
    outputs = [{"client": "graphics", "screen": well, "sound": s} for s in [well] * 4 + [fault]]
    op.page.output.show_view({**op.view, "parts": {"outputs": {"graphics": outputs}}})
    assert op.page.output.sound_health.text().startswith("No such device")


def test_a_sender_is_allowed_with_one_key_and_a_cue_works_at_once(op):
    op.press("Ctrl+3")
    senders, cues = op.page.senders, op.page.cues
    op.engine.play("game season2 Al Bo Cy")
    send(op.engine, "buzz/1")
    op.wait(senders.allow.isEnabled)
    op.press("Ctrl+Y")
    op.wait(senders.listed.topLevelItemCount)
    op.wait(lambda: [s.role for s in load_settings(op.path).osc.senders] == ["buzzers"])

    op.press("Ctrl+4", "Ctrl+N")
    assert "must be an IP address" in op.complaints.pop()
    with socket.socket(type=socket.SOCK_DGRAM) as desk:
        desk.bind(("127.0.0.1", 0))
        desk.settimeout(30)
        cues.trigger.setCurrentText("question")
        cues.host.setText("127.0.0.1")
        cues.port.setValue(desk.getsockname()[1])
        cues.address.setText("/lights/up")
        op.press("Ctrl+N")
        op.wait(lambda: cues.table.topLevelItemCount() == 2)
        op.engine.play("card 9S;card 6H;card 7D;ask")
        assert desk.recv(99).startswith(b"/lights/up")
    assert len(load_settings(op.path).cues.osc) == 2
    cues.table.choose(1)
    op.click(cues.remove)
    op.press("Return")
    op.wait(lambda: len(load_settings(op.path).cues.osc) == 1)
    assert "# the confetti" in op.path.read_text()
    assert op.complaints == []


def test_a_saved_keymap_that_has_f10_keeps_it(engine, tmp_path):
    path = tmp_path / "keys.toml"
    path.write_text('[console.keys]\ndraw = "F10"\n')
    engine.play("game season2 Al Bo Cy")
    with open_console(engine, settings_path=path) as op:
        op.press("F10")
        assert op.window.current_page == "Live"
        assert len(op.view["players"][0]["cards"]) == 1


def test_the_demos_console_shows_the_codes_until_its_game_starts(engine, monkeypatch):
    follow = ConsoleWindow._follow

    def with_codes(window, view):
        window.page_before_a_game = "Set-up"
        follow(window, view)

    monkeypatch.setattr(ConsoleWindow, "_follow", with_codes)
    with open_console(engine) as op:
        op.wait(lambda: op.window.current_page == "Set-up")
        engine.play("game season2 Al Bo Cy")
        op.wait(lambda: op.window.current_page == "Live")


def test_in_the_booth_a_theme_that_has_gone_can_be_replaced(engine, tmp_path, monkeypatch, qapp):
    monkeypatch.setenv(LAUNCHED, "1")
    path = tmp_path / "settings.toml"
    path.write_text('[output]\ntheme = "usb/ours.toml"\n')
    with open_console(engine, settings_path=path) as op:
        op.press("F10")
        op.press("Ctrl+2")
        tab = op.window.page("Set-up").output
        wait(lambda: tab.theme.value == "usb/ours.toml")
        tab.choose_theme("salon")
        wait(lambda: load_settings(path).output.theme == "salon")
