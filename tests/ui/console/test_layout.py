"""In every stage, at both sizes and with 40-letter names, everything is whole and in its place."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRect, QRectF
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
)

from catch21_control.rules.commands import quote
from catch21_ui.console.bindings import PAGE_KEYS
from catch21_ui.console.keycap import Keycap
from catch21_ui.console.painting import PaintedWidget, scale_of
from catch21_ui.console.tools import TOOLS
from tests.studio import commands
from tests.ui.driver import open_console, words_on

SIZES = [(1366, 768), (1920, 1080)]
NAMES = [
    "Wolfeschlegelsteinhausenbergerdorffwelch",
    'Zoë "ZZ" D\'Arcy & <b> Montgomery-Whitmore',
    "李明 Maximiliana Wilhelmina Mmabatho-Marwa",
]
GAMES = {
    "season3-tiebreak-and-what-if": "season3",
    "revival-playoff-and-stop": "revival",
    "celebrity-chips-and-bust": "celebrity",
}
START = "game {} " + " ".join(map(quote, NAMES))


def long_day():
    """Games that between them reach every stage."""
    for name, edition in GAMES.items():
        yield START.format(edition)
        yield from commands(name)[1:]
    yield f"solitaire {NAMES[0]}"
    yield from commands("solitaire-whole-deck")[1:22]


def faults(window):
    QApplication.processEvents()
    kinds = (PaintedWidget, Keycap, QComboBox, type(window.live.monitor))
    parts = [part for kind in kinds for part in window.findChildren(kind) if part.isVisible()]
    places = {part: QRect(part.mapTo(window, part.rect().topLeft()), part.size()) for part in parts}
    places.pop(window.live.bottom_panel.form.background, None)  # the fields lie on it
    for part, place in places.items():
        if not window.rect().contains(place) or part.visibleRegion().boundingRect() != part.rect():
            yield f"{part.accessibleName()} is partly out of sight"
    for (one, place), (other, other_place) in combinations(places.items(), 2):
        if place.intersects(other_place):
            yield f"{one.accessibleName()} overlaps {other.accessibleName()}"
    for part in parts:
        yield from faults_in_text(part)


def faults_in_text(part):
    written, scale = getattr(part, "written", []), scale_of(part)
    room = QRectF(0, 0, part.width() / scale, part.height() / scale)
    for piece in written:
        if not piece.whole or not room.contains(piece.bounds):
            yield f"“{piece.text}” is clipped"
    for one, other in combinations(written, 2):
        if one.bounds.adjusted(0.1, 0.1, -0.1, -0.1).intersects(other.bounds):
            yield f"“{one.text}” overlaps “{other.text}”"


def name_of(control):
    """A screen reader falls back on a button's own text, or on a field's label."""
    if isinstance(control, QAbstractButton):
        return control.accessibleName() or control.text()
    labels = control.parent().findChildren(QLabel)
    return control.accessibleName() or any(label.buddy() is control for label in labels)


@pytest.mark.parametrize("size", SIZES)
def test_every_stage_is_whole_and_no_key_moves(engine, size):
    stages, places = set(), {}
    engine.play([next(long_day())])
    with open_console(engine, size=size) as op:
        op.live.close_feed()  # the picture's animation has tests of its own
        for command in list(long_day())[1:]:
            op.link.send(command)
            op.settle()
            assert list(faults(op.window)) == [], command
            stages.add(op.view["stage"])
            for action in op.view["actions"]:
                cap = op.live.keys.keycap(action["command"])
                assert cap.isVisible()
                assert cap.isEnabled() == action["enabled"]
                place = places.setdefault(
                    (action["command"], not op.view["tableau"]), cap.geometry()
                )
                assert cap.geometry() == place
        assert op.complaints == []
    assert stages == {"round1", "round2", "tiebreak", "round3", "bonus", "over", "solitaire"}


@pytest.mark.parametrize("size", SIZES)
def test_every_tool_and_warning_is_whole(engine, size):
    engine.play([START.format("season2") + " mode=rehearsal episode=1204"])
    engine.play("card 9S;card 6H;card 7D;ask;buzz 1;wrong;buzz 2;correct;card 2C;keep;ask;buzz 3")
    engine.command("buzz 1")
    engine.play("correct")
    with open_console(engine, size=size) as op:
        for name, podium in zip(NAMES, op.live.podiums.podiums, strict=False):
            assert name in words_on(podium)
        op.do("card 9S")
        assert op.view["alarms"]
        assert list(faults(op.window)) == []
        op.play("card 3C;undo")
        assert list(faults(op.window)) == []
        for tool in [*TOOLS, "corrections", "director"]:
            op.press(op.key_for(tool))
            assert list(faults(op.window)) == [], tool
            op.press("Esc")
        op.fill("rewind", "1")
        assert list(faults(op.window)) == []
        op.press("Esc", "F1")
        assert list(faults(op.window)) == []


def test_the_longest_hand_and_the_widest_names_are_whole(engine):
    engine.play([f"game revival {'W' * 40} {'M' * 64} {'李' * 40} arm=manual"])
    engine.play("card 2C;card 6H;card 7D")
    for card in ("2D", "2H", "2S", "3C", "3D", "3H", "AC", "AD", "AH", "AS"):
        engine.play(f"ask;arm;buzz 1;correct;card {card}" + ";keep" * (card != "AS"))
    with open_console(engine) as op:
        assert list(faults(op.window)) == []
        op.play("keep")
        assert len(op.live.podiums.podiums[0].shown.cards) == 11
        assert list(faults(op.window)) == []


@pytest.mark.quick
def test_every_page_fits_and_every_control_has_a_name(engine):
    kinds = (
        QAbstractButton,
        QComboBox,
        QLineEdit,
        QPlainTextEdit,
        QAbstractItemView,
        PaintedWidget,
    )
    # These give their own name to the parts that they are made of.
    owners = (QComboBox, QAbstractSpinBox, QAbstractScrollArea, QLineEdit)
    engine.play([START.format("season2")])
    with open_console(engine) as op:
        for name in [*PAGE_KEYS, "Paper"]:
            op.window.show_page(name)
            assert op.window.current_page == name
            page = op.window.page(name)
            assert page.minimumSizeHint().boundedTo(page.size()) == page.minimumSizeHint(), name
            assert op.window.header.isVisible()
            assert op.window.footer.isVisible()
        nameless = [
            control
            for kind in (*kinds, QAbstractSpinBox)
            for control in op.window.findChildren(kind)
            if not name_of(control)
            and not isinstance(control, QHeaderView)
            and not isinstance(control.parent(), owners)
            and control.window() is op.window
        ]
        assert not nameless, "\n".join(f"{one} in {one.parent()}" for one in nameless)
