"""The host's view and the booth's, as they are sent. Later releases may add keys."""

from typing import NotRequired, TypedDict

from catch21_control.onair import PublicView, Update
from catch21_control.protocol.hardware import HardwareView
from catch21_control.protocol.links import LinksView
from catch21_control.protocol.outputs import OutputsView
from catch21_control.protocol.storage import StorageView
from catch21_control.taping.entries import PressFlag, PressOutcome
from catch21_control.taping.log_lines import LogLine


class Action(TypedDict):
    command: str
    label: str  # "Pass to Megan"
    enabled: bool
    why_not: str | None
    outcome: str  # "24, BUST"
    costly: bool  # the console asks for it to be confirmed


class Preview(TypedDict):
    ok: bool
    error: str | None
    changes: list[str]


class Odds(TypedDict):
    """Of `out_of` cards that could come next, how many bust this hand or column, or make 21."""

    seat: int | None
    column: int | None
    bust: int
    twenty_one: int
    out_of: int


class Switches(TypedDict):
    mute: bool
    bars: bool
    guides: bool
    test_sound: int  # counts up; the output plays a tone when it does
    mute_music: NotRequired[bool]


class SegmentView(TypedDict):
    """In seconds, as the view was made. Holds and breaks are left out."""

    act: int
    acts: int  # that are planned
    act_s: float
    planned_s: float | None  # for this act
    over_s: float | None  # for the programme; under, if it is negative
    running: bool


class BoothParts(TypedDict, total=False):
    """What each part of a running engine says of itself. A show in memory has none."""

    hardware: HardwareView
    storage: StorageView
    outputs: OutputsView
    links: LinksView


class HostCard(TypedDict):
    source: str
    text: str
    answer: str
    accepted: list[str]
    choices: list[str]
    category: str
    note: str
    title: str  # "Question 7" or "Spare 1", as on the host's printed card
    letter: str  # of the right choice, if there are choices


class HostView(PublicView):
    host_card: HostCard | None  # the current question, with its answer
    waiting: str
    host_line: str
    spoken_names: list[str]
    legal_choices: list[Action]  # what the contestant may do now
    answer_left_s: float | None  # as the view was made; it stands still during a hold
    host_message: str  # from the director


class PressView(TypedDict):
    seat: int
    after_us: int


class PressDetail(PressView):
    outcome: PressOutcome
    device: str
    clock: str
    resolution_us: float | None
    flag: PressFlag | None


class Alarm(TypedDict):
    key: str  # `dismiss KEY` clears it; "log" stays until the log can be written
    text: str


class Payout(TypedDict):
    seat: int
    what: str  # a prize in kind, or else as `why`
    cash: int  # whole, as is `value`; a correction may make either negative
    value: int  # of a prize in kind
    why: str  # "champion", "bonus", "first 21", "consolation" or "adjust"
    in_kind: bool
    withdrawn: bool
    cash_cents: int
    value_cents: int
    currency: str


class Signature(TypedDict):
    game: int
    name: str
    seal: str


class AnswerGiven(TypedDict):
    seat: int
    text: str


class GameResult(PublicView):
    """How a game stands, or ended. A `BoothView` has all of this, for the latest game."""

    episode: str
    charity: str
    currency: str
    payouts: list[Payout]
    seal: str | None
    certified_by: str | None


class BoothView(HostView):
    revision: int  # send it back with a command, to be refused if the game has moved on
    entry: int
    update: Update  # what the programme output shows
    timecode: str
    timecode_source: str
    episode: str
    charity: str
    currency: str  # of the game's cash
    actions: list[Action]
    card_due: bool
    card_held: bool
    peeked: str | None  # the held card's face, after a `peek`
    exposed: list[str]  # on air, then undone: `card` lets the first stand, `burn` burns it
    seen: list[str]
    presses: list[PressView]
    press_details: list[PressDetail]
    odds: list[Odds]
    next_question: HostCard | None  # what `ask` would put on air, if it is from the bank
    answers_given: list[AnswerGiven]  # to the latest question
    answer_aired: bool  # the open question's, before it was reopened: offer `void`
    questions_left: int | None
    questions_low: bool
    alarms: list[Alarm]
    log: list[LogLine]
    crew: dict[str, str]
    switches: Switches
    pickup_entry: int | None
    segment: SegmentView | None
    next_roll: Action | None  # costly unless this is its moment
    roll_due: bool
    payouts: list[Payout]
    seal: str | None
    certified_by: str | None
    signatures: list[Signature]  # the latest few that this engine has logged
    log_path: str | None
    parts: BoothParts
