"""A whole taping day through the console's window, by keyboard alone."""

from pathlib import Path

from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.story import read_story
from catch21_control.home import home
from catch21_control.journal.store import LogReader
from catch21_control.journal.takes import takes
from catch21_control.settings import load_settings
from tests.edit_suite import read_markers
from tests.question_bank.builders import fill, locked_stack, sums
from tests.studio import Engine, commands, run_catch21
from tests.ui.day.steps import enter, graphics_output, on_air, open_day, pass_the_check, pick

RUNNING_ORDER = """Monday, stage 4

Episode,Edition,Contestant 1,Contestant 2,Contestant 3,Say 1,Question stack,Prize,Value,Charity,\
Legal name 1,Home town 1,Stand-by,Air date,Consolation cash
101,Season 1,Ana,Ben,Cy,AH-na,ep101,,,,Ana Ash,Reno,Pat,4 March,$100.25
102,Celebrity,Zoë D'Arcy,Eli,李明,ZOH-ee,ep102,,,The food bank
103,Revival (2019),Gus,Hall,Ida,,blank,,,
104,Season 3,Jo,Kit,Lu,,ep104,A week at the seaside,"€1,199.99",
105,"$50,000 Week",Max,Nell,Oz,,ep105,,,
"""

# Each episode's script, and what happens in place of some of its commands.
EPISODES = [
    (
        "season1-freezes-and-jackpot",
        {
            "card 9H": "card 9D; card 8D; fix 9D 9H the dealer misread it; resume",
            "card 8D": "note picked up from the deal",
            "card 8C": "card 8C; pass 2; undo; resume",
        },
    ),
    (
        "celebrity-chips-and-bust",
        {
            "correct": "wrong; undo; resume; correct",
            "next": "next; undo; redo; resume",
        },
    ),
    (
        "revival-playoff-and-stop",
        {
            "ask": "rename 2 Hal; say 2 hahl; resume; ask; buzz 3;"
            " void the host misread it; resume; ask",
            "buzz 1": "floor 1 the buzzer failed; resume",
        },
    ),
    (
        "season3-tiebreak-and-what-if",
        {
            "ask": "pass-over it is out of date; ask; buzz 2; answer-given 2 twelve; correct; undo;"
            " resume; wrong; void its answer has aired; resume; ask",
            "card QS": "card 2C; burn it fell on the floor; resume; card QS",
            "next": "adjust 1 points 100 the judges allow an earlier answer; resume; next",
        },
    ),
    (
        "week50k-three-way-tie",
        {
            "card 2S": "card 3S; card 4S; replay dealt out of turn; resume; card 2S",
            "next": "adjust-cash 3 12.50 the taxi fare; resume; next",
            "ask": "hold; note a lamp has blown; resume; ask",
        },
    ),
]
RESULTS = [
    ("101", "season1", "Ana", 26_000),
    ("102", "celebrity", "Zoë D'Arcy", 1_500),
    ("103", "revival", "Ida", 2_500),
    ("104", "season3", "Lu", 2_000),
    ("105", "week50k", "Max", 51_000),
]


def tape(op, script, mistakes):
    """Each mistake is made the first time that its command is due."""
    mistakes = dict(mistakes)
    for due in commands(script)[1:]:
        for command in mistakes.pop(due, due).split(";"):
            op.play([command])
            if op.view["card_held"]:
                op.play("reveal")
    assert not mistakes


def sign_off(op, number):
    result = op.day.result
    op.press("F3", "Ctrl+A")
    enter(op, "Sam Steady")
    assert f"Certify episode {number} as Sam Steady?" in op.day.confirm.question.text()
    op.press("Return")
    op.wait(lambda: result.shown["certified_by"] == "Sam Steady")
    op.press("Ctrl+P")
    op.wait(lambda: result.written.text().startswith("The report is in"))


def paperwork(op):
    """For the first episode, whose jackpot is shot again now that the day is over."""
    with LogReader.read(Path(op.view["log_path"])) as log:
        jackpot = next(beat for beat in read_story(log, 2).beats if "Jackpot" in beat.text).entry
    op.play([f"pickup {jackpot.id}", "pickup go", "pickup end"])
    op.press("F3", "Ctrl+3", *["PgUp"] * 4)
    for key, what in (("Ctrl+W", "forms is in"), ("Ctrl+M", "sheet is in"), ("Ctrl+B", "are in")):
        op.press(key)
        op.wait(lambda what=what: what in op.day.result.written.text())
    folder = home() / "reports"
    assert len(list(folder.glob("episode-101-game-2-show-*.pdf"))) == 2
    files = sorted(folder.glob("*-for-the-edit/*-markers-*"))
    first, *others = (read_markers(each.read_bytes(), each.stem.split("-")[-1]) for each in files)
    assert others == [first] * 3
    assert any(f"Pick-up, replaces {jackpot.timecode}" in text for _, text in first)


def test_five_episodes_with_mistakes_by_keyboard_alone_and_the_log_verifies(tmp_path):
    bank, log, sheet = tmp_path / "bank.db", tmp_path / "show.db", tmp_path / "monday.csv"
    sheet.write_text(RUNNING_ORDER, encoding="utf-8")
    settings = tmp_path / "settings.toml"
    settings.touch()
    fill(bank, sums(120, status="approved"))
    for stack in ("ep101", "ep102", "ep104", "ep105"):
        locked_stack(bank, stack, questions=25, spares=5)

    with (
        Engine(log, "--bank", bank, "--settings", settings, on_thread=True) as engine,
        open_day(engine, bank) as op,
        graphics_output(op),
    ):
        pick(op, "Ctrl+O", sheet)
        op.press("Ctrl+2")
        enter(op, "Olive", "Jude", "Dale")
        op.press("Ctrl+R")
        assert on_air(op)["mode"] == "rehearsal"
        op.play("card 5H; card 6D; card 7C; ask; buzz 1; correct; abandon that will do")
        op.press("F3", "Ctrl+Return")

        for (script, mistakes), (number, *_) in zip(EPISODES, RESULTS, strict=True):
            pass_the_check(op, engine)
            op.press("Ctrl+Return")
            assert (on_air(op)["episode"], op.view["mode"]) == (number, "show")
            assert "real cards" in engine.command("draw")["error"]
            tape(op, script, mistakes)
            if number == "102":  # the officer signs the morning's two episodes at lunch
                op.press("F3", "PgUp", "F2", "/")
                enter(op, "amend 2 adjust-cash 2 20 parking")
                op.wait(lambda: op.view["log"][-1]["kind"] == "amendment")
                sign_off(op, "101")
                assert op.day.result.shown["payouts"][-1]["cash_cents"] == 2000
                assert not op.view["certified_by"]
                op.press("PgDown")
            if number != "101":
                sign_off(op, number)
            op.press("F3", "Ctrl+Return")
        assert op.day.notice.text().startswith("Every episode has been played.")
        paperwork(op)
        assert not op.complaints

    verdict = run_catch21("audit", "verify", log)
    assert verdict.returncode == 0, verdict.stderr
    assert len(list((home() / "reports").glob("episode-10?-game-?-show.pdf"))) == 5
    with LogReader.read(log) as reader:
        _, *shows = takes(reader)
        irregular = {each.what for each in irregularities(read_story(reader, shows[3].game))}
        corrections = [row.command for row in reader.rows() if row.kind in ("correction", "undo")]
    assert [result_of(take) for take in shows] == RESULTS
    assert (shows[0].started.options.legal1, shows[0].started.options.town1) == ("Ana Ash", "Reno")
    owed = run_catch21("audit", "payouts", log).stdout
    assert "Cash: $83,233\n" in owed and "€1,199.99" in owed and "Ana Ash" in owed
    assert shows[2].standing.names == ("Gus", "Hal", "Ida")
    assert " ".join(command.split()[0] for command in corrections) == (
        "fix undo undo undo rename say void floor undo void burn adjust replay adjust-cash"
    )
    assert {"Passed over", "Already aired", "Floor by key"} <= irregular
    assert [sender.role for sender in load_settings(settings).osc.senders] == ["buzzers", "shoe"]


def result_of(take):
    standing, seat = take.standing, take.standing.champion - 1
    started = take.started
    return started.options.episode, started.ruleset.name, standing.names[seat], standing.cash[seat]
