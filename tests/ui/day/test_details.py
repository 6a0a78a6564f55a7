"""What the office knows of an episode: kept, edited, checked, and passed to the game."""

import json
from pathlib import Path

from PySide6.QtGui import QImage

from catch21_control.home import home
from catch21_control.views.booth import booth_view
from catch21_ui.day import running_order
from catch21_ui.day.episode import Contestant, Episode
from catch21_ui.day.episode_files import file_faults
from catch21_ui.day.name_doubts import name_doubts
from tests.studio import commands, new_show, play
from tests.ui.day.steps import enter, on_air, open_day, pick, tab_to

SAVED = Path(__file__).parents[2] / "fixtures" / "details" / "running-order.json"


def saved_episode():
    return running_order.load(SAVED)[0].episode


def test_a_saved_episode_reaches_its_game_whole():
    options = play(new_show(), saved_episode().command("show")).taping.game.options
    assert (options.legal1, options.town1, options.about1) == ("Ana Ash", "Reno", "Keeps bees")
    assert (options.photo1, options.sponsor) == ("ana.jpg", "From the kettle shop")
    assert (options.currency, options.prize_value, options.prize_value_cents) == ("EUR", 599, 59999)
    assert (options.consolation_cents, options.consolation_cash_cents) == (999, 5000)


def test_a_legal_name_is_in_no_view_whatever_is_done_with_it():
    show = new_show()
    start = "game season1 Ana Ben Cy legal1=Zygmunt legal2=Zygmunt"
    awkward = [f"{start} arm=maybe", f"game s legal1={'Zygmunt' * 20}", "legal-name 1 Zygmunt"]
    corrections = ["legal-name 3 Zygmunt", "undo", "redo", "legal-name 9 Zygmunt", "pickup 4"]
    for line in [*awkward, start, *corrections, *commands("season1-freezes-and-jackpot")[1:]]:
        show.submit(line)
        assert "Zygmunt" not in json.dumps([booth_view(show), show.update()]), line
    assert (show.taping.game.finished, show.taping.game.player(3).legal) == (True, "Zygmunt")


def test_missing_huge_and_damaged_files_are_each_named_until_they_are_mended(qapp, tmp_path):
    gone, huge, cut = (tmp_path / name for name in ("gone.png", "huge.png", "cut.png"))
    picture = QImage(64, 64, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(huge))
    cut.write_bytes(huge.read_bytes()[:40])
    with huge.open("ab") as file:
        file.truncate(26 * 2**20)
    episode = Episode(photos=(str(gone), str(huge), str(cut)), credits=str(tmp_path / "c.txt"))
    faults = file_faults(episode)
    for fault, words in zip(faults, ("not there", "25 MB", "cut.png", "credits"), strict=True):
        assert words in fault
    picture.save(str(gone))
    assert file_faults(episode) == faults[1:]


def test_a_stand_by_takes_a_seat_with_all_their_details_and_nothing_is_lost(engine):
    running_order.RunningOrder(episodes=[saved_episode()]).save(running_order.default_path())
    with open_day(engine) as op:
        op.press("Ctrl+1", "End")
        op.type("bel")
        op.press("Ctrl+5")
        tab_to(op, op.day.details.people[-1]["town"])
        op.type("Ely")
        op.wait(lambda: "ana.jpg is not there" in op.day.notice.text())
        op.press("Shift+Tab", "Shift+Tab", "Shift+Tab", "Space")
        op.press("Down", "Return")
        assert op.day.order_panel.order.episode.contestant(1).name == "Dee"
        op.press("Ctrl+Return", "Return")
        assert on_air(op)["players"][0]["name"] == "Dee"
    episode = running_order.load(running_order.default_path())[0].episode
    assert episode.contestant(1) == Contestant("Dee", legal="Dee Dale", town="Ely")
    assert episode.standbys == (
        Contestant("Anabel", "", "Ana Ash", "Reno", "Keeps bees", "ana.jpg"),
    )
    assert (episode.notes, episode.tape_time) == ("Cy needs a stool", "10:30")


def test_every_fault_of_an_import_is_listed_and_a_missing_picture_is_confirmed(engine, tmp_path):
    sheet = tmp_path / "day.csv"
    sheet.write_text("Edition,Players,Photo 1\ns8,A; B; C,\ns9,D; E; F,")
    with open_day(engine) as op:
        pick(op, "Ctrl+O", sheet)
        assert op.day.order_panel.findings.toPlainText().count("There is no edition") == 2
        sheet.write_text("Mode,Players,Photo 1\ncasual,A; B; C,a.jpg")
        pick(op, "Ctrl+O", sheet)
        op.press("Ctrl+Return")
        assert op.day.confirm.isVisible() and op.view["game"] is None
        enter(op, "")
        assert on_air(op)["game"] == 1


def test_a_legal_name_that_looks_like_someone_elses_must_be_confirmed():
    episode = Episode(names=("Jenny", "Dee A.", "Cy"), legal=("Jennifer Ash", "Ana A. Ash", ""))
    assert name_doubts(episode) == ["Seat 2 is Dee A. on air, but Ana A. Ash on the paperwork."]


def test_the_overlay_shows_its_progress_and_can_be_stopped(engine, monkeypatch):
    monkeypatch.setattr("psutil.Process.nice", lambda *_: None)  # a busy machine would starve it
    engine.play(["game season1 A B C episode=7", "card 2C", "abandon no time"])
    with open_day(engine) as op:
        op.press("Ctrl+3")
        row = op.day.result.paperwork
        tab_to(op, row.overlay)
        op.press("Space", "Ctrl+B")
        op.wait(lambda: row.progress.isVisible() and row.progress.maximum() == 100)
        op.press("Ctrl+B")
        assert op.day.result.written.text().startswith("Stopped.") and not row.progress.isVisible()
    written = {path.suffix for path in (home() / "reports").glob("episode-7-*/*")}
    assert written == {".pdf", ".edl", ".txt", ".xml"}
