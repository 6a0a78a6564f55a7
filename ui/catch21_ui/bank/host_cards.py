"""A stack as printable cards for the host: four to a page, in any script."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextLayout,
    QTextOption,
)

from catch21_control.rules.choices import lettered
from catch21_questions.direction import is_right_to_left, isolated
from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion
from catch21_questions.serving.supply import card_order
from catch21_questions.storage.stacks import Stack, StackSlot
from catch21_questions.transfer.exporting import atomic_write

PAPERS = {"letter": QPageSize.PageSizeId.Letter, "a4": QPageSize.PageSizeId.A4}

# Lengths are in tenths of a millimetre.
_UNITS_PER_INCH = 254
_PAGE_MARGIN = 70
_PADDING = 64
_RIGHT_TO_LEFT_MARK = "\u200f"
_SMALLEST_TYPE = 10
_INK, _FAINT, _RULE, _TINT = (QColor(each) for each in ("#000", "#555", "#aaa", "#e8e8e8"))


def write_host_cards(stack: Stack, path: Path, paper: str = "letter") -> None:
    """Needs a `QGuiApplication` with the shipped fonts loaded."""
    if not stack.slots:
        raise BankError(f"The stack {stack.name} has no questions to print.")
    pdf = QBuffer()
    pdf.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(pdf)
    writer.setTitle(f"Host cards: {stack.name}")
    writer.setCreator("Catch 21 studio control")
    writer.setResolution(_UNITS_PER_INCH)
    landscape = QPageLayout.Orientation.Landscape
    writer.setPageLayout(QPageLayout(QPageSize(PAPERS[paper]), landscape, QMarginsF()))
    width, height = writer.width() / 2 - _PAGE_MARGIN, writer.height() / 2 - _PAGE_MARGIN
    seal = stack.hash[:12] if stack.hash == stack.locked_hash else "not locked"
    with QPainter(writer) as painter:
        for at, slot in enumerate(stack.slots):
            if at and at % 4 == 0:
                writer.newPage()
            row, column = divmod(at % 4, 2)
            card = QRectF(_PAGE_MARGIN + column * width, _PAGE_MARGIN + row * height, width, height)
            painter.setPen(QPen(_RULE, 2, Qt.PenStyle.DashLine))
            painter.drawRect(card)
            inside = card.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
            _paint_card(painter, inside, stack, slot, seal)
    with atomic_write(path) as out:
        out.write(pdf.data().data())


def _paint_card(painter: QPainter, card: QRectF, stack: Stack, slot: StackSlot, seal: str) -> None:
    def band(top: float, bottom: float, left: float = 0, right: float = 1) -> QRectF:
        x, y, width, height = card.x(), card.y(), card.width(), card.height()
        return QRectF(
            x + left * width, y + top * height, (right - left) * width, (bottom - top) * height
        )

    mirrored = is_right_to_left(slot.question.text)
    question, label = slot.question, stack.label(slot)
    number = f"SPARE {label[1:]}" if slot.spare else label
    _write(painter, band(0, 0.09, right=0.3), number, 58, bold=True)
    heading = "ALREADY USED" if slot.spent and stack.pool == "main" else question.category
    _write(painter, band(0, 0.09, left=0.3), heading, 36, _FAINT, right=True)
    painter.setPen(QPen(_INK, 4))
    painter.drawLine(band(0, 0.11).bottomLeft(), band(0, 0.11).bottomRight())

    wrong = question.decoys[: max(stack.choices - 1, 0)]
    choices = card_order((question.answer, *wrong)) if wrong else []
    _write(
        painter,
        band(0.13, 0.47 if stack.choices else 0.67),
        question.text,
        66,
        bold=True,
        rtl=mirrored,
    )
    if stack.choices:
        listing = "\n".join(_choice(each, choices, mirrored) for each in choices)
        _write(painter, band(0.48, 0.69), listing, 46, rtl=mirrored)
    painter.fillRect(band(0.71, 0.83), _TINT)
    caption, answer = ((0.86, 0.98), (0.02, 0.84)) if mirrored else ((0.02, 0.16), (0.16, 0.98))
    _write(painter, band(0.71, 0.83, *caption), "ANSWER", 26, _FAINT, right=mirrored)
    right_choice = _choice(question.answer, choices, mirrored)
    _write(painter, band(0.715, 0.825, *answer), right_choice, 58, bold=True, rtl=mirrored)
    _write(painter, band(0.845, 0.955), _host_notes(question), 32, right=mirrored, rtl=False)
    _write(painter, band(0.965, 1), f"{stack.name}  ·  {seal}", 22, _FAINT, right=True)


def _choice(text: str, choices: list[str], mirrored: bool) -> str:
    """Its letter stays at the start of the line, whichever way its own words run."""
    line = lettered(text, choices)
    if not (mirrored or is_right_to_left(text)):
        return line
    letter = line.removesuffix(text)
    return f"{letter}{_RIGHT_TO_LEFT_MARK * mirrored}{isolated(text)}"


def _host_notes(question: BankQuestion) -> str:
    also = f"Also accept: {'; '.join(question.accepted)}" if question.accepted else ""
    return "\n".join(
        isolated(line) if is_right_to_left(line) else line for line in (also, question.note) if line
    )


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: QColor = _INK,
    *,
    bold: bool = False,
    right: bool = False,
    rtl: bool | None = None,
) -> None:
    """Shrinks the type to fit the box, so that no question is cut short."""
    rtl = is_right_to_left(text) if rtl is None else rtl
    font = QFont("Inter")
    font.setBold(bold)
    font.setFeature(QFont.Tag("calt"), 0)  # or Inter would print -> as an arrow and 3x4 as 3×4
    while True:
        font.setPixelSize(size)
        layout, height = _lay_out(text, font, box.width(), right or rtl, rtl)
        if height <= box.height() or size <= _SMALLEST_TYPE:
            break
        size -= 2
    painter.setPen(colour)
    layout.draw(painter, QPointF(box.x(), box.y() + max(box.height() - height, 0) / 2))


def _lay_out(
    text: str, font: QFont, width: float, right: bool, rtl: bool
) -> tuple[QTextLayout, float]:
    layout = QTextLayout(text.replace("\n", "\u2028"), font)
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    option = QTextOption(side | Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(
        Qt.LayoutDirection.RightToLeft if rtl else Qt.LayoutDirection.LeftToRight
    )
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    height = 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += line.height()
    layout.endLayout()
    return layout, height
