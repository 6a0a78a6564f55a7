"""What a refusal leaves in the log: a lost press, an alarm, a nudge, or just its reason."""

from catch21_control.engine.rows import printable
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.solitaire import DoesNotFit
from catch21_control.taping.entries import Data, Draft, Press
from catch21_control.taping.state import Taping


class LostPress(Refusal):
    def __init__(self, why: str, press: Press) -> None:
        super().__init__(why)
        self.press = press


class Alarming(Refusal):
    """A refusal that the booth must hear about."""

    def __init__(self, why: str, alarm: str) -> None:
        super().__init__(why)
        self.alarm = alarm


def alarm_entry(key: str, text: str) -> Draft:
    return Draft("alarm", Data(text=text, details={"alarm": key}))


def refusal_entries(refusal: Refusal) -> list[Draft]:
    why = printable(str(refusal))
    match refusal:
        case LostPress():
            return [Draft("press", Data(press=refusal.press, text=why))]
        case Alarming():
            return [Draft("refusal", Data(text=why)), alarm_entry(refusal.alarm, why)]
        case DoesNotFit():
            return [Draft("refusal", Data(text=why, details={"nudge": refusal.column}))]
    return [Draft("refusal", Data(text=why))]


def is_first_since_arming(press: Press | None, taping: Taping | None) -> bool:
    """Such a press is logged however hard its sender is flooding the engine."""
    if not press or not taping or not press.question or press.outcome == "bounce":
        return False
    return (press.seat, press.outcome == "early") not in taping.pressed_since_arming
