"""Reads and writes a command by its slots in the table, for scripts, OSC, HTTP and the log."""

import re
import shlex
import unicodedata
from collections.abc import Callable, Sequence

import msgspec

from catch21_control.rules.cards import parse_card
from catch21_control.rules.command_table import COMMANDS, CommandType
from catch21_control.rules.refusal import Refusal, listed

COMMAND_LIMIT_BYTES = 4096
NAME_LIMIT = 64
LEGAL_NAME_LIMIT = 120

GRAMMAR = {word: command.slots for word, command in COMMANDS.items()}
"""Each command's slots. One in brackets may be left out."""

REST_OF_LINE = frozenset({"REASON", "[REASON]", "TEXT", "[TEXT]", "FULL_NAME", "LEGAL_NAME"})
"""Slots that take the rest of the line as one piece of text."""

MANY_WORDS = frozenset({"[SETTINGS]", "COMMAND", "TAG", "KEYS"})
"""Slots that take the rest of the line word by word."""

_WORD = re.compile(r"""(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+(?=\s|$)""")
# A Windows path keeps its backslashes. One that is escaped has its first ones doubled.
_PATH_START = r"""(?:[A-Za-z]:\\|\\\\[^\\"'\s]+\\)(?![\\"'])"""
_WINDOWS_PATH = re.compile(
    rf"""(\w+=)?(?:"({_PATH_START}[^"]*|[A-Za-z]:\\(?="$))"|({_PATH_START}\S*))(?=\s|$)"""
)
# In free text only a lone # opens a comment, so that "take #2" survives.
_COMMENT = re.compile(r"^#.*|\s#(\s.*)?$")
_CLOSES_CURLY = re.compile(r"[“”‘’«»](?:\s|$)")
_OPENS_CURLY = re.compile(r"(?:^|=)[“”„‘‚«»](?!.*[“”‘’«»]$)")
_NOT_ONE_LINE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Command(msgspec.Struct, frozen=True):
    """A well-formed command. Its arguments are checked and in their usual spelling."""

    word: str
    args: tuple[str, ...] = ()

    @property
    def type(self) -> CommandType:
        """Its row of the table."""
        return _look_up(self.word)

    def number(self, index: int = 0) -> int:
        return int(self.args[index])

    @property
    def reason(self) -> str:
        """Its REASON or TEXT, if it has one."""
        slots = GRAMMAR[self.word]
        given = self.args and len(self.args) == len(slots)
        return self.args[-1] if given and slots[-1].strip("[]") in ("REASON", "TEXT") else ""

    def __str__(self) -> str:
        """As a line that `parse` reads back the same, in a script too."""
        words = [quote(word) for word in self.args]
        if self.reason and self.reason[0] not in "'\"" and "#" not in self.reason:
            words[-1] = self.reason
        return " ".join([self.word, *words])


def quote(word: str) -> str:
    """One word of a command line, in quotes if it needs them."""
    if re.fullmatch(r"""[^\s'"\\#]+""", word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def parse(line: str, *, script: bool = False) -> Command:
    """Read one command. In a script it may end in a # comment."""
    _check_size(line)
    command = type_of(line)
    return from_words(split(line, command.slots, script=script) if command else _first_word(line))


def type_of(line: str) -> CommandType | None:
    """Which command a line is, by its first word alone. None if it is no command of ours."""
    try:
        return COMMANDS.get(_first_word(line)[0].lower())
    except Refusal:
        return None


def split(line: str, slots: Sequence[str] = (), *, script: bool = False) -> list[str]:
    """A line's words, less their shell-style quotes. `slots` say where free text begins."""
    word, rest = _next_word(line.strip())
    words, unfilled = [word], list(slots)
    while rest:
        if unfilled and unfilled.pop(0) in REST_OF_LINE:
            words.append(_free_text(rest, script))
            break
        if script and rest.startswith("#"):
            break
        argument, rest = _next_word(rest)
        words.append(argument)
    return words


def from_words(words: Sequence[str]) -> Command:
    """Build a command from words that are already split, as OSC sends them."""
    _check_size(" ".join(words))
    try:
        command = _build(words)
    except Refusal:
        blame_curly_quotes(words)
        raise
    _check_size(str(command))  # quoting lengthens it, and the log's copy must be readable
    return command


def blame_curly_quotes(words: Sequence[str]) -> None:
    """For a refused command. A word processor's quotes hold no words together, so the rest slip."""
    for index, word in enumerate(words):
        if _OPENS_CURLY.search(word) and _CLOSES_CURLY.search(" ".join(words[index + 1 :])):
            raise Refusal(
                f'The quotation mark in {word[:40]} is a curly one: use straight quotes, "like so".'
            ) from None


def _build(words: Sequence[str]) -> Command:
    if any(_NOT_ONE_LINE.search(word) for word in words):
        raise Refusal("A command is one line of plain text.")
    if not words or not words[0]:
        raise Refusal("The command is empty.")
    word, given = _look_up(words[0]).word, list(words[1:])
    args: list[str] = []
    for slot in GRAMMAR[word]:
        if slot in MANY_WORDS and given:
            return Command(word, (*args, *given))
        if slot in REST_OF_LINE:
            text = " ".join(given).strip()
            given = [text] if text else []
        if given:
            args.append(_argument(slot.strip("[]"), given.pop(0)))
        elif not slot.startswith("["):
            raise Refusal(f"“{word}” needs {_wanted(slot)}: {_usage(word)}.")
    if given:
        hint = ", in quotes if its name has spaces" if "FOLDER" in _usage(word) else ""
        raise Refusal(f"“{given[0][:40]}” is one word too many: {_usage(word)}{hint}.")
    return Command(word, tuple(args))


def script_lines(script: str) -> list[tuple[int, str]]:
    """A script's commands with their line numbers, less blank lines and comments."""
    lines = enumerate((line.strip() for line in script.split("\n")), start=1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]


def _look_up(word: str) -> CommandType:
    if command := COMMANDS.get(word.lower()):
        return command
    raise Refusal(f"There is no command “{word[:40]}”.")


def _first_word(line: str) -> list[str]:
    return [_next_word(line.strip())[0]]


def _check_size(text: str) -> None:
    if len(text.encode(errors="replace")) > COMMAND_LIMIT_BYTES:
        raise Refusal("The command is over the limit of 4 KB.")


def _next_word(text: str) -> tuple[str, str]:
    if not text:
        return "", ""
    if path := _WINDOWS_PATH.match(text):
        return "".join(filter(None, path.groups())), text[path.end() :].lstrip()
    found = _WORD.match(text)
    if not found:
        raise Refusal('A quotation mark is never closed: write a name such as "D\'Arcy" in quotes.')
    word = found[0]
    if any(mark in word for mark in "'\"\\"):
        word = "".join(shlex.split(word))
    return word, text[found.end() :].lstrip()


def _free_text(rest: str, script: bool) -> str:
    if rest[0] in "'\"" and _WORD.match(rest):
        quoted, after = _next_word(rest)
        if not after or (script and after.startswith("#")):
            return quoted
    return _COMMENT.sub("", rest) if script else rest


def _usage(word: str) -> str:
    return " ".join([word, *GRAMMAR[word]]).replace("FULL_", "")


def _wanted(slot: str) -> str:
    if "|" in slot:
        return listed(slot.split("|"))
    noun = slot.lower().removeprefix("full_")
    usual = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun.replace('_', ' ')}"
    return {"text": "some text", "seconds": "a time"}.get(noun, usual)


def _argument(slot: str, text: str) -> str:
    if slot in _READERS:
        return _READERS[slot](text)
    if "|" not in slot:
        return text
    if (number := slot.partition("|")[0]) in _READERS and text.isdecimal():
        return _READERS[number](text)
    if text.lower() not in slot.split("|"):
        raise Refusal(f"Say {_wanted(slot)}, not “{text[:40]}”.")
    return text.lower()


def _matching(pattern: str, what: str, spell: Callable[[str], object]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise Refusal(f"“{text[:40]}” is not {what}.")
        return str(spell(text))

    return read


def _name(text: str) -> str:
    name = text.strip()
    if not name:
        raise Refusal("A name cannot be blank.")
    if len(unicodedata.normalize("NFC", name)) > NAME_LIMIT:
        raise Refusal(f"A name is over the limit of {NAME_LIMIT} characters.")
    return name


def _some_words(what: str, most: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not 0 < len(text.strip()) <= most:
            raise Refusal(f"{what} takes from 1 to {most} characters.")
        return text.strip()

    return read


def _folder(text: str) -> str:
    if not text:
        raise Refusal("A folder’s name cannot be blank.")
    return text


_READERS: dict[str, Callable[[str], str]] = {
    "CARD": parse_card,
    "FOLDER": _folder,
    "NAME": _name,
    "FULL_NAME": _name,
    "LEGAL_NAME": _some_words("A legal name", LEGAL_NAME_LIMIT),
    "PRIZE": _some_words("A prize’s name", 120),
    "VALUE": _matching(r"(?i)none|.*\d.*", "a sum of money, or “none”", str),
    "ROLE": lambda text: _name(text).lower(),
    "SEAT": _matching(r"\d{1,4}", "a seat number", int),
    "COLUMN": _matching(r"\d{1,4}", "a column number", int),
    "ENTRY": _matching(r"\d{1,15}", "the number of a log entry", int),
    "GAME": _matching(r"\d{1,15}", "the number of a game", int),
    "DELTA": _matching(r"[+-]?\d{1,9}", "a whole number, such as 100 or -1", int),
    "SECONDS": _matching(r"\d{1,7}(\.\d*)?|\.\d+", "a number of seconds", str),
}
