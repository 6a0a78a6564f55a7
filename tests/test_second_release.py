"""Every release must open the log and the settings that version 1.1 wrote. Never remake them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from catch21_control.audit.verify import verify
from catch21_control.journal.store import LogReader
from catch21_control.reports import write_report
from catch21_control.settings import load_settings, save_settings
from tests.studio import new_show, play

STORED = Path(__file__).parent / "fixtures" / "v1.1"


@pytest.fixture
def log(tmp_path):
    """A game in euros, amended and signed during the next, which is unfinished and in a break."""
    return shutil.copy(STORED / "show.db", tmp_path / "show.db")


def test_the_log_verifies_and_its_amended_payouts_stand(log, tmp_path):
    verdict = verify(log)
    assert (verdict.fault, verdict.entries, verdict.differences) == (None, 94, [])
    with LogReader.read(log) as reader:
        kinds = {row.kind for row in reader.rows()}
        owed = "SELECT seat, sum(cash_cents), currency FROM payouts GROUP BY seat"
        totals = reader.connection.execute(owed).fetchall()
    assert {"amendment", "answer", "passed", "returned", "roll", "tell"} <= kinds
    assert totals == [(1, 2_600_000, "EUR"), (2, 4049, "EUR"), (3, 1999, "EUR")]
    assert write_report(log, tmp_path / "report.html", 1).ok
    assert "parking" in (tmp_path / "report.html").read_text("utf-8")


def test_its_unfinished_game_resumes_in_its_break(log):
    with closing(new_show(log)) as show:
        assert show.update()["roll"]["kind"] == "break"
        play(show, "roll back; arm; buzz 2")
        assert (show.view()["locked_out"], show.view()["floor"]) == ([1], 2)
    assert verify(log).ok


def test_the_settings_load_and_can_be_saved_again(tmp_path):
    path = shutil.copy(STORED / "settings.toml", tmp_path / "settings.toml")
    settings = load_settings(path)
    assert settings.keyboard.bindings[0].key == "F13"
    assert settings.controllers.bindings[0].command == "buzz 3"
    saved = save_settings(path, "sound", {"music_mute": True})
    assert (saved.sound.music_mute, saved.keyboard) == (True, settings.keyboard)
