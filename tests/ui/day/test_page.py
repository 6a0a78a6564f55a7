"""Before and after an episode, in the real console on a real engine."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QListWidget, QWidget

from catch21_control.home import home
from catch21_seeds import SEEDS
from catch21_ui.day import running_order
from catch21_ui.day.episode import Episode
from catch21_ui.widgets.style import Button
from tests.question_bank.builders import fill, locked_stack, sums
from tests.studio import Engine, commands
from tests.ui.day.steps import (
    enter,
    graphics_output,
    logged,
    on_air,
    open_day,
    pass_the_check,
    pick,
    reach,
    send,
    tab_to,
)

NAMES = ("Ana", "Ben", "Cy")
LONG = "Maximiliana Wolfeschlegelstein-Bergerdor"


def book(*episodes):
    running_order.RunningOrder(episodes=list(episodes)).save(running_order.default_path())


def names(view):
    return tuple(player["name"] for player in view["players"])


def click(op, words):
    buttons = op.day.findChildren(Button)
    op.click(next(b for b in buttons if b.isVisible() and b.accessibleName().startswith(words)))


def checks(engine):
    return {e.data.details["item"]: e.data.details["result"] for e in logged(engine, "check")}


def test_a_newcomer_types_three_names_and_is_playing(engine):
    with open_day(engine) as op:
        op.press("Ctrl+Return")
        assert op.day.notice.text() == "Type names for seats 1, 2 and 3."
        enter(op, 'Zoë "ZZ" D\'Arcy & <b>', "=1+1", "李明")
        view = on_air(op)
        assert (names(view), view["mode"]) == (('Zoë "ZZ" D\'Arcy & <b>', "=1+1", "李明"), "casual")


def test_a_running_order_is_typed_in_and_outlives_the_console(engine, tmp_path):
    rules = tmp_path / "our rules.toml"
    rules.write_bytes((SEEDS / "rulesets" / "revival.toml").read_bytes())
    with open_day(engine) as op:
        form = op.day.form
        enter(op, *NAMES, "AH-na", then="Tab")
        for field, text in {
            form.number: "101",
            form.prize: "A car",
            form.prize_value: "$9,000",
        }.items():
            tab_to(op, field)
            op.type(text)
        tab_to(op, form.house["arm"])
        op.press("Down", "Ctrl+N")
        enter(op, "Dee", "Eli", "Fay", then="Tab")
        pick(op, "Ctrl+L", rules)
        op.press("Ctrl+Up")
        typed = list(op.day.order_panel.order.episodes)
        op.wait(lambda: running_order.load(running_order.default_path())[0].episodes == typed)
    first = Episode(
        "101",
        names=NAMES,
        spoken=("AH-na", "", ""),
        prize="A car",
        prize_value="$9,000",
        house={"arm": "manual"},
    )
    assert typed == [
        Episode("102", str(rules), names=("Dee", "Eli", "Fay"), house=first.house),
        first,
    ]
    with open_day(engine) as op:
        op.press("Ctrl+Return")
        assert (on_air(op)["episode"], op.view["edition"]["name"]) == ("102", "revival")


def test_an_import_asks_before_it_replaces_and_a_bad_one_changes_nothing(engine, tmp_path):
    book(Episode(names=NAMES))
    sheet = tmp_path / "day.csv"
    with open_day(engine) as op:
        sheet.write_text("Episode,Edition,Contestants\n7,season9,D; E; F")
        pick(op, "Ctrl+O", sheet)
        assert op.day.notice.text().startswith("Row 2 of day.csv: There is no edition “season9”")
        sheet.write_text("Episode,Edition,Contestants,Stack\n7,revival,D; E; F,Tuesday")
        op.day.order_panel.import_file(sheet)
        op.press("Esc")
        assert op.day.form.episode().names == NAMES
        op.day.order_panel.import_file(sheet)
        op.press("Return")
        assert op.day.form.episode() == Episode(
            "7", "revival", "show", tuple("DEF"), stack="Tuesday"
        )
        op.press("Ctrl+2", "Ctrl+1")
        op.wait(lambda: "no stack named Tuesday" in op.day.notice.text())


def test_the_check_walks_the_studio_and_logs_what_it_finds(engine, tmp_path):
    bank = tmp_path / "bank.db"
    fill(bank, sums(10))
    with open_day(engine, bank) as op, graphics_output(op, sound_ok=False):
        check = op.day.check
        op.press("Ctrl+2")
        enter(op, "Olive", "Jude", "Dale")
        op.press("Ctrl+G", "Ctrl+G")  # nobody can vouch for a buzzer that has not been heard
        send(engine, "buzz/2")
        op.wait(lambda: check.findings["buzzer1"].text() == "A press came in as seat 2 instead.")
        for seat in (1, 2, 3):
            reach(op, f"buzzer{seat}")
            send(engine, f"buzz/{seat}", tcp=seat == 3)
        reach(op, "shoe")
        assert "seat 2 is on OSC/UDP and seat 3 is on OSC/TCP" in check.warning.text()
        enter(op, "10H")
        op.wait(lambda: check.prompt.text() == "Is that card the 10♥?")
        op.press("Ctrl+G")
        op.wait(lambda: op.view["switches"]["bars"])
        op.press("Ctrl+G")
        op.wait(lambda: op.view["switches"]["test_sound"] and not op.view["switches"]["bars"])
        op.press("Ctrl+G", "Ctrl+F")
        reach(op, None)
        assert check.prompt.text() == "Failed: sound and questions."
        assert "Only 10 questions left" in check.findings["questions"].text()
        op.press("Ctrl+G")
        assert check.preshow.item == "sound"
        assert_nothing_is_clipped(op.day)
    failed = {"inputs", "sound", "questions"}
    assert len(checks(engine)) == 9
    assert {item for item, result in checks(engine).items() if result != "ok"} == failed
    assert logged(engine, "check")[0].crew == {
        "operator": "Olive",
        "judge": "Jude",
        "dealer": "Dale",
    }


def test_leaving_the_check_takes_the_bars_off_air(engine):
    with open_day(engine) as op:
        op.press("Ctrl+2", "Ctrl+G", *["Ctrl+S"] * 4)
        op.wait(lambda: op.view["switches"]["bars"])
        op.press("F2")
        op.wait(lambda: not op.view["switches"]["bars"])
        assert set(checks(engine).values()) == {"skipped"}


def test_a_rehearsal_has_stand_ins_and_leaves_the_same_names_and_a_clean_show(tmp_path):
    bank = tmp_path / "bank.db"
    fill(bank, sums(30, status="approved"))
    locked_stack(bank, "Monday", questions=25, spares=5)
    book(Episode("101", "season2", "show", NAMES, simulated=(2,), stack="Monday"))
    with (
        Engine(tmp_path / "show.db", "--bank", bank, on_thread=True) as engine,
        open_day(engine, bank) as op,
    ):
        op.press("Ctrl+R")
        assert on_air(op)["mode"] == "rehearsal"
        op.play("card 5H; card 6D; card 7C; ask")
        assert op.wait(lambda: op.view["floor"]) == 2
        op.press("F3", "Ctrl+Return")
        assert op.day.confirm.question.text() == (
            "The rehearsal under way will be abandoned."
            " The studio has not been checked for this episode."
        )
        op.press("Return")
        op.wait(lambda: op.view["mode"] == "show")
        assert (names(on_air(op)), op.view["questions_left"]) == (NAMES, 30)
        assert [player["cards"] for player in op.view["players"]] == [[], [], []]
        op.press("F3", "Ctrl+Return")
        assert op.day.notice.text().startswith("A show is under way")


def test_one_check_lasts_through_a_rehearsal_and_a_segment_but_not_an_episode(engine):
    book(Episode("101", "season2", "show", NAMES))
    with open_day(engine) as op, graphics_output(op):
        pass_the_check(op, engine)
        op.press("Ctrl+R")
        assert on_air(op)["mode"] == "rehearsal"
        engine.play("abandon that will do")
        op.catch_up(engine)
        op.press("F3", "Ctrl+3", "Ctrl+Return")
        assert op.day.check.doubts() == []
        engine.play("solitaire Dee; abandon that will do")
        op.catch_up(engine)
        op.press("F3", "Ctrl+1", "Ctrl+Return")
        question = op.day.confirm.question.text()
        assert question == "It has no stack, so every question will be blank."
        op.press("Return")
        op.wait(lambda: op.view["mode"] == "show")
        assert op.day.check.doubts() == ["The studio has not been checked for this episode."]


def test_a_show_s_stack_is_not_spent_by_a_slip_of_the_mode(tmp_path):
    bank = fill(tmp_path / "bank.db", sums(5, status="approved"))
    locked_stack(bank, "Monday")
    book(Episode(names=NAMES, stack="monday"))
    with (
        Engine(tmp_path / "show.db", "--bank", bank, on_thread=True) as engine,
        open_day(engine, bank) as op,
    ):
        op.press("Ctrl+Return")
        assert op.day.confirm.question.text() == "A casual game will spend the locked stack monday."
        op.press("Esc")
        tab_to(op, op.day.form.mode)
        op.press("Down", "Ctrl+Return")
        assert on_air(op)["mode"] == "rehearsal"
        assert "questions=" not in logged(engine, "start")[0].command
        assert op.day.order_panel.order.episode.stack == "monday"


def test_a_rehearsal_that_was_started_elsewhere_also_leaves_its_names(engine):
    engine.play("game revival Dee Eli Fay mode=rehearsal; abandon that will do")
    with open_day(engine) as op:
        click(op, "Same names, clean game")
        assert op.day.form.episode() == Episode("", "revival", "rehearsal", ("Dee", "Eli", "Fay"))


def test_the_result_is_certified_and_reported_by_mouse(engine):
    celebrity = Episode(
        "7",
        "celebrity",
        "show",
        NAMES,
        stack="blank",
        charity="the food bank",
        house={"reveal": "auto"},
    )
    book(celebrity, Episode("8", names=("Dee", "Eli", "Fay")))
    with open_day(engine) as op:
        click(op, "Start the show")
        click(op, "Start   [Enter]")
        on_air(op)
        engine.play(commands("celebrity-chips-and-bust")[1:])
        op.catch_up(engine)
        op.press("F3")
        result = op.day.result
        assert result.headline.text() == "Ana wins $1,500 for the food bank"
        assert [[label.text() for label in line] for line in result.lines[:3]] == [
            ["1   Ana", "First 21", "$500"],
            ["", "Champion", "$1,000"],
            ["2   Ben", "No winnings", ""],
        ]
        op.type("Sam Steady")
        click(op, "Certify")
        op.click(op.day.confirm.yes)
        op.wait(lambda: result.signed.text() == "Certified by Sam Steady")
        assert engine.booth()["seal"] in result.seal.text()
        click(op, "Write the report")
        op.wait(lambda: result.written.text().startswith("The report is in"))
        assert (home() / "reports" / "episode-7-game-1-show.pdf").read_bytes().startswith(b"%PDF")
        click(op, "Next episode")
        assert op.day.form.episode().number == "8"
        op.press("PgUp", "Ctrl+Return")
        assert op.day.confirm.question.text().startswith("Episode 7 has already been taped.")


def test_a_solitaire_segment_is_started_and_scored(engine):
    with open_day(engine) as op:
        op.press("Ctrl+4", "Return")
        assert op.day.notice.text() == "Type the player’s name."
        enter(op, "Ana", then="Tab")
        tab_to(op, op.day.segment.seed)
        enter(op, "21", then="Ctrl+Return")
        assert on_air(op)["stage"] == "solitaire"
        op.play("draw")
        assert op.view["offered"] == "7D"
        engine.play("discard;" + "draw; discard;" * 50 + "draw; place 1")
        op.catch_up(engine)
        op.press("F3")
        assert op.day.result.headline.text() == f"Ana scores {op.view['solitaire']['score']:,}"


def assert_nothing_is_clipped(page):
    assert page.minimumSizeHint().boundedTo(page.size()) == page.minimumSizeHint()
    for widget in filter(QWidget.isVisible, page.findChildren(QWidget)):
        if isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QListWidget):
            assert widget.accessibleName(), widget
        if isinstance(widget, QLabel) and widget.wordWrap():
            assert widget.heightForWidth(widget.width()) <= widget.height(), widget.text()
        elif isinstance(widget, QLabel | QAbstractButton):
            assert widget.sizeHint().width() <= widget.width(), widget.text()
            assert widget.sizeHint().height() <= widget.height(), widget.text()


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_every_step_fits_with_long_names_and_every_control_is_named(engine, size):
    prize = "A three-day, two-night trip for two to the seaside, with breakfast " * 2
    episode = Episode(
        "1001",
        "season3",
        "show",
        (LONG,) * 3,
        prize=prize[:120],
        charity=LONG,
        house={"reveal": "auto"},
    )
    book(episode)
    with open_day(engine, size=size) as op, graphics_output(op):
        pass_the_check(op, engine)
        engine.play([episode.command("show"), *commands("season3-tiebreak-and-what-if")[1:]])
        op.catch_up(engine)
        op.press("F3")
        for keys in (
            ("Ctrl+1", "Ctrl+Return"),
            ("Ctrl+2", "Ctrl+Return"),
            ("Ctrl+3",),
            ("Ctrl+4",),
        ):
            op.press(*keys)
            assert_nothing_is_clipped(op.day)
