"""The console when the studio around it fails, and when it is closed."""

import os
import subprocess

import psutil
import pytest

from catch21_ui.connection.address import EngineAddress
from catch21_ui.connection.engine_link import NO_ANSWER, EngineLink
from catch21_ui.console.header import Header
from catch21_ui.console.health import lamps
from catch21_ui.console.presses_and_log import press_rows
from tests.disks import EngineOnASmallDisk
from tests.question_bank.builders import fill, sums
from tests.studio import CATCH21, Engine, run_catch21, wait_until
from tests.ui.driver import open_console, wait, words_on


@pytest.mark.process
def test_a_lost_engine_is_unmissable_and_keys_do_not_go_off_later(engine, op):
    engine.kill()
    op.wait(lambda: not op.link.is_connected)
    op.press("Space")
    assert "THE ENGINE IS GONE" in words_on(op.window.header.top)
    assert not op.live.keys.keycap("ask").isEnabled()
    assert {lamp.shown.state for lamp in op.window.footer.lamps.values()} == {"off"}
    replies = []
    op.link.send("ask", replies.append)
    op.link.send("skip", replies.append)
    op.wait(lambda: len(replies) == 2)
    assert {reply.error for reply in replies} == {NO_ANSWER}
    engine.start()
    op.wait(lambda: "Ask the next question" in words_on(op.window.header.top))
    op.catch_up(engine)
    op.play("ask")
    assert op.view["question"]["number"] == 1


def test_a_wrong_token_is_named(engine, qtbot):
    link = EngineLink(EngineAddress(f"127.0.0.1:{engine.port}"), "not the token")
    header = Header(link)
    qtbot.addWidget(header)
    wait(lambda: "check the token" in header.top.shown.waiting)
    link.close()


@pytest.mark.process
def test_a_console_that_is_still_connecting_is_not_yet_red(engine, qtbot, monkeypatch):
    monkeypatch.setattr("catch21_ui.console.header._CONNECTING_MS", 1)
    engine.kill()
    link = EngineLink(EngineAddress(f"127.0.0.1:{engine.port}"), engine.token)
    header = Header(link)
    qtbot.addWidget(header)
    assert not header.top.shown.emergency
    wait(lambda: "NO ENGINE YET" in header.top.shown.waiting)
    link.close()


def test_a_full_disk_takes_over_the_top_line_of_any_page(qapp, tmp_path):
    with EngineOnASmallDisk(tmp_path / "show.db") as engine, open_console(engine) as op:
        op.play("game season2 Dan David Megan;draw")
        engine.fill()
        op.press("G", "F1")
        op.wait(lambda: "THE SHOW IS HELD" in words_on(op.window.header.top))
        assert "Storage page (F7)" in words_on(op.window.header.top)
        assert op.window.footer.lamps["Disk"].shown.state == "fault"
        engine.make_room()
        op.wait(lambda: not op.window.header.top.shown.emergency)
        op.play("draw")


def test_an_alarm_stays_until_it_is_dismissed(op):
    op.play("ask;buzz 1;correct")
    op.do("card 9S")
    op.play("card 9C;keep")
    assert "9♠ has already been seen" in words_on(op.window.header.alarm)
    op.press("F9")
    op.wait(lambda: not op.window.header.alarm.isVisible())


def test_the_questions_run_low_and_then_out(qapp, tmp_path):
    bank = fill(tmp_path / "bank.db", sums(2))
    with (
        Engine(tmp_path / "show.db", "--bank", bank, on_thread=True) as engine,
        open_console(engine, bank) as op,
    ):
        op.play("game season2 Dan David Megan;draw;draw;draw;ask")
        assert "ONLY 1 QUESTION LEFT" in words_on(op.live.question)
        op.play("skip;ask;skip;ask")
        assert "NO QUESTIONS LEFT | The host reads" in words_on(op.live.question)


def test_lamps_never_call_the_unknown_healthy(engine):
    view = engine.booth()
    assert (lamps(view)["Buzzers"].state, lamps(view)["Buzzers"].word) == ("off", "Unmonitored")
    assert lamps({**view, "mode": "show"})["Graphics"].state == "fault"
    output = {"screen": {"ok": True, "detail": "HDMI-1"}, "sound": {"ok": False, "detail": "none"}}
    view["parts"]["outputs"]["graphics"] = [output]
    assert (lamps(view)["Graphics"].state, lamps(view)["Sound"].state) == ("ok", "fault")


def test_a_flagged_press_outlasts_hammering():
    def press(seat, after_us, outcome, flag=None):
        timing = {"after_us": after_us, "resolution_us": 1}
        return {"seat": seat, "outcome": outcome, "flag": flag, **timing}

    presses = [press(1, 0, "won"), press(2, 412, "late", "tie"), *[press(3, 900, "late")] * 30]
    presses += [press(3, 4_000_000, "won"), press(2, 4_002_000, "late")]
    presses += [press(1, 5_500_000, "locked out")]
    players = [{"seat": seat, "name": name} for seat, name in enumerate("ABC", start=1)]
    rows = press_rows({"press_details": presses, "players": players})
    assert [(row.name, row.margin, row.verdict) for row in rows] == [
        ("B", "+0.412 ms", "TIE: DRAWN"),
        ("C", "", "FLOOR"),
        ("B", "+2.000 ms", "LATE"),
        ("A", "+1.50 s", "LOCKED OUT"),
    ]


def test_closing_in_mid_game_is_confirmed_in_place(op):
    op.window.close()
    assert op.window.quit_confirmation.isVisible()
    op.press("Esc", "Space")
    assert op.view["armed"]
    op.press("Ctrl+Q", "Return")
    assert not op.window.isVisible()


def test_a_console_that_is_told_to_stop_does_not_claim_that_the_operator_quit(engine, tmp_path):
    bank = tmp_path / "bank.db"
    command = [*CATCH21, "console", "--engine", engine.url, "--bank", str(bank)]
    with subprocess.Popen(command, env={**os.environ, "CATCH21_TOKEN": engine.token}) as console:
        try:
            wait_until(lambda: len(psutil.Process(console.pid).net_connections("tcp")) >= 2)
        finally:
            console.terminate()
    assert console.returncode != 0


def test_bad_keys_in_the_settings_are_one_sentence(engine, tmp_path):
    settings = tmp_path / "studio.toml"
    settings.write_text('[console.keys]\nkeep = "K"\n')
    ran = run_catch21("console", "--settings", settings, "--engine", engine.url)
    assert ran.returncode == 1
    assert ran.stderr.strip() == "“keep” cannot have the key K: it is kept for typing cards."
