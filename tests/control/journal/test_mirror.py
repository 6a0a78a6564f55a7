"""The mirror follows the log, whatever becomes of its disk, and never holds up the show."""

import contextlib
import shutil
import threading
from pathlib import Path

import pytest

from catch21_control.audit.verify import verify
from catch21_control.errors import Problem
from catch21_control.recovery import mirror as mirroring
from catch21_control.recovery import mirror_segments
from catch21_control.recovery.mirror import Mirror
from catch21_control.recovery.salvage import assemble, write_log
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.starter import new_bank, starter_set
from tests.disks import EPISODE, rows_in, write_games
from tests.studio import new_show, play, wait_until


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(mirroring, "RETRY_S", 0.02)


@pytest.fixture
def usb(tmp_path):
    return tmp_path / "usb"


@pytest.fixture
def log(tmp_path):
    return tmp_path / "show.db"


@contextlib.contextmanager
def mirrored(log, folder, bank=None, settings=None):
    with contextlib.closing(new_show(log)) as show:
        mirror = Mirror(show.journal, folder, bank, settings)
        show.listeners.append(lambda news: news.rows and mirror.committed(news.rows))
        yield show, mirror
        mirror.stop(patience_s=30)


def session(log, folder, lines):
    with mirrored(log, folder) as (show, _):
        play(show, ";".join(lines))


def histories(folder):
    return [strand.remains.rows for strand in mirror_segments.histories(folder)]


def test_it_starts_from_the_first_entry_and_only_ever_appends(log, usb):
    write_games(log, ["game season2 Ana Ben Cleo", "draw", "abandon a false start"], EPISODE[:9])
    with mirrored(log, usb) as (show, mirror):
        wait_until(lambda: mirror.lag() == (0, 0))
        (reel,) = usb.glob("*/*")
        before = reel.read_bytes()
        play(show, "ask; buzz 3; correct; draw")
        secrets = show.journal.secrets_of(rows_in(log))
    assert reel.read_bytes().startswith(before)
    assert histories(usb) == [rows_in(log)]
    assert mirror_segments.histories(usb)[0].remains.secrets == secrets
    assert len(secrets) == 2


def test_a_write_that_hangs_holds_up_nothing_and_is_caught_up(log, usb, monkeypatch):
    unstuck, append = threading.Event(), mirroring.append_durably
    monkeypatch.setattr(
        mirroring, "append_durably", lambda *args, **how: unstuck.wait() and append(*args, **how)
    )
    with mirrored(log, usb) as (show, mirror):
        play(show, ";".join(EPISODE))
        lag_s, behind = mirror.lag()
        assert behind == len(rows_in(log))
        wait_until(lambda: mirror.lag()[0] > lag_s)
        unstuck.set()
        wait_until(lambda: mirror.lag() == (0, 0))
    assert histories(usb) == [rows_in(log)]


@pytest.mark.parametrize("same_stick", [True, False])
def test_a_pulled_disk_is_noticed_and_any_disk_in_its_place_is_filled(log, usb, same_stick):
    with mirrored(log, usb) as (show, mirror):
        play(show, ";".join(EPISODE[:20]))
        wait_until(lambda: mirror.lag() == (0, 0))
        pocket = usb.rename(usb.with_name("pocket"))
        wait_until(lambda: mirror.trouble)
        play(show, ";".join(EPISODE[20:]))
        assert not usb.exists()  # or the mirror would be on the log's own disk
        pocket.rename(usb) if same_stick else usb.mkdir()
        wait_until(lambda: not mirror.trouble and mirror.lag() == (0, 0))
    assert histories(usb) == [rows_in(log)]


@pytest.mark.parametrize("cut", [2, 150, 10**6])
def test_a_torn_last_line_costs_that_line_alone_and_is_made_good(log, usb, cut):
    session(log, usb, EPISODE[:9])
    (reel,) = usb.glob("*/*")
    reel.write_bytes(reel.read_bytes()[:-cut])
    if reel.stat().st_size:
        assert histories(usb) == [rows_in(log)[:-1]]
    session(log, usb, EPISODE[9:])
    assert histories(usb) == [rows_in(log)]


def test_a_restart_adds_only_what_is_new(log, usb):
    for lines in (EPISODE[:9], EPISODE[9:14], EPISODE[14:]):
        session(log, usb, lines)
    assert [frame.row for frame in mirror_segments.entries_in(next(usb.iterdir()))] == rows_in(log)


def test_two_logs_in_one_folder_stay_apart(log, usb):
    other = log.with_name("other.db")
    session(log, usb, EPISODE[:9])
    session(other, usb, EPISODE[:14])
    assert histories(usb) == [rows_in(other), rows_in(log)]


def test_two_machines_that_carry_on_from_one_log_stay_apart(log, usb):
    session(log, usb, EPISODE[:9])
    spare = shutil.copy(log, log.with_name("spare.db"))
    session(spare, usb, EPISODE[9:])
    session(log, usb, ["note the old machine is back"])
    assert histories(usb) == [rows_in(log), rows_in(spare)]


def test_a_damaged_line_in_an_old_game_spares_the_next(log, usb):
    session(log, usb, [*EPISODE[:9], "abandon a false start", *EPISODE])
    (reel,) = usb.glob("*/*")
    reel.write_bytes(reel.read_bytes().replace(b"card AH", b"card AD", 1))
    (strand,) = mirror_segments.histories(usb)
    salvage = assemble(strand.remains)
    assert salvage.missing == [(3, 10)]
    assert salvage.rows == rows_in(log)[:2] + rows_in(log)[10:]


def test_bank_and_settings_are_backed_up_and_kept_fresh(log, usb, tmp_path):
    bank, settings = tmp_path / "bank.db", tmp_path / "studio.toml"
    new_bank(bank)
    settings.write_text("# one\n")
    with mirrored(log, usb, bank, settings) as (show, _):
        play(show, EPISODE[0])
        copy = wait_until(lambda: next(usb.glob("*/settings.toml"), None))
        settings.write_text("# another\n")
        wait_until(lambda: copy.read_text() == "# another\n")
    with Bank(copy.with_name("questions.db")) as backup:
        assert backup.value("SELECT count(*) FROM questions") == len(starter_set())


def test_a_mirror_written_by_the_first_release_is_still_read(log):
    (strand,) = mirror_segments.histories(Path(__file__).parents[2] / "fixtures" / "v1" / "mirror")
    write_log(assemble(strand.remains), log)
    assert verify(log).ok
    with contextlib.closing(new_show(log)) as show:
        play(show, "draw")
        assert [player["cards"] for player in show.view()["players"]] == [["JC"], ["AH"], ["6S"]]
    assert [row.kind for row in rows_in(log)].count("shuffle") == 1


def test_a_later_releases_mirror_is_refused_by_name(log, usb):
    session(log, usb, EPISODE[:2])
    (reel,) = usb.glob("*/*")
    reel.write_bytes(reel.read_bytes().replace(b"mirror 1", b"mirror 2", 1))
    with pytest.raises(Problem, match="later release"):
        mirror_segments.histories(usb)
