"""The alarms that a change to the game raises or ends.

They go in the details of the change's own entry. Entries of their own would shift the numbers by
which a script names a `rewind` or a `pickup`.
"""

from catch21_control.rules import events as e
from catch21_control.rules.cards import Card, pretty
from catch21_control.rules.narration import counted
from catch21_control.taping.aired import Aired
from catch21_control.taping.kinds import Details
from catch21_control.taping.play_history import PlayHistory, events_in
from catch21_control.taping.state import Taping

CARD_ALARM, AIRED_ANSWER, AIRED_CARD = "card", "aired-answer", "aired-card"
REFUSED_ALARM = "refused"
END_WITH_THEIR_GAME = (AIRED_ANSWER, AIRED_CARD, REFUSED_ALARM)
SECOND_CARD = "A second card came while one is held: reveal or burn that."
UNKNOWN_TAG = "The shoe read a tag that it has not been taught: type the card."


def alarm_changes(
    taping: Taping, line: PlayHistory, keep: int, aired: Aired, *, held_card_goes: bool, typed: bool
) -> Details:
    """`line` and `aired` are as the change leaves them; `typed`, if no shoe made the change."""
    game, added = line[-1].game, line[keep:]
    exposed, given_away = aired.exposed(game), aired.gives_away(line)
    raised = {}
    if game.options.mode != "casual":
        if given_away and not taping.answer_aired:
            raised[AIRED_ANSWER] = "The open question’s answer has been on air: void the question."
        elif given_away and any(events_in(added, e.Missed)):
            raised[AIRED_ANSWER] = (
                "A question whose answer has been on air is open to others: void it."
            )
        if set(exposed) - set(taping.exposed):
            raised[AIRED_CARD] = _cards_alarm(exposed)
    card_alarm = taping.alarms.get(CARD_ALARM)
    is_over = {
        AIRED_ANSWER: not given_away,
        AIRED_CARD: not exposed,
        CARD_ALARM: (card_alarm == SECOND_CARD and held_card_goes)
        or (card_alarm == UNKNOWN_TAG and typed and any(events_in(added, e.CardTurned))),
    }
    details: Details = {"raises": raised} if raised else {}
    if ended := [key for key, over in is_over.items() if over and key in taping.alarms]:
        details["clears"] = ended
    return details


def _cards_alarm(cards: list[Card]) -> str:
    first = f"The {pretty(cards[0])}"
    if len(cards) == 1:
        return f"{first} has been on air, and is taken back: burn it, or let it stand."
    more = counted(len(cards) - 1, "more card")
    return f"{first} and {more} have been on air, and are taken back: burn each, or let it stand."
