"""A question as it will look on air, drawn by the real graphics."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from catch21_control.onair import EditionView, PlayerView, QuestionView, Update, blank_update
from catch21_graphics.outputs.monitor import Monitor
from catch21_graphics.theme import Theme
from catch21_questions.question import BankQuestion
from catch21_ui.bank.controls import ValueComboBox

_STYLES = (
    ("With choices", "choices"),
    ("Open question", "open"),
    ("Answer shown", "answered"),
)
_HANDS = (("9H", 9), ("KS", 10), ("5D", 5))


class AirPreview(QWidget):
    def __init__(self, theme: Theme, width: int) -> None:
        super().__init__()
        self._question: BankQuestion | None = None
        self.monitor = Monitor(theme, rate="30")
        self.monitor.setFixedSize(width, width * 9 // 16)
        self.style_choice = ValueComboBox(_STYLES)
        self.style_choice.setAccessibleName("How it is shown on air")
        self.style_choice.activated.connect(lambda: self.show_question(self._question))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.monitor)

    def show_question(self, question: BankQuestion | None) -> None:
        self._question = question
        style = self.style_choice.currentData()
        self.monitor.show_update(on_air(question, style) if question else blank_update())


def on_air(question: BankQuestion, style: str) -> Update:
    answered = style == "answered"
    with_choices = style != "open" and question.suits(3)
    update = blank_update()
    view = update["view"]
    view["stage"], view["stage_title"], view["game"], view["mode"] = "round1", "Round 1", 1, "show"
    view["edition"] = EditionView(
        name="preview", title="Catch 21", points=True, ladder=[0] * 4, prize=None, charity=False
    )
    view["players"] = [
        PlayerView(
            seat=seat,
            name=f"Seat {seat}",
            cards=[card],
            total=total,
            status="live",
            points=0,
            chips=0,
            cash=0,
        )
        for seat, (card, total) in enumerate(_HANDS, 1)
    ]
    view["question"] = QuestionView(
        number=1,
        text=question.text,
        category=question.category,
        choices=sorted((question.answer, *question.decoys[:2])) if with_choices else [],
        status="answered" if answered else "open",
        answer=question.answer if answered else None,
    )
    return update
