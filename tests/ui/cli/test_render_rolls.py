"""Rolls come back in `render`, from a script and from a log."""

from contextlib import closing

import pytest

from catch21_ui.cli import main
from catch21_ui.cli.footage import log_footage
from tests.studio import new_show, play

GAME = "game season1 A B C;roll meet;card KS;abandon rain"


@pytest.mark.parametrize("as_corrected", [False, True])
def test_each_game_has_its_own_titles_and_credits_though_they_lie_outside_it(
    tmp_path, as_corrected
):
    with closing(new_show(tmp_path / "log.db")) as show:
        play(show, f"roll open;{GAME};certify Jo Judge;roll credits;roll open;{GAME};roll break")
    for game, last in ((1, "credits"), (2, "break")):
        moments = log_footage(
            tmp_path / "log.db", game, None, None, as_corrected=as_corrected
        ).moments
        shown = [each.update["roll"]["kind"] for each in moments if "roll" in each.update]
        assert shown == ["open", "meet", last]


def test_a_script_s_stills_show_each_roll_at_rest_and_a_missing_picture_is_named(
    qapp, tmp_path, capsys
):
    script = f"game season1 A B C 'photo1={tmp_path}/gone.jpg'\nroll open\nroll meet\nroll off"
    (tmp_path / "s.txt").write_text(script)
    words = ["render", tmp_path / "s.txt", "--out", tmp_path / "out", "--size", "320x180"]
    assert main(list(map(str, words))) == 0
    assert "gone.jpg is not there" in capsys.readouterr().err
    game, titles, meet, off = (file.read_bytes() for file in sorted((tmp_path / "out").iterdir()))
    assert len({game, titles, meet}) == 3
    assert off == game
