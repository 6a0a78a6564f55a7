"""The one table of commands: each one's slots, its handler, who may send it, and when.

Each class is the commands of one handler, which matches on them exhaustively, so `mypy` names
whatever a new command still lacks. Parsing, previews, OSC, roles, the console and the command
reference all read this table. It lies in `rules` because the referee is one of its readers.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, get_args

SenderKind = Literal["script", "booth", "panel", "buzzer", "shoe", "judge", "remote"]
"""The booth is the console, or HTTP with its token. A panel is OSC or MIDI in that role.
The judge and the remote are the pages of those links."""

Lane = Literal["bank", "files"]
"""A thread that may wait for a disk. The bank has its own, so that it can hang alone."""

AT_A_KEYBOARD: frozenset[SenderKind] = frozenset({"script", "booth"})
OPERATORS: frozenset[SenderKind] = AT_A_KEYBOARD | {"panel"}
PRESENTERS: frozenset[SenderKind] = OPERATORS | {"remote"}
JUDGES: frozenset[SenderKind] = OPERATORS | {"judge"}
RULERS: frozenset[SenderKind] = PRESENTERS | JUDGES
DEVICES: frozenset[SenderKind] = frozenset({"panel", "buzzer", "shoe"})

_ROUNDS = ("round1", "round2", "round3")
_QUESTIONS = (*_ROUNDS, "tiebreak")
_COLUMNS = ("bonus", "solitaire")


class When(Enum):
    PLAY = "In a game, not on hold"
    GAME = "In a game"
    BETWEEN_GAMES = "Between games"
    OUTSIDE_A_SHOW = "Not in a show"
    ALWAYS = "Always"


@dataclass(frozen=True)
class CommandSpec:
    usage: str  # its word, then its slots; one in brackets may be left out
    summary: str
    when: When = When.PLAY
    senders: frozenset[SenderKind] = OPERATORS
    stages: tuple[str, ...] | None = None  # those that have it; it is in all, if none are named
    correction: bool = False  # logged as one, and holds a rehearsal or a show
    contestants_choice: bool = False  # the host's screen lists it while it is allowed
    reads: Lane | None = None  # it is then ruled on by that thread


def _correction(usage: str, summary: str, stages: tuple[str, ...] | None = None) -> CommandSpec:
    return CommandSpec(usage, summary, When.GAME, stages=stages, correction=True)


def _choice(usage: str, summary: str, stages: tuple[str, ...]) -> CommandSpec:
    return CommandSpec(usage, summary, senders=PRESENTERS, stages=stages, contestants_choice=True)


class _Commands(Enum):
    def __init__(self, spec: CommandSpec) -> None:
        self.spec = spec
        self.word, *slots = spec.usage.split()
        self.slots = tuple(slots)


class StartCommand(_Commands):
    """Handled by `engine.procedure.start_game`."""

    GAME = CommandSpec(
        "game RULESET NAME NAME NAME [SETTINGS]",
        "Start a game. From a script or the console, the edition may be a TOML file, or a whole"
        " ruleset as JSON, as `audit script` writes it",
        When.BETWEEN_GAMES,
        reads="bank",
    )
    SOLITAIRE = CommandSpec(
        "solitaire NAME [SETTINGS]",
        "Start a game of solitaire",
        When.BETWEEN_GAMES,
        reads="bank",
    )


class GameCommand(_Commands):
    """Handled by `rules.referee`. The console offers them in this order."""

    CARD = CommandSpec(
        "card CARD",
        "The dealer turned this card. A shoe’s is held back if none is due, as on hold",
        senders=PRESENTERS | {"shoe"},
        stages=(*_QUESTIONS, *_COLUMNS),
    )
    ASK = CommandSpec(
        "ask", "Open the next question", senders=PRESENTERS, stages=_QUESTIONS, reads="bank"
    )
    ARM = CommandSpec(
        "arm",
        "Open the buzzers: needed with `arm=manual`, and after a hold or a restart",
        senders=PRESENTERS,
        stages=_QUESTIONS,
    )
    BUZZ = CommandSpec(
        "buzz SEAT",
        "A press. One that does not win the floor is refused, and still logged",
        senders=PRESENTERS | {"buzzer"},
        stages=_QUESTIONS,
    )
    CORRECT = CommandSpec("correct", "The answer is right", senders=RULERS, stages=_QUESTIONS)
    WRONG = CommandSpec("wrong", "The answer is wrong", senders=RULERS, stages=_QUESTIONS)
    TIMEOUT = CommandSpec(
        "timeout", "The contestant gave no answer", senders=RULERS, stages=_QUESTIONS
    )
    SKIP = CommandSpec("skip", "Kill the open question", senders=PRESENTERS, stages=_QUESTIONS)
    KEEP = _choice("keep", "The contestant in control keeps the card", _QUESTIONS)
    PASS = _choice("pass SEAT", "They pass it to that seat", _QUESTIONS)
    FREEZE = _choice("freeze", "They freeze their hand", _ROUNDS)
    CHOOSE = _choice("choose SEAT first|second", "The call in a two-way tiebreak", ("tiebreak",))
    PLACE = _choice("place COLUMN", "Put the card on that column", _COLUMNS)
    CHIP = _choice("chip", "Throw the card out, for a Power Chip", ("bonus",))
    STOP = _choice("stop", "The champion takes the money", ("bonus",))
    DISCARD = _choice("discard", "Throw the card away", ("solitaire",))
    NEXT = CommandSpec("next", "Go on from a decided stage", senders=PRESENTERS)
    ABANDON = CommandSpec("abandon REASON", "Close an unfinished game", When.GAME)

    ADJUST = _correction(
        "adjust SEAT points|chips DELTA REASON",
        "Until round 2 is left, a change of points works out the elimination afresh",
    )
    FLOOR = _correction(
        "floor SEAT REASON",
        "Give an eligible seat the floor, as when a buzzer has failed",
        _QUESTIONS,
    )
    BURN = _correction(
        "burn REASON",
        "Throw away the held card, else the one on offer, else the one just undone."
        " It counts as seen",
    )
    DECK = _correction("deck REASON", "A fresh deck in mid-stage")
    RENAME = _correction(
        "rename SEAT FULL_NAME",
        "Correct a name. Unless only its case or accents change, the spoken and legal names go",
    )
    ADJUST_CASH = _correction(
        "adjust-cash SEAT AMOUNT REASON", "Add to a contestant’s cash, or with a minus take from it"
    )
    ADJUST_PRIZE = _correction(
        "adjust-prize SEAT PRIZE VALUE REASON",
        "Give a prize in kind, or correct its value. The value `none` withdraws it",
    )
    LEGAL_NAME = _correction(
        "legal-name SEAT LEGAL_NAME", "The name for the paperwork, which never goes on air"
    )
    SAY = _correction("say SEAT FULL_NAME", "Correct how the host says a name")


class RetractionCommand(_Commands):
    """Handled by `taping.retractions`."""

    UNDO = CommandSpec(
        "undo [REASON]",
        "Take back a step, any number of times, across stages. Clocks, holds and spent questions"
        " stay as they are",
        When.GAME,
        PRESENTERS,
    )
    REDO = CommandSpec("redo", "Restore the step that was taken back", When.GAME, PRESENTERS)
    VOID = _correction(
        "void REASON",
        "Throw out the question and its rulings, before its card is turned."
        " The next `ask` takes a spare",
    )
    FIX = _correction(
        "fix CARD CARD REASON",
        "The first card, of this stage, was really the second. Later commands are played again;"
        " if one would no longer be allowed, the fix is refused and names it",
    )
    REWIND = _correction("rewind ENTRY REASON", "Go back to just after that log entry")
    REPLAY = _correction(
        "replay REASON", "Start the stage again, with the points, chips and cash it began with"
    )


class ProcedureCommand(_Commands):
    """Handled by `engine.procedure.Procedure`."""

    DRAW = CommandSpec("draw", "Turn the built-in shoe’s next card", senders=PRESENTERS)
    REVEAL = CommandSpec("reveal", "Put the held card on air", senders=PRESENTERS)
    PUT_BACK = CommandSpec(
        "put-back",
        "Take back a held card that was typed or drawn. It stays unseen",
        When.GAME,
        PRESENTERS,
    )
    PASS_OVER = CommandSpec(
        "pass-over REASON",
        "Leave out the next question before it airs. It is not spent, but this game never asks it",
        When.GAME,
        JUDGES,
        reads="bank",
    )
    ANSWER_GIVEN = CommandSpec(
        "answer-given SEAT TEXT",
        "Record what a contestant said to the latest question. A letter is spelt out",
        When.GAME,
        JUDGES,
    )
    PEEK = CommandSpec("peek REASON", "Show the held card to the booth", When.GAME)
    HOLD = CommandSpec(
        "hold [REASON]", "Disarm the buzzers, stop the clocks and refuse play", When.GAME, RULERS
    )
    RESUME = CommandSpec("resume", "End the hold", When.GAME, PRESENTERS)
    CERTIFY = CommandSpec(
        "certify FULL_NAME",
        "Sign off a finished game and fix its seal. Only a note can then be added to it",
        When.GAME,
    )
    CERTIFY_GAME = CommandSpec(
        "certify-game GAME FULL_NAME",
        "The same for any finished game, by its number in the log, even during a later one",
        When.GAME,
        reads="files",
    )
    AMEND = CommandSpec(
        "amend GAME TEXT",
        "Correct an earlier game that is not yet certified. The text is a whole `adjust-cash`,"
        " `adjust-prize` or `legal-name` command",
        When.GAME,
        AT_A_KEYBOARD,
        reads="files",
    )


class StudioCommand(_Commands):
    """Handled by `engine.studio_state`. None is part of a game."""

    NOTE = CommandSpec("note TEXT", "A remark for the log, and a marker for the edit", When.ALWAYS)
    AIR = CommandSpec("air full|scores|question|clear", "Choose what the output shows", When.ALWAYS)
    ROLL = CommandSpec(
        "roll open|meet|break|back|prize|credits|off [SEAT]",
        "Play a piece of the programme over the game, which it never changes. `meet` takes a seat",
        When.ALWAYS,
        PRESENTERS,
        reads="files",
    )
    PICKUP = CommandSpec(
        "pickup ENTRY|go|end",
        "Stand by on the picture before that entry; play the next moment with its cues; return"
        " to the game. Any play also ends a pick-up",
        When.ALWAYS,
        reads="files",
    )
    SWITCH = CommandSpec(
        "switch mute|mute-music|bars|guides on|off",
        "The output’s sound, its music alone, line-up bars and safe-area guides",
        When.ALWAYS,
    )
    TELL = CommandSpec(
        "tell TEXT",
        "Put a message, such as “wrap up”, on the host’s screens. `tell off`, a roll or a new game"
        " takes it down",
        When.ALWAYS,
    )
    TEST_SOUND = CommandSpec("test-sound", "The output plays a tone", When.OUTSIDE_A_SHOW)
    TIMECODE = CommandSpec(
        "timecode TIMECODE",
        "Set timecode to `HH:MM:SS:FF`, or with `clock` to the time of day",
        When.ALWAYS,
    )
    CREW = CommandSpec("crew ROLE FULL_NAME", "Later entries carry this name", When.ALWAYS)
    CHECKED = CommandSpec(
        "checked ITEM ok|failed|skipped [TEXT]", "A result of the pre-show check", When.ALWAYS
    )
    DISMISS = CommandSpec("dismiss [ALARM]", "Clear one alarm, or all", When.ALWAYS)


class ScriptCommand(_Commands):
    """Handled by `engine.show.Show` itself."""

    WAIT = CommandSpec(
        "wait SECONDS",
        "Move a script’s clock, which otherwise stands still",
        When.ALWAYS,
        frozenset({"script"}),
    )


class HardwareCommand(_Commands):
    """Handled by `hardware.manager`."""

    LEARN = CommandSpec(
        "learn COMMAND",
        "The next control that is pressed gives this command. Also `learn deck` and"
        " `learn cancel`. A show must be on hold",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    FORGET = CommandSpec(
        "forget COMMAND",
        "Forget its control, or with `deck` every tag. A show must be on hold",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    ALLOW = CommandSpec(
        "allow ADDRESS seat1|seat2|seat3|spare|buzzers|shoe|booth",
        "List an OSC sender with that role, and save it in the settings. A show must be on hold",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    DISALLOW = CommandSpec(
        "disallow ADDRESS",
        "Take away all of its roles. A show must be on hold",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    ADD_CUE = CommandSpec(
        "add-cue JSON",
        "List a cue, given as its table in the settings would be. A show must be on hold",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    REMOVE_CUE = CommandSpec(
        "remove-cue JSON", "Take that cue out. A show must be on hold", When.ALWAYS, AT_A_KEYBOARD
    )
    SPARE = CommandSpec(
        "spare SEAT|off", "The spare buzzer takes the place of that seat’s own", When.ALWAYS
    )
    TAG = CommandSpec(
        "tag TAG",
        "A reader saw this tag, which stands for a card",
        When.ALWAYS,
        OPERATORS | {"shoe"},
    )
    BOX = CommandSpec(
        "box PORT",
        "Use our [buzzer box](buzzer-box.md) on that serial port, look for it with `auto`, or let"
        " go of it with `off`. A show must be on hold",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    KEYS = CommandSpec(
        "keys KEYS",
        "Sent by our windows for buzzers that type: a name for the keys’ clock, its time now, and"
        " each key with its own time, in milliseconds",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    TEST_LAMP = CommandSpec(
        "test-lamp SEAT", "Light a seat’s lamp for a second", When.OUTSIDE_A_SHOW, AT_A_KEYBOARD
    )
    TEST_CUE = CommandSpec(
        "test-cue CUE [SEAT]",
        "Send what is mapped to that cue",
        When.OUTSIDE_A_SHOW,
        AT_A_KEYBOARD,
    )


class StorageCommand(_Commands):
    """Handled by `recovery.storage_manager`. They work while the log cannot be written."""

    BACKUP = CommandSpec(
        "backup [FOLDER]", "Copy the log, the bank and the settings", When.ALWAYS, AT_A_KEYBOARD
    )
    MIRROR = CommandSpec(
        "mirror FOLDER", "Mirror the log there, or with `off` nowhere", When.ALWAYS, AT_A_KEYBOARD
    )
    MOVE_LOG = CommandSpec(
        "move-log FOLDER", "Carry on in a copy of the log there", When.ALWAYS, AT_A_KEYBOARD
    )


class LinkCommand(_Commands):
    """Handled by `links.manager`."""

    DEVICES = CommandSpec(
        "devices NETWORK",
        "Let other devices in: `auto`, an interface’s name or address, or `off`",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    REVOKE = CommandSpec(
        "revoke LINK",
        "Close that link at once, and make a new one. A seat is then free for any phone",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )
    PHONE = CommandSpec(
        "phone SEAT allow|refuse",
        "Answer the second phone that asks for that seat",
        When.ALWAYS,
        AT_A_KEYBOARD,
    )


class DeviceSignal(_Commands):
    """Handled by `hardware.osc.input`. They say something of their sender, and are not logged."""

    HEARTBEAT = CommandSpec(
        "heartbeat [SEAT]", "The sender’s buzzers or shoe are alive", When.ALWAYS, DEVICES
    )
    SYNC = CommandSpec(
        "sync hello|pong",
        "A [timed device](hardware.md#timed-presses)’s clock",
        When.ALWAYS,
        DEVICES,
    )
    TIMED_BUZZ = CommandSpec(
        "timed-buzz SEAT TIME", "A press, at that time by the sender’s clock", When.ALWAYS, DEVICES
    )
    SUBSCRIBE = CommandSpec(
        "subscribe [PORT] [DIALECT]",
        "Send the game’s state to this [control surface](hardware.md#control-surfaces), now and at"
        " each change",
        When.ALWAYS,
        DEVICES,
    )
    UNSUBSCRIBE = CommandSpec("unsubscribe [PORT]", "Stop sending it", When.ALWAYS, DEVICES)
    SIMULATOR = CommandSpec(
        "simulator [ROLE]", "The rest of this packet is from a simulator", When.ALWAYS, DEVICES
    )


PartCommand = HardwareCommand | StorageCommand | LinkCommand
"""Handled by a part that is attached to the show."""

CommandType = (
    StartCommand
    | GameCommand
    | RetractionCommand
    | ProcedureCommand
    | StudioCommand
    | ScriptCommand
    | PartCommand
    | DeviceSignal
)

COMMANDS: dict[str, CommandType] = {
    each.word: each for handler in get_args(CommandType) for each in handler
}


def needs_current_screen(command: CommandType) -> bool:
    """Whether it is refused from a screen that the game has moved on from. A hold never is."""
    about_the_game = command.spec.when in (When.PLAY, When.GAME, When.BETWEEN_GAMES)
    return about_the_game and command is not ProcedureCommand.HOLD
