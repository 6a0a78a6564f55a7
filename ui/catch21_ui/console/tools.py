"""The tools that need more than a key. Their fields are the slots of the engine's grammar."""

from dataclasses import dataclass

from catch21_control.protocol.booth import BoothView
from catch21_control.rules.cards import DECK
from catch21_control.rules.choices import lettered
from catch21_control.rules.commands import GRAMMAR, quote
from catch21_ui.console.short_names import shorten_names


@dataclass(frozen=True)
class Tool:
    purpose: str
    usual_reasons: tuple[str, ...] = ()
    captions: tuple[str, ...] = ()  # for its first fields, where the slot's name will not do
    costly: bool = True  # applied only once its effect has been shown
    of_the_answerer: bool = False  # its seat begins as whoever last had the floor


_JUDGES = "The judges reversed a ruling"
TOOLS = {
    "adjust": Tool("Add or take away points or chips.", (_JUDGES, "Scoring error")),
    "adjust-cash": Tool(
        "Add to a contestant’s cash, or with a minus take from it.",
        (_JUDGES, "The episode was taped again"),
    ),
    "adjust-prize": Tool(
        "Give a prize, or correct its value. The value “none” withdraws it.",
        ("The supplier’s value differs", _JUDGES),
    ),
    "legal-name": Tool("The name for the paperwork. It never goes on air."),
    "floor": Tool("Give a contestant the floor.", ("Their buzzer failed", "The judges’ decision")),
    "void": Tool(
        "Throw out this question, and all that was ruled on it.",
        ("The question is faulty", "The host misread it", "The audience called out"),
    ),
    "fix": Tool(
        "Correct a misread card, and replay what followed.",
        ("The shoe misread it", "It was mistyped"),
        ("Logged as", "Really was"),
    ),
    "burn": Tool(
        "Throw away the card that is held, on offer, or was taken back.",
        ("It has been seen", "Dealt out of turn", "The card is damaged"),
    ),
    "peek": Tool("See the held card. This is logged.", ("Checking the shoe’s reading",)),
    "deck": Tool("Change to a fresh deck in mid-stage.", ("The deck was dropped", "A bad deck")),
    "rewind": Tool("Go back to just after a log entry.", (_JUDGES, "Operator’s error")),
    "replay": Tool("Start this stage again.", ("A technical fault", "The judges’ decision")),
    "rename": Tool("Change a contestant’s name. A new name drops the spoken one."),
    "say": Tool("Change how the host says a name.", captions=("Seat", "Said as")),
    "pass-over": Tool(
        "Leave out the next question before it airs. It is not spent.",
        ("It is out of date", "Its answer is in doubt", "An earlier question gave it away"),
    ),
    "answer-given": Tool(
        "Record what a contestant said.",
        captions=("Seat", "Said"),
        costly=False,
        of_the_answerer=True,
    ),
    "abandon": Tool(
        "Close this game unfinished. It stays in the log.",
        ("The rehearsal is over", "A contestant has withdrawn"),
    ),
    "note": Tool("A remark for the log, and a marker for the edit.", ("Edit point",), costly=False),
    "tell": Tool(
        "A message on the host’s screens. “off” takes it down.",
        ("Wrap up", "Stretch", "Go to the break", "off"),
        ("Message",),
        costly=False,
    ),
    "pickup": Tool("Stand by on the picture from just before an entry.", costly=False),
    "timecode": Tool("Set the timecode, as HH:MM:SS:FF, or “clock”.", costly=False),
    "crew": Tool("Record who is operating, judging or dealing.", costly=False),
    "solitaire": Tool("Start a solitaire segment.", costly=False),
    "command": Tool("Any command, as in a script. ↑ brings back the last.", costly=False),
}

_CAPTIONS = {
    "points|chips": "What",
    "DELTA": "By",
    "FULL_NAME": "Name",
    "LEGAL_NAME": "Legal name",
    "TEXT": "Note",
    "[SETTINGS]": "Settings, if any",
    "ENTRY|go|end": "Entry",
}
_USUAL = {
    "points|chips": ("points", "chips"),
    "DELTA": ("+100", "-100", "+500", "-500", "+1", "-1"),
    "VALUE": ("none",),
    "TIMECODE": ("clock", "10:00:00:00"),
    "ROLE": ("operator", "judge", "dealer"),
    "[SETTINGS]": ("mode=rehearsal", "mode=show", "stack=yes"),
}


@dataclass(frozen=True)
class ToolField:
    kind: str
    caption: str
    choices: tuple[str, ...]

    @property
    def typed(self) -> bool:
        return self.kind not in ("SEAT", "points|chips")

    @property
    def breadth(self) -> int:
        """Its share of the form's width."""
        return {"AMOUNT": 3, "VALUE": 3, "CARD": 2, "DELTA": 2, "points|chips": 2, "SEAT": 4}.get(
            self.kind, 6
        )

    def word(self, text: str) -> str:
        """What the field's text puts in the command."""
        text = text.strip()
        if not text or self.kind in ("COMMAND", "[SETTINGS]"):
            return text
        # A seat or an entry from the list has its name or its story after the number.
        return quote(text.split()[0] if self.is_entry or self.kind == "SEAT" else text)

    def choice_for(self, spelt: str) -> int:
        """The one choice whose number or name begins like this, or -1."""
        start = spelt.casefold()
        choices = [choice.casefold() for choice in self.choices]
        for spellings in (choices, [choice.partition("  ")[2] for choice in choices]):
            fitting = [at for at, each in enumerate(spellings) if each.startswith(start)]
            whole = [at for at in fitting if spellings[at] == start]
            if start and len(whole or fitting) == 1:
                return (whole or fitting)[0]
        return -1

    @property
    def is_entry(self) -> bool:
        return self.kind.startswith("ENTRY")


def answerer(view: BoothView) -> int | None:
    return view["floor"] or view["control"] or next(reversed(view["locked_out"]), None)


def slots_of(name: str, view: BoothView) -> list[ToolField]:
    tool = TOOLS[name]
    slots = []
    for index, kind in enumerate(GRAMMAR.get(name, ("COMMAND",))):
        caption = tool.captions[index] if index < len(tool.captions) else _CAPTIONS.get(kind, kind)
        slots.append(ToolField(kind, caption.capitalize(), _choices(kind, index, tool, view)))
    return slots


def _choices(kind: str, index: int, tool: Tool, view: BoothView) -> tuple[str, ...]:
    if kind == "SEAT":
        return tuple(f"{player['seat']}  {player['name']}" for player in view["players"])
    if kind == "PRIZE":
        return tuple(dict.fromkeys(each["what"] for each in view["payouts"] if each["in_kind"]))
    if kind == "TEXT" and tool.of_the_answerer and view["host_card"]:
        choices = view["host_card"]["choices"]
        return tuple(lettered(choice, choices) for choice in choices)
    if kind == "CARD":
        return tuple(card for card in DECK if (card in view["seen"]) == (index == 0))
    if kind.startswith("ENTRY"):
        lines = reversed(view["log"])
        return tuple(f"{line['entry']}  {shorten_names(line['text'], view)[:80]}" for line in lines)
    return tool.usual_reasons if kind in ("REASON", "TEXT") else _USUAL.get(kind, ())
