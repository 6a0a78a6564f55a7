"""What the Set-up page's tabs share."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from catch21_control.protocol.booth import BoothView
from catch21_ui.widgets.style import Button, Label, Tone

HOLD_FIRST = "A show is under way: hold it (F8) to change these."


def is_live(view: BoothView | None) -> bool:
    """A game for money is being played, and is not on hold."""
    if not view or view["stage"] in (None, "over", "solitaire"):
        return False
    return view["mode"] == "show" and not view["hold"]


def tab_button(
    text: str, pressed: Callable[[], object], *, key: str = "", tone: Tone = "plain"
) -> Button:
    """Tab reaches it and Space presses it, since there are too many for a key each."""
    button = Button(text, pressed, key=key, tone=tone)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def form(*fields: QWidget) -> QFormLayout:
    """Each field beside its accessible name."""
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    layout.setVerticalSpacing(10)
    for field in fields:
        label = Label(field.accessibleName(), "dim")
        label.setMinimumSize(104, 30)
        layout.addRow(label, field)
    return layout


class Choice(QComboBox):
    """A list of values, each with its words. `activated` is sent only for the user's choices."""

    def __init__(self, name: str, choices: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self._choices: dict[str, str] = {}
        self.offer(choices or {})

    @property
    def value(self) -> str:
        return self.currentData() or ""

    def offer(self, choices: Mapping[str, str], chosen: str | None = None) -> None:
        """A chosen value that is not among them is added, so that it is never silently changed."""
        wanted, offered = self.value if chosen is None else chosen, dict(choices)
        if chosen:
            offered.setdefault(chosen, chosen)
        if offered != self._choices:
            self._choices = offered
            self.clear()
            for value, words in offered.items():
                self.addItem(words, value)
        self.setCurrentIndex(max(0, self.findData(wanted)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # a stray scroll must not move the programme to another monitor
