"""Who is approving questions, and the confirmation of a large batch."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from catch21_questions.storage.approvals import LARGE_BATCH, login_name
from catch21_ui.bank.summaries import approval_question
from catch21_ui.widgets.style import ConfirmStrip


class SignOff:
    """The editor's pages share these two widgets, which stand below them."""

    def __init__(self) -> None:
        self.name = QLineEdit(placeholderText=login_name(), maxLength=120)
        self.name.setAccessibleName("Approve as")
        self.name.setFixedWidth(180)
        self.confirm = ConfirmStrip()

    @property
    def by(self) -> str:
        return self.name.text().strip() or login_name()

    def then(self, questions: int, approve: Callable[[], object]) -> None:
        if questions > LARGE_BATCH:
            self.confirm.ask(approval_question(questions, self.by), approve, "Approve")
        else:
            approve()
