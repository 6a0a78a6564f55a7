"""One game and the procedure around it, as a fold over its entries.

The live engine, a restart, a pick-up and the audit all get their state from `Taping.absorb`.
"""

from collections.abc import Iterable

import msgspec

from catch21_control.rules import events as e
from catch21_control.rules.apply import apply
from catch21_control.rules.cards import Card
from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.commands import type_of
from catch21_control.rules.solitaire import TIME_LIMIT_US, TIME_UP
from catch21_control.rules.state import Game
from catch21_control.taping.acts import Acts
from catch21_control.taping.aired import Aired
from catch21_control.taping.entries import Entry, Press, Shuffle, seal_of
from catch21_control.taping.kinds import LATE_KINDS, EntryKind
from catch21_control.taping.play_history import PlayHistory, events_in, extend, last_in_stage

INTERRUPTIONS: tuple[EntryKind, ...] = ("restart", "takeover", "recovered")
NOT_YET_US = 2**63


class Step(msgspec.Struct, frozen=True):
    """Something that `undo` can take back, or `redo` restore."""

    entry: int
    label: str  # its command, but with the card that a `draw` or `reveal` turned
    before: PlayHistory
    after: PlayHistory


class Taping:
    game: Game

    def __init__(self, start: Entry) -> None:
        self.number = start.game or 0
        self.line: PlayHistory = ()
        self.lines: dict[int, PlayHistory] = {}  # as it stood after each entry
        self.undo: list[Step] = []
        self.redo: list[Step] = []
        self.revision = 0  # the last entry that changed what an operator may do
        self.seal: str | None = None
        self.certified_by: str | None = None

        self.hold = False
        self.disarmed = False  # by a hold or a restart, whatever the game says
        self.armed_at_us = 0
        self.armings = 0
        # A live show puts this off until the arming is on air, except for the sender that armed.
        self.opens_at_us, self.armed_by = 0, ""
        self.presses: list[Press] = []
        self.pressed_since_arming: set[tuple[int, bool]] = set()  # seat, and whether it was early
        self.penalty_until_ns: dict[int, int] = {}

        self.held: Card | None = None
        self.held_from: str | None = None
        self.peeked = False
        self.held_at_step: int | None = None  # steps before a card that was typed or drawn
        self.real_cards = False  # the last card was not from the built-in shoe
        self.aired = Aired()
        self.exposed: list[Card] = []  # on air once, then taken back
        self.shuffles: dict[str, Shuffle] = {}  # by commitment
        self.asked_keys: set[str] = set()
        self.passed_keys: set[str] = set()
        self.answers_given: list[Entry] = []
        self.alarms: dict[str, str] = {}  # raised during this game, and not yet over

        self.acts = Acts()
        self.from_paper = True  # none of it has been played live
        self.expired = False
        self._hold_began_us = self._hold_total_us = self._floor_at_us = 0
        self._first_card_us: int | None = None
        self.absorb(start)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Taping":
        """From one game's entries, the first of which starts it."""
        start, *rest = entries
        taping = cls(start)
        for entry in rest:
            taping.absorb(entry)
        return taping

    @property
    def armed(self) -> bool:
        toss_up = self.game.open_question
        return bool(toss_up and toss_up.armed) and not self.disarmed and not self.hold

    @property
    def question_entry(self) -> int | None:
        """The entry that asked this stage's latest question."""
        index = last_in_stage(self.line, e.QuestionAsked)
        return None if index is None else self.line[index].entry

    def was_armed_before_the_hold(self, at_us: int) -> bool:
        """The show is on hold, but at that moment the floor could still be won."""
        toss_up = self.game.open_question
        was_armed = bool(toss_up and toss_up.armed) and not self.disarmed
        return self.hold and was_armed and self.opens_at_us <= at_us < self._hold_began_us

    @property
    def answer_aired(self) -> bool:
        """A question is open again after its answer has been on air."""
        return self.aired.gives_away(self.line)

    @property
    def clock_started(self) -> bool:
        return self._first_card_us is not None

    def on_the_clock(self, game: Game) -> Game:
        """Running out of time is not a play, so no undo can take it back."""
        return apply(game, TIME_UP) if self.expired and not game.done else game

    def solitaire_left_us(self, now_us: int) -> int:
        if self._first_card_us is None:
            return TIME_LIMIT_US
        return max(0, TIME_LIMIT_US - (self._play_clock_us(now_us) - self._first_card_us))

    def answer_left_s(self, now_us: int) -> float | None:
        if not (self.game.toss_up and self.game.toss_up.floor):
            return None
        used_s = (self._play_clock_us(now_us) - self._floor_at_us) / 1e6
        return max(0.0, self.game.options.answer_s - used_s)

    def act_us(self, now_us: int) -> int:
        return self.acts.elapsed_us(self._play_clock_us(now_us))

    def absorb(self, entry: Entry) -> None:
        data = entry.data
        if entry.kind in LATE_KINDS and entry.game != self.number:
            return  # an earlier game's
        follow_alarms(self.alarms, entry)
        if data.keep is not None:
            self._change_line(entry, data.keep)
        if entry.kind in ("start", "play") and not data.details.get("paper"):
            self.from_paper = False
        if data.press:
            self.presses.append(data.press)
            self.penalise(data.press)
            if data.press.outcome != "bounce":
                self.pressed_since_arming.add((data.press.seat, data.press.outcome == "early"))
        if data.shuffle:
            self.shuffles[data.shuffle.commitment] = data.shuffle
        if self._follow_procedure(entry) or data.keep is not None:
            self.revision = entry.id
        self.acts.absorb(entry, self.game, self._play_clock_us(entry.clock_us))
        self.lines[entry.id] = self.line

    def penalise(self, press: Press) -> None:
        if press.penalty_ms:
            self.penalty_until_ns[press.seat] = press.at_ns + press.penalty_ms * 1_000_000

    def _follow_procedure(self, entry: Entry) -> bool:
        match entry.kind:
            case "hold":
                self.hold, self._hold_began_us = True, entry.clock_us
            case "resume":
                self._hold_total_us += entry.clock_us - self._hold_began_us
                self.hold, self.disarmed = False, True
            case "held":
                self.held, self.held_from = entry.data.card, entry.data.drawn_from
                self.peeked = False
                by_key = entry.data.drawn_from or entry.data.details.get("typed")
                self.held_at_step = len(self.undo) if by_key else None
            case "burnt" | "returned":
                self.held = None
            case "passed":
                self.passed_keys.add(entry.data.details["key"])
            case "answer":
                self.answers_given.append(entry)
                return False
            case "wait":
                self._wait(entry.data.details["wait_us"])
            case "time":
                self.expired = True
                self._settle(entry)
            case "certify":
                self.certified_by, self.seal = entry.data.text, seal_of(entry.hash)
            case "peek":
                self.peeked = True
                return False
            case kind if kind in INTERRUPTIONS:
                self.disarmed = True
            case _:
                return False
        return True

    def _change_line(self, entry: Entry, keep: int) -> None:
        before = self.line
        self.line = extend(before[:keep], entry.data.plays, entry.id)
        if entry.kind == "undo":
            self.redo.append(self.undo.pop())
        elif entry.kind == "redo":
            self.undo.append(self.redo.pop())
        elif before:
            label = self.line[-1].command if entry.kind == "play" else entry.command
            self.undo.append(Step(entry.id, label, before, self.line))
            self.redo.clear()
        self._settle(entry)
        if before:
            self._follow_buzzers(entry, before[-1].game, added=self.line[keep:])
            self._follow_cards(entry, before, keep)

    def _settle(self, entry: Entry) -> None:
        self.game = self.on_the_clock(self.line[-1].game)
        self.seal = seal_of(entry.hash) if self.game.finished else None

    def _follow_buzzers(self, entry: Entry, before: Game, added: PlayHistory) -> None:
        was, now = before.open_question, self.game.open_question
        if entry.kind in ("play", "redo") and any(events_in(added, e.Armed)):
            self.disarmed = False
            self._arm(entry)
        elif entry.kind == "undo" and now and now.armed and self._undid_an_arm():
            self.disarmed = True  # that `arm` had only lifted a hold's or a restart's disarming
        elif now and now.armed and not (was and was.armed):
            self._arm(entry)
        if self.armed_at_us == entry.clock_us and self.armed:
            self.pressed_since_arming.clear()
        if now and now.floor and not (was and was.floor == now.floor):
            self._floor_at_us = self._play_clock_us(entry.clock_us)
        self.asked_keys.update(asked.question.key for asked in events_in(added, e.QuestionAsked))

    def _undid_an_arm(self) -> bool:
        return type_of(self.redo[-1].label) is GameCommand.ARM

    def _arm(self, entry: Entry) -> None:
        self.armed_at_us = self.opens_at_us = entry.clock_us
        self.armings += 1

    def _follow_cards(self, entry: Entry, before: PlayHistory, keep: int) -> None:
        dropped, added = before[keep:], self.line[keep:]
        turned = [event.card for event in events_in(added, e.CardTurned)]
        if turned and self._first_card_us is None:
            self._first_card_us = self._play_clock_us(entry.clock_us)
        if self.held in (*turned, *(event.card for event in events_in(added, e.CardBurnt))):
            self.held = None
        if entry.kind == "play" and set(turned) - set(self.exposed):
            self.real_cards = not entry.data.drawn_from
        same_stage = not self.game.finished and self.game.stage == before[-1].game.stage
        if entry.kind == "undo" and same_stage and not set(turned) - set(self.exposed):
            for burnt in events_in(dropped, e.CardBurnt):
                if not (burnt.aired or self.held or burnt.card in self.game.seen):
                    self.held, self.held_from, self.peeked = burnt.card, None, False
                    self.held_at_step = None
        if "cancels" not in entry.data.details:  # what that takes back never reached the air
            self.aired = self.aired.after(before, self.line, keep)
        self.exposed = self.aired.exposed(self.game)

    def _wait(self, wait_us: int) -> None:
        """Time passes for this game alone."""
        if not self.hold:
            self._hold_total_us -= wait_us
        for seat in self.penalty_until_ns:
            self.penalty_until_ns[seat] -= wait_us * 1000

    def _play_clock_us(self, now_us: int) -> int:
        """The show clock, less the time spent on hold."""
        return (self._hold_began_us if self.hold else now_us) - self._hold_total_us


def follow_alarms(alarms: dict[str, str], entry: Entry) -> None:
    """Raise and clear in `alarms`, by their keys, those that the entry does."""
    details = entry.data.details
    for key in details.get("alarms", ()) if entry.kind == "dismiss" else details.get("clears", ()):
        alarms.pop(key, None)
    alarms.update(details.get("raises", {}))
    if entry.kind == "alarm":
        alarms[details["alarm"]] = entry.data.text


def advance(taping: Taping | None, entry: Entry) -> Taping | None:
    """The latest game, after one more entry of a log."""
    if entry.kind == "start":
        return Taping(entry)
    if entry.game and taping:
        taping.absorb(entry)
    return taping
