"""A roll is logged, fires cues and comes back the same, and never changes the game."""

import asyncio
import urllib.error
import urllib.request
from urllib.parse import urlencode

import msgspec
import pytest

from catch21_control import onair
from catch21_control.credits_file import credits_fault, read_credits
from catch21_control.engine.origin import Origin
from catch21_control.engine.show import Show
from catch21_control.feed.playback import aired, corrected
from catch21_control.hardware.cues_out import CuesOut
from catch21_control.journal.store import Journal
from catch21_control.onair import OPEN_HIT_MS
from catch21_control.settings.hardware import CueSettings
from tests.studio import new_show, play

DEAL = "game season1 Ana Ben Cy town2=Leeds about2=Beekeeper sponsor=Acme;card KS;card 9H;card 8D"
WON = f"{DEAL};ask;buzz 1;correct;card AC;keep"


def after(commands, show=None):
    show, told = show or new_show(), []
    show.listen(lambda news: news.update and told.append(news.update))
    for line in commands.split(";"):
        play(show, line)
    return show, told


def on(update):
    return update["roll"]["kind"] if "roll" in update else None


@pytest.mark.parametrize("what", ["open", "meet", "break", "back", "prize", "credits", "off"])
def test_each_is_logged_with_its_cue_and_leaves_the_game_alone(what):
    show, _ = after(f"{DEAL};ask;buzz 1")
    view, revision = show.view(), show.revision
    _, (update,) = after(f"roll {what}", show)
    assert (update["view"], show.revision) == (view, revision)
    assert on(update) == (None if what in ("back", "off") else what)
    logo = [("logo", OPEN_HIT_MS)] if what == "open" else []
    assert [(c["kind"], c["impact_ms"]) for c in update["cues"]] == [(f"roll_{what}", 0), *logo]
    assert show.recent[-1]["text"] == f"Roll: {what}"
    play(show, "undo")
    assert show.view()["floor"] is None
    assert on(show.update()) == on(update)


@pytest.mark.parametrize(
    ("before", "command", "why"),
    [
        ("note x", "roll meet", "needs a game"),
        ("note x", "roll prize", "needs a game"),
        (DEAL, "roll meet 4", "no seat 4"),
        (DEAL, "roll meet 0", "no seat 0"),
        (DEAL, "roll open 1", "takes a seat"),
        (DEAL, "roll over", "Say open"),
        ("solitaire Ana", "roll prize", "no prize"),
    ],
)
def test_a_roll_that_cannot_play_says_why(before, command, why):
    assert why in after(before)[0].submit(command).error


def test_play_takes_an_introduction_off_but_only_the_director_ends_a_break():
    assert on(after(f"{DEAL};roll meet;ask")[0].update()) is None
    assert on(after(f"{WON};roll break;next;card 2C")[0].update()) == "break"
    assert on(after(f"roll break;{DEAL}")[0].update()) is None


def test_it_carries_the_details_and_what_is_coming():
    roll = after(f"{DEAL};roll meet 2")[0].update()["roll"]
    assert roll["guests"] == [{"seat": 2, "town": "Leeds", "about": "Beekeeper", "photo": None}]
    assert roll["sponsor"] == "Acme"
    coming = [after(f"{so_far};roll break")[0].update()["roll"]["coming"] for so_far in (DEAL, WON)]
    assert coming == ["Round 1", "Round 2"]


def test_an_output_that_joins_late_is_told_how_far_in_it_is_and_nobody_is_told_twice():
    show, told = after("roll open;wait 7;note hello")
    assert (show.update()["roll"]["elapsed_s"], len(told)) == (7, 1)


@pytest.mark.parametrize(
    ("commands", "kind"),
    [
        ("roll break;ask", "break"),
        ("roll meet", "meet"),
        ("roll meet;ask", None),
        ("roll open;roll off", None),
    ],
)
def test_a_restart_brings_it_back_without_its_cue(tmp_path, commands, kind):
    after(f"{DEAL};{commands}", Show(Journal(tmp_path / "log.db")))[0].close()
    again = Show(Journal(tmp_path / "log.db"))
    assert (on(again.update()), again.update()["cues"]) == (kind, [])
    again.close()


def test_the_log_gives_the_same_rolls_as_aired_and_as_corrected():
    show, told = after(f"{DEAL};roll meet 1;ask;buzz 2;roll break;undo;roll back;buzz 1")
    entries = show.journal.entries(1)
    assert [moment.update for moment in aired(entries)] == told
    rolled = [
        (each.command, on(each.update), each.update["view"]["floor"]) for each in corrected(entries)
    ]
    assert rolled[4:] == [
        ("roll meet 1", "meet", None),
        ("ask", None, None),
        ("roll break", "break", None),
        ("roll back", None, None),
        ("buzz 1", None, 1),
    ]


def test_the_credits_are_the_file_as_it_was_logged_and_then_the_crew(tmp_path):
    file = tmp_path / "credits.txt"
    text = "Host:  Al\r\n\r\nMusic:\r\nBo\r\nSound\tDi\r\nSee https://x.test"
    file.write_bytes(text.encode("utf-16"))
    show, told = after(
        f"crew host Al;crew judge Ed;game season1 A B C 'credits={file}';roll credits"
    )
    assert [tuple(line.values()) for line in told[-1]["roll"]["credits"]] == [
        ("Host", "Al"),
        ("Music", "Bo"),
        ("Sound", "Di"),
        ("", "See https://x.test"),
        ("judge", "Ed"),
    ]
    file.unlink()
    assert list(aired(show.journal.entries(1)))[-1].update == told[-1]
    play(show, "roll credits")
    assert [line["name"] for line in show.update()["roll"]["credits"]] == ["Al", "Ed"]
    assert "is not there" in show.recent[-1]["text"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"PK\3\4\0\0", "not plain text"),
        (b"x\n" * 121, "120 lines"),
        (b"a\n" + b"x" * 121, "Line 2"),
    ],
)
def test_an_unusable_credits_file_is_reported(tmp_path, content, why):
    (tmp_path / "c.txt").write_bytes(content)
    assert why in credits_fault(str(tmp_path / "c.txt"))
    (tmp_path / "c.txt").write_bytes(b"Caf\xe9: Zo\xeb")
    assert read_credits(str(tmp_path / "c.txt")) == [{"role": "Café", "name": "Zoë"}]


@pytest.mark.parametrize("setting", ["photo1", "prize_picture", "credits"])
def test_a_panel_cannot_name_a_file(setting):
    outcome = new_show().submit(f"game season1 A B C {setting}=x", Origin("osc", role="panel"))
    assert "only from a script or the console" in outcome.error


def test_the_engine_serves_the_game_s_pictures_and_no_other_file(engine, tmp_path):
    png = b"\x89PNG\r\n\x1a\n and so on"
    for name, content in {"a.png": png, "other.png": png, "notes.png": b"private"}.items():
        (tmp_path / name).write_bytes(content)
    named = enumerate(("a.png", "notes.png", "gone.png"), 1)
    files = " ".join(f"'photo{seat}={tmp_path / name}'" for seat, name in named)
    engine.request("/command", f"game season1 A B C {files}", {"X-Catch21-Client": "console"})

    def fetch(name):
        url = f"http://127.0.0.1:{engine.port}/picture?{urlencode({'name': tmp_path / name})}"
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
                return reply.read()
        except urllib.error.HTTPError as error:
            error.close()
            return error.code

    assert [fetch(name) for name in ("a.png", "other.png", "notes.png", "gone.png")] == [
        png,
        404,
        404,
        404,
    ]


@pytest.mark.parametrize(
    ("then", "hits"), [("undo", 1), ("roll open", 1), ("roll off", 0), ("ask", 0)]
)
def test_the_lights_get_the_logo_s_cue_only_if_the_titles_reach_it(monkeypatch, then, hits):
    monkeypatch.setattr(onair, "OPEN_HIT_MS", 20)
    route = {"on": "logo", "device": "Desk", "type": "program_change", "number": 1}
    show, sent = after(DEAL)[0], []

    async def run():
        settings = msgspec.convert({"midi": [route]}, CueSettings)
        CuesOut(show, settings, lambda *message: sent.append(message) or True).start()
        play(show, f"roll open;{then}")
        await asyncio.sleep(0.03)

    asyncio.run(run())
    assert len(sent) == hits
