"""A logged game as a script that ends in the same result.

It has the plays that stand. What was taken back appears only in comments, every card is named
and acts at once, and the questions are blank, so it needs no bank, shoe or ruleset file.
"""

import shlex
from collections.abc import Mapping
from itertools import pairwise

import msgspec

from catch21_control.audit.story import Story, StoryEntry
from catch21_control.audit.text import legible
from catch21_control.rules import events as e
from catch21_control.rules.command_table import (
    CommandType,
    GameCommand,
    RetractionCommand,
    StartCommand,
)
from catch21_control.rules.commands import Command, parse, quote
from catch21_control.rules.referee import allows
from catch21_control.rules.ruleset import Ruleset
from catch21_control.rules.solitaire import TIME_LIMIT_US
from catch21_control.rules.state import Game
from catch21_control.taping.kinds import EntryKind
from catch21_control.taping.play_history import StandingPlay, events_in

_LEFT_OUT = ("reveal", "questions", "seed", "shoe")
_COMMENTED_KINDS: tuple[EntryKind, ...] = (
    "undo",
    "redo",
    "note",
    "roll",
    "restart",
    "takeover",
    "recovered",
    "certify",
)
_BRING_A_DECK = (GameCommand.DECK, GameCommand.NEXT, RetractionCommand.REPLAY)


def as_script(story: Story, editions: Mapping[str, Ruleset]) -> str:
    """`editions` are those that `play` knows by name; any other ruleset is written out."""
    start, line = story.start, story.taping.line
    writer = _ScriptWriter(story.game)
    writer.comment(
        f"Game {start.game}, begun {start.at[:19]}Z. Seal: {story.taping.seal or 'none'}"
    )
    writer.lines.append(_opening(line[0], editions))
    commented = [beat for beat in story.beats if _needs_comment(beat)]
    for earlier, play in pairwise(line):
        while commented and commented[0].entry.id < play.entry:
            writer.comment_on(commented.pop(0))
        writer.play(earlier.game, play)
    for beat in commented:
        writer.comment_on(beat)
    if story.game is not line[-1].game:
        writer.run_out_of_time()
    writer.leave_buzzers(disarmed=story.taping.disarmed, hold=story.taping.hold)
    return "\n".join(writer.lines) + "\n"


def _needs_comment(beat: StoryEntry) -> bool:
    entry = beat.entry
    rewrites = entry.carried_out in (RetractionCommand.FIX, RetractionCommand.REWIND)
    return rewrites or entry.kind in _COMMENTED_KINDS


def _opening(play: StandingPlay, editions: Mapping[str, Ruleset]) -> str:
    command, game = parse(play.command), play.game
    names = [quote(player.name) for player in game.players]
    given = command.args[len(names) + (command.type is StartCommand.GAME) :]
    settings = [quote(word) for word in given if word.partition("=")[0].lower() not in _LEFT_OUT]
    if game.options.mode != "casual":
        settings.append("reveal=auto")
    if game.tableau:
        return " ".join(["solitaire", *names, *settings])
    ruleset = game.ruleset.name
    if editions.get(ruleset) != game.ruleset:
        ruleset = shlex.quote(msgspec.json.encode(game.ruleset).decode())
    return " ".join(["game", ruleset, *names, *settings, "questions=blank"])


class _ScriptWriter:
    """Writes the lines, tracking where the script's state will differ from the logged show's."""

    def __init__(self, final: Game) -> None:
        self.lines: list[str] = []
        self._final = final
        self._disarmed = False
        self._unburnt = False  # this deck has burnt cards that the script has not seen
        self._last_card = 0  # its place among the lines

    def comment(self, text: str) -> None:
        self.lines.append("# " + legible(text))

    def comment_on(self, beat: StoryEntry) -> None:
        if beat.entry.kind == "roll":
            self.lines.append(beat.entry.command)  # it changes no game, so it can stand
        else:
            self.comment(f"Entry {beat.entry.id}: {beat.text}")

    def play(self, before: Game, play: StandingPlay) -> None:
        kind = parse(play.command).type
        for ended in events_in([play], e.SolitaireEnded):
            # At exactly the limit, time would be up before this last play.
            self._wait(TIME_LIMIT_US - max(ended.left_us, 1))
        self._write_play(kind, before, play)
        if play.has(e.DeckChanged, e.StageStarted):
            if self._unburnt and kind not in _BRING_A_DECK:
                self._correct("deck the deck ran out, counting the burnt cards")
            self._unburnt = False

    def run_out_of_time(self) -> None:
        if not self._last_card:
            self.comment("The clock was started by a card that was taken back.")
            self.lines.append("card AS")
            self._correct("undo")
        self._wait(TIME_LIMIT_US)

    def leave_buzzers(self, *, disarmed: bool, hold: bool) -> None:
        toss_up = self._final.open_question
        if hold:
            self.lines.append("hold")
        elif toss_up and toss_up.armed and disarmed != self._disarmed:
            self.lines += ["hold", "resume"] if disarmed else ["arm"]

    def _write_play(self, kind: CommandType, before: Game, play: StandingPlay) -> None:
        match kind:
            case GameCommand.BURN:
                self._burn(before, play)
            case RetractionCommand.VOID:
                if allows(before, Command("ask")):
                    self.lines.append("ask")
                    self._correct(play.command)
            case _ if kind.spec.correction:
                self._correct(play.command)
            case GameCommand.ARM if before.toss_up and before.toss_up.armed and not self._disarmed:
                pass  # it re-armed the buzzers after a hold, which the script has not had
            case _:
                self._write_unchanged(kind, play)

    def _write_unchanged(self, kind: CommandType, play: StandingPlay) -> None:
        if kind is GameCommand.BUZZ and self._disarmed:
            self.lines.append("arm")
        if kind is GameCommand.BUZZ or play.has(e.Armed):
            self._disarmed = False
        if kind is GameCommand.CARD:
            self._last_card = len(self.lines)
        if kind is GameCommand.NEXT:
            self.lines.append("")
        self.lines.append(play.command)
        for asked in events_in([play], e.QuestionAsked):
            if asked.question.text:
                self.comment(asked.question.text)

    def _burn(self, before: Game, play: StandingPlay) -> None:
        """A script cannot hold a card back, so one burnt off the table is played another way."""
        (burnt,) = events_in([play], e.CardBurnt)
        if burnt.card == before.offered:
            self._correct(play.command)
        elif not before.tableau or burnt.card in before.seen:
            self.comment(f"Entry {play.entry} burnt a card that was off the table: {play.command}")
            self._unburnt |= burnt.card not in before.seen
        else:  # solitaire counts it among its 52: turn it and burn it, before any card on offer
            place = self._last_card if before.offered else len(self.lines)
            added = [f"card {burnt.card}", play.command, *self._resume()]
            self.lines[place:place] = added
            self._last_card = place + len(added) if before.offered else place

    def _correct(self, command: str) -> None:
        self.lines += [command, *self._resume()]

    def _resume(self) -> list[str]:
        """A correction holds a rehearsal or a show, and that disarms the buzzers."""
        if self._final.options.mode == "casual":
            return []
        self._disarmed = True
        return ["resume"]

    def _wait(self, microseconds: int) -> None:
        seconds = f"{microseconds // 10**6}.{microseconds % 10**6:06}".rstrip("0").rstrip(".")
        self.lines.append(f"wait {seconds}")
