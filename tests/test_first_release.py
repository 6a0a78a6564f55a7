"""Every release must open the log and the settings that the first one wrote. Never remake them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from catch21_control.audit.listing import list_games
from catch21_control.audit.script import as_script
from catch21_control.audit.story import read_story
from catch21_control.audit.verify import verify
from catch21_control.engine.editions import editions
from catch21_control.journal.store import LogReader
from catch21_control.reports import write_report
from catch21_control.settings import load_settings, save_settings
from tests.episode import ZOE
from tests.studio import new_show, play

FIRST_RELEASE = Path(__file__).parent / "fixtures" / "v1"
SEALS = (
    "248B-10CE-0D99-502C-5B00",
    "AE3A-038B-1391-5361-FF27",
    "767B-9A49-6396-C43D-FCE5",
    "B070-D0C8-0043-097D-DB43",
    "8C15-F1F0-B9B5-57F8-21C2",
    "F3AE-650E-9621-F1AD-6A0B",
)
CORRECTED_SEAL = "E972-A57B-3707-D600-7177"


@pytest.fixture
def corrected_log(tmp_path):
    """Two games, the second unfinished, each with a `rename`, `rewind`, `replay` and `fix`."""
    return shutil.copy(FIRST_RELEASE / "corrections.db", tmp_path / "corrections.db")


@pytest.fixture
def log(tmp_path):
    return shutil.copy(FIRST_RELEASE / "show.db", tmp_path / "show.db")


def test_the_log_verifies_against_its_seals(log):
    verdict = verify(log, SEALS)
    assert (verdict.fault, verdict.games, verdict.decks) == (None, 7, 2)
    assert not verdict.differences


def test_its_results_stand(log):
    with LogReader.read(log) as reader:
        assert [game.result for game in list_games(reader)] == [
            f"{ZOE} wins $6,500",
            *("Cy wins $2,500", "Cy wins $2,000", "Ana scores 991", "Ana scores 50"),
            *("Abandoned", "Unfinished (round1)"),
        ]
        script = as_script(read_story(reader, 1), editions())
        assert reader.connection.execute("SELECT sum(cash) FROM payouts").fetchone() == (11_000,)
    assert play(new_show(), script).view()["players"][0]["cash"] == 6500


def test_its_unfinished_game_resumes_with_its_held_card_and_its_shoe(log):
    with closing(new_show(log)) as show:
        assert show.view()["hold"]
        play(show, "resume; reveal; pass 1; ask; buzz 3; correct; draw; keep")
        hands = [player["cards"] for player in show.view()["players"]]
    assert hands == [["5C", "6S"], ["JS", "JC"], ["7C", "AC"]]
    assert verify(log, SEALS).ok


@pytest.mark.parametrize("game", range(1, 8))
def test_each_game_is_reported(log, tmp_path, game):
    assert write_report(log, tmp_path / "report.html", game).ok
    seal = SEALS[game - 1] if game <= len(SEALS) else "not sealed"
    assert seal in (tmp_path / "report.html").read_text("utf-8")


def test_its_corrections_are_ruled_the_same_today(corrected_log):
    verdict = verify(corrected_log, [CORRECTED_SEAL])
    assert (verdict.fault, verdict.entries, verdict.differences) == (None, 136, [])
    with LogReader.read(corrected_log) as reader:
        for game in (1, 2):
            words = {entry.command.partition(" ")[0] for entry in reader.entries(game)}
            assert {"rename", "rewind", "replay", "fix"} <= words
        assert [(game.names, game.result) for game in list_games(reader)] == [
            ("Ana, Ben, Zoë", "Ana wins $1,000"),
            ("Di, Eli, Fay", "Unfinished (round1)"),
        ]
        script = as_script(read_story(reader, 1), editions())
    assert play(new_show(), script).view()["players"][0]["cash"] == 1000


def test_its_corrected_game_resumes_and_is_reported(corrected_log, tmp_path):
    with closing(new_show(corrected_log)) as show:
        play(show, "ask; buzz 1; correct; card 9C; keep")
        hands = [(player["name"], player["cards"]) for player in show.view()["players"]]
    assert hands == [("Di", ["5S", "9C"]), ("Eli", ["6H", "3H"]), ("Fay", ["JD"])]
    verdict = write_report(corrected_log, tmp_path / "report.html", 1)
    assert (verdict.fault, verdict.differences) == (None, [])
    report = (tmp_path / "report.html").read_text("utf-8")
    assert CORRECTED_SEAL in report
    assert "the card was misread" in report


def test_the_settings_load_and_can_be_saved_again(tmp_path):
    path = shutil.copy(FIRST_RELEASE / "settings.toml", tmp_path / "settings.toml")
    settings = load_settings(path)
    assert (settings.engine.timecode_rate, settings.output.layout) == ("25", "overlay")
    assert (settings.osc.senders[1].role, settings.midi.bindings[0].command) == ("shoe", "correct")
    assert (settings.shoe.tags, settings.cues.osc[0].on) == ({"04A1B2C3": "10H"}, "bust")
    assert save_settings(path, "sound", {"mute": True}).storage == settings.storage
