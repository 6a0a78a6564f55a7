"""Putting things right: undo, every correction with its preview, and a game from paper."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from catch21_control.journal.store import LogReader
from catch21_control.rules.command_table import COMMANDS
from catch21_ui.console.tools import TOOLS
from tests.studio import GAMES
from tests.ui.driver import open_console, words_on

CORRECTIONS = {word for word, command in COMMANDS.items() if command.spec.correction}


def totals(op):
    return [player["total"] for player in op.view["players"]]


def test_undo_crosses_the_end_of_a_round(op):
    op.play("ask;buzz 1;correct;card 2C;keep;ask;buzz 1;correct;card KC;keep;next;undo;undo")
    assert (op.view["stage"], op.view["offered"]) == ("round1", "KC")
    assert "“keep”" in words_on(op.live.keys.keycap("redo"))
    op.press("Ctrl+Y")
    assert op.view["winner"] == 1


def test_a_card_that_was_on_air_stands_or_is_burnt(op):
    op.play("undo")
    assert "The 7♦ has been on air" in words_on(op.live.bottom_panel.pad.prompt)
    op.press("L")
    assert totals(op) == [9, 6, 7]
    op.play("undo")
    op.click(op.live.bottom_panel.pad.no)
    op.press("Down")
    op.wait(lambda: op.live.bottom_panel.form.previewed)
    op.click(op.live.bottom_panel.form.apply_key)
    assert (totals(op), op.view["exposed"]) == ([9, 6, 0], [])
    assert "7D" in op.view["seen"]


def test_every_correction_shows_its_effect_and_needs_a_reason(engine, op):
    first_card = next(line["entry"] for line in op.view["log"] if "9♠" in line["text"])
    story = [
        ("", ("adjust", "2", "points", "+100"), "David +100 points"),
        ("ask", ("floor", "3"), "Megan"),
        ("correct", ("void",), "Megan’s points: 100 → 0"),
        ("", ("fix", "6H", "8H"), "David’s hand: 6 → 8"),
        ("ask;buzz 1;correct;card 2C", ("burn",), "2♣"),
        ("", ("deck",), "deck"),
        ("", ("rewind", str(first_card)), "Megan’s hand: 7 → 0"),
        ("", ("replay",), "Dan’s hand: 9 → 0"),
        ("", ("adjust-cash", "2", "+12.50"), "David gains $12.50"),
        ("", ("adjust-prize", "2", "A red kettle", "€30"), "A red kettle, worth €30"),
        ("", ("abandon",), "abandoned"),
    ]
    assert {words[0] for _, words, _ in story} >= CORRECTIONS - {"rename", "say", "legal-name"}
    assert TOOLS.keys() >= CORRECTIONS
    op.play("fix 7D 7H a slip;undo")
    op.play('rename 2 Zoë "ZZ" D\'Arcy;rename 2 David')
    for lead_in, words, effect in story:
        op.play(lead_in.split(";") if lead_in else [])
        before = engine.booth()["entry"]
        op.fill(*words)
        assert effect in words_on(op.live.bottom_panel.form.background).replace("\u00a0", " ")
        QTest.qWait(25)
        op.press("Return")
        assert engine.booth()["entry"] == before
        op.type("the judges' say-so #2")
        op.apply()
        assert op.complaints == []
        with LogReader.read(engine.log) as log:
            entry = log.entry(before + 1)
        assert entry.command.startswith(words[0])
        assert entry.data.text == "the judges' say-so #2"


def test_a_refused_correction_keeps_what_was_typed(op):
    form = op.live.bottom_panel.form
    op.fill("adjust", "1", "chips", "-1", "a long reason")
    assert "cannot go below 0" in words_on(form.background)
    op.click(form.apply_key)
    assert form.isVisible()
    assert form.fields[3].currentText() == "a long reason"


def test_an_open_form_blocks_nothing_and_keeps_its_preview_fresh(op):
    op.fill("replay", "xyz")
    op.click(op.live.keys.keycap("undo"))
    op.wait(lambda: op.live.bottom_panel.form.previewed)
    assert "Megan" not in words_on(op.live.bottom_panel.form.background)
    op.press("F8")
    assert op.view["hold"]


def test_a_click_in_the_log_picks_the_entry(op):
    op.fill("rewind")
    words_on(op.live.log)
    QTest.mouseClick(
        op.live.log, Qt.MouseButton.LeftButton, pos=QPoint(99, op.live.log.height() - 9)
    )
    assert (
        op.live.bottom_panel.form.fields[0].currentText().startswith(f"{op.view['entry']}  Megan")
    )


def test_a_peek_shows_the_held_card(engine, qapp):
    engine.play("game season2 Dan David Megan reveal=manual;card 9S")
    with open_console(engine) as op:
        assert op.live.card_display.shown.card is None
        op.play("peek checking the shoe")
        op.wait(lambda: op.live.card_display.shown.card == "9S")
        assert "NOT ON AIR" in words_on(op.live.card_display)


def test_a_game_from_paper_stops_at_a_bad_line_and_carries_on(engine, op):
    op.press("Ctrl+P")
    paper = op.window.page("Paper")
    paper.script.setPlainText("ask\nhold\nresume\narm\n\nbuzz 2  # David\nkeep\ncard 5C\nkeep")
    op.press("Ctrl+Return")
    op.wait(lambda: not paper.playing)
    assert paper.status.text().startswith("Line 7 was refused")
    op.type("correct")
    op.press("Ctrl+Return")
    op.wait(lambda: not paper.playing)
    assert (paper.status.text(), totals(op)) == ("Entered 3 commands.", [9, 11, 7])
    with LogReader.read(engine.log) as log:
        assert log.latest().data.details["paper"]
    engine.play("abandon for the next")
    op.catch_up(engine)
    paper.load(GAMES / "no-such-script.txt")
    assert "cannot be read" in paper.status.text()
    paper.load(GAMES / "celebrity-chips-and-bust.txt")
    op.press("Ctrl+Return")
    op.wait(lambda: not paper.playing)
    assert (op.view["stage"], op.view["abandoned"]) == ("over", False)
    op.press("Esc")
    assert op.window.current_page == "Live"


def test_a_seat_is_chosen_by_its_name_or_number_and_never_by_a_guess(op):
    op.press(op.key_for("adjust"))
    form = op.live.bottom_panel.form
    for typed, seat in (("david", "2  David"), ("M", "3  Megan"), ("Da", ""), ("12", "2  David")):
        op.tap("Backspace")
        op.type(typed)
        assert form.fields[0].currentText() == seat
    op.tap("Backspace")
    op.type("Mike")
    assert form.fields[0].currentText() == ""
    assert "No single choice fits “Mike”" in words_on(form.background)
    op.tap("Tab")
    op.type("chips")
    assert form.fields[1].currentText() == "chips"
