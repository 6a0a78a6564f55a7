"""`backup`, `takeover`, `audit salvage` and `audit compare`, as an operator runs them."""

import shutil
import threading

import pytest

from catch21_control.audit.verify import verify
from catch21_control.home import default_bank, default_log, default_settings
from catch21_control.recovery import mirror_segments
from catch21_control.settings import load_settings
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.starter import new_bank
from catch21_ui.cli import main
from tests.disks import EPISODE, PAGE, page_of, rows_in, scribble, write_games
from tests.studio import Engine, commands, wait_until

FINISHED = commands("season1-freezes-and-jackpot")


@pytest.fixture
def catch21(capsys):
    def run(*words):
        status = main([str(word) for word in words])
        said = capsys.readouterr()
        return status, said.out + said.err

    return run


def spent(bank):
    with Bank(bank) as opened:
        return {key for (key,) in opened.rows("SELECT key FROM uses")}


def test_a_killed_engines_game_is_finished_from_the_mirror(tmp_path, catch21):
    main_machine, usb = tmp_path / "main", tmp_path / "usb"
    main_machine.mkdir()
    bank, settings = main_machine / "bank.db", main_machine / "studio.toml"
    new_bank(bank)
    settings.write_text(f'[storage]\nmirror = "{usb}"\n[output]\ntheme = "ours.toml"\n')
    stop = len(FINISHED) - FINISHED[::-1].index("ask")
    with Engine(main_machine / "show.db", "--bank", bank, "--settings", settings) as engine:
        engine.play(FINISHED[:1])
        wait_until(lambda: list(usb.glob("*/settings.toml")))
        engine.play(FINISHED[1:stop])
        wait_until(lambda: not engine.booth()["parts"]["storage"]["mirror_behind"])
        state = engine.state()
    asked = {row.question for row in rows_in(engine.log) if row.question}
    shutil.rmtree(main_machine)
    rehearsal = write_games(default_log(), EPISODE[:3])

    status, said = catch21("takeover", usb, "--no-start")

    assert status == 0
    assert "The last second before the failure may be missing" in said
    assert rows_in(default_log().with_stem("show-before-takeover")) == rehearsal
    assert rows_in(default_log())[-1].kind == "takeover"
    assert spent(default_bank()) == asked
    assert load_settings(default_settings()).output.theme == "studio"
    with Engine(default_log(), "--bank", default_bank()) as spare:
        assert spare.state() == {**state, "armed": False}
        assert [alarm["key"] for alarm in spare.booth()["alarms"]] == ["takeover"]
        assert "Another engine" in catch21("takeover", usb, "--no-start")[1]
        spare.play(["arm", *FINISHED[stop:]])
        assert max(player["cash"] for player in spare.state()["players"]) == 26_000
        wait_until(lambda: not spare.booth()["parts"]["storage"]["mirror_behind"])
    assert verify(default_log()).ok
    assert catch21("audit", "compare", default_log(), usb)[0] == 0


def mirror_of(log, usb):
    rows = rows_in(log)
    folder = mirror_segments.folder_for(usb, rows[0].hash)
    folder.mkdir(parents=True, exist_ok=True)
    follows = ["0" * 64, *(row.hash for row in rows)]
    lines = [
        mirror_segments.MirroredEntry(*pair).line() for pair in zip(follows, rows, strict=False)
    ]
    mirror_segments.new_segment(folder, 1).write_bytes(b"".join([mirror_segments.HEADING, *lines]))
    return rows


def test_takeover_takes_the_newest_log_unless_told_which(tmp_path, catch21):
    usb = tmp_path / "usb"
    for name in ("monday", "tuesday"):
        write_games(tmp_path / name, [f"game season2 {name} Ben Cleo mode=show"])
    monday, tuesday = (mirror_of(tmp_path / name, usb) for name in ("monday", "tuesday"))
    assert f"--pick {monday[-1].hash[:8]}" in catch21("takeover", usb, "--no-start")[1]
    assert rows_in(default_log())[:-2] == tuesday
    assert rows_in(default_log())[-1].kind == "hold"
    assert "use catch21 booth" in catch21("takeover", usb, "--no-start")[1]
    assert catch21("takeover", usb, "--no-start", "--pick", monday[-1].hash[:8])[0] == 0
    assert rows_in(default_log())[:-2] == monday


def test_takeover_from_the_wrong_folder_changes_nothing(tmp_path, catch21):
    for folder, why in ((tmp_path, "holds no mirrored log"), (tmp_path / "no", "no mirror folder")):
        status, said = catch21("takeover", folder)
        assert (status, why in said) == (1, True)
    assert not default_log().exists()


@pytest.mark.process
def test_backups_made_during_play_are_whole(engine, tmp_path, catch21):
    new_bank(default_bank())
    engine.play(FINISHED[:1])
    playing = threading.Thread(target=engine.play, args=[FINISHED[1:]])
    playing.start()
    for _ in range(5):
        assert catch21("backup", tmp_path / "safe", "--db", engine.log)[0] == 0
    playing.join()
    assert engine.state()["stage"] == "over"
    assert len(list((tmp_path / "safe").iterdir())) == 5
    for folder in (tmp_path / "safe").iterdir():
        assert sorted(file.name for file in folder.iterdir()) == ["questions.db", "show.db"]
        assert verify(folder / "show.db").ok
        copied = rows_in(folder / "show.db")
        assert copied == rows_in(engine.log)[: len(copied)] != []


def test_backup_creates_no_log_and_copies_no_damaged_one(tmp_path, catch21):
    log = tmp_path / "show.db"
    assert catch21("backup", "--db", log) == (1, f"There is no log at {log}.\n")
    assert not log.exists()
    rows = write_games(log, EPISODE)
    scribble(log, page_of(log, rows[20]), PAGE)
    assert catch21("backup", tmp_path / "safe", "--db", log)[0] == 1
    assert not list((tmp_path / "safe").iterdir())


@pytest.mark.slow
def test_salvage_fills_a_lost_page_from_an_older_backup(tmp_path, catch21):
    log, backup, new = (tmp_path / name for name in ("show.db", "backup.db", "new.db"))
    write_games(log, FINISHED)
    shutil.copy(log, backup)
    rows = write_games(log, EPISODE)
    scribble(log, page_of(log, rows[30]), PAGE)
    scribble(log, 0, 100)
    assert "without" in catch21("audit", "salvage", log, "--out", tmp_path / "gappy.db")[1]
    assert "with no gap" in catch21("audit", "salvage", log, backup, "--out", new)[1]
    assert rows_in(new) == rows
    assert verify(new).ok
    assert "will not be overwritten" in catch21("audit", "salvage", log, "--out", log)[1]
    write_games(tmp_path / "other.db", EPISODE)
    said = catch21("audit", "salvage", log, tmp_path / "other.db", "--out", tmp_path / "mixed.db")
    assert "not a copy of the same log" in said[1]


def test_compare_says_where_two_copies_part_and_what_only_one_has(tmp_path, catch21):
    one, other = tmp_path / "one.db", tmp_path / "other.db"
    write_games(one, EPISODE[:9])
    shutil.copy(one, other)
    assert catch21("audit", "compare", one, other) == (0, "They are the same: 9 entries.\n")
    write_games(one, ["note on the main machine"])
    write_games(other, ["note on the spare", "ask"])
    status, said = catch21("audit", "compare", one, other)
    assert status == 1
    agreed, first, second = said.split("Only in ")
    assert "agree up to entry 9," in agreed
    assert "2 entries" in first and "on the main machine" in first
    assert "3 entries" in second and "on the spare" in second
