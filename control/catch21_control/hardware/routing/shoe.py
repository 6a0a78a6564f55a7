"""What a card shoe has read: a card's name, or a tag that stands for one."""

from collections.abc import Sequence

from catch21_control.engine.game_alarms import CARD_ALARM, UNKNOWN_TAG
from catch21_control.engine.refusals import Alarming
from catch21_control.engine.show import News, Show
from catch21_control.rules.command_table import GameCommand, HardwareCommand, RetractionCommand
from catch21_control.rules.commands import Command, from_words
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.hardware import ShoeSettings, plain_tag

_FRESH_CARDS = (
    GameCommand.NEXT,
    GameCommand.DECK,
    RetractionCommand.UNDO,
    RetractionCommand.REPLAY,
    RetractionCommand.REWIND,
)


class Shoe:
    def __init__(self, show: Show, settings: ShoeSettings) -> None:
        self.test_card: str | None = None
        self._show, self._settings = show, settings
        self._last: tuple[Command | str, int] | None = None
        self._read_after = 0  # how many commands the show had been sent by then
        self._lingering = False  # the last card was read more than once
        show.listen(self._follow)

    @property
    def is_between_games(self) -> bool:
        return not self._show.ahead or self._show.ahead.game.finished

    def read(self, words: Sequence[str], *, alarm: bool) -> Command:
        """The `card` command for `card CARD`, `card TAG` or `tag TAG`."""
        self.test_card = None
        command = self._look_up(words, alarm=alarm)
        if self.is_between_games:
            self.test_card = command.args[0]
        return command

    def _look_up(self, words: Sequence[str], *, alarm: bool) -> Command:
        tag = plain_tag("".join(words[1:]))
        if tag in self._settings.tags:
            return Command("card", (self._settings.tags[tag],))
        try:
            return from_words(["card", *words[1:]])
        except Refusal:
            if alarm:
                raise Alarming(UNKNOWN_TAG, CARD_ALARM) from None
            if words[0] == HardwareCommand.TAG.word:
                raise Refusal(UNKNOWN_TAG) from None
            raise

    def is_double_read(self, command: Command | str, at_ns: int) -> bool:
        """A card left on the reader is read again and again, so each read restarts the wait."""
        if not isinstance(command, Command) or command.type is not GameCommand.CARD:
            return False
        last, self._last = self._last, (command, at_ns)
        self._read_after = self._show.sent
        self._lingering = last is not None and last[0] == command
        if not last or not self._lingering:
            return False
        held = self._show.ahead.held if self._show.ahead else None
        return held in command.args or at_ns - last[1] < self._settings.double_read_ms * 1_000_000

    def _follow(self, news: News) -> None:
        """After an undo or with a fresh deck, the same card may rightly come again."""
        if self._lingering or self._read_after >= news.serial > 0:
            return
        if any(each.kind == "start" or each.carried_out in _FRESH_CARDS for each in news.entries):
            self._last = None
