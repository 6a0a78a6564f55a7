"""What the audience may know: the public view, its cues, and when each cue lands.

This is the only part of the engine that the graphics import. Seats and columns count from 1,
and cards are written `AS`, `10H`, `QD`, `KC`.
"""

import math
from typing import Literal, NotRequired, TypedDict

Stage = Literal["round1", "round2", "tiebreak", "round3", "bonus", "over", "solitaire"]
Status = Literal["live", "frozen", "bust", "out"]
Air = Literal["full", "scores", "question", "clear"]
RollKind = Literal["open", "meet", "break", "prize", "credits"]
Stakes = Literal[0, 1, 2]

FLIP_MS = 400
"""A card that has just been turned is face up after this long."""
FLIGHT_MS = 400
"""A card that is face up reaches its hand or column after this long."""
ROLL_MS = 250
"""The total has rolled this long after the card lands; a bust or a 21 hits then."""
BEAT_MS = 1500
"""The pause between one big moment and the next, such as a 21 and the round's winner."""
CUE_LIFE_MS = 1000
"""A cue that could not be played within this long of its impact is dropped."""
WIPE_SHUT_MS = 350
"""A wipe has covered the old picture after this long."""
OPEN_HIT_MS = 10_000
"""The titles' logo lands after this long, on the last hit of five bars at 120 beats a minute."""
OPEN_MS = 12_000
CREDITS_A_PAGE = 6
CREDITS_PAGE_MS = 4000


class PlayerView(TypedDict):
    seat: int
    name: str
    cards: list[str]
    total: int
    status: Status
    points: int
    chips: int
    cash: int


class EditionView(TypedDict):
    name: str
    title: str
    points: bool
    ladder: list[int]  # the champion's cash for 0, 1, 2 and 3 columns
    prize: str | None  # what the first 21 wins, in words
    charity: bool
    sign: NotRequired[str]  # written before a sum, if the game is not played for US dollars


class QuestionView(TypedDict):
    number: int
    text: str  # empty when the host reads from cards
    category: str
    choices: list[str]  # empty unless the edition puts them on air
    status: Literal["open", "answered", "dead"]
    answer: str | None  # only once the question is settled


class HighCard(TypedDict):
    seat: int
    card: str


class TiebreakView(TypedDict):
    kind: Literal["call", "draw", "playoff"]
    seats: list[int]  # who is still in it
    cards: list[HighCard]  # this draw; level cards stay until the next draw begins
    caller: int | None
    call: Literal["first", "second"] | None


class BonusView(TypedDict):
    totals: list[int]
    result: Literal["stopped", "bust", "jackpot"] | None


class BoardView(TypedDict):
    """The cards behind a `BonusView`."""

    columns: list[list[str]]
    chips: int
    must_play: bool  # the card after a chip
    dead_card: str | None  # the card that fitted nowhere


class SolitaireView(TypedDict):
    totals: list[int]
    score: int
    cards_left: int


class ScoreLine(TypedDict):
    kind: Literal["21", "attack", "charlie", "time"]
    count: int
    points: int


class TableauView(TypedDict):
    """The cards and the score behind a `SolitaireView`."""

    columns: list[list[str]]
    fits: list[int]  # the columns that can take the drawn card
    wild: bool  # the drawn card is a black jack
    last_discard: str | None
    breakdown: list[ScoreLine]  # one for each kind, scored or not
    out_of_time: bool


class PublicView(TypedDict):
    stage: Stage | None
    stage_done: bool
    players: list[PlayerView]
    armed: bool
    floor: int | None
    offered: str | None
    round_winners: list[int]
    eliminated: int | None
    first_21: int | None
    champion: int | None
    bonus: BonusView | None
    what_if: BonusView | None
    solitaire: SolitaireView | None
    game: int | None
    mode: Literal["casual", "rehearsal", "show"] | None
    edition: EditionView | None  # none in solitaire
    stage_title: str  # "Round 1", "Head-to-Head Round", "High Card Playoff"
    abandoned: bool
    hold: bool
    winner: int | None  # of the round on screen
    control: int | None
    drawing_alone: int | None
    locked_out: list[int]  # seats that have missed the open question
    question: QuestionView | None  # from `ask` until its card is turned or the stage is decided
    tiebreak: TiebreakView | None
    board: BoardView | None
    what_if_board: BoardView | None
    tableau: TableauView | None


CueKind = Literal[
    "stage",  # a game or a stage begins
    "question",
    "buzz",  # seat
    "right",  # seat; before and after are points
    "wrong",  # seat; a timeout too
    "dead",  # nobody got the question
    "turn",  # card is turned face up; impact is the end of the flip
    "card",  # card lands in seat's hand or in column; before and after are totals
    "freeze",  # seat; after is the total
    "bust",  # seat or column, or neither for a card that fits nowhere; totals
    "21",  # seat or column; in solitaire, before and after are the score
    "prize",  # seat made the first 21, in an edition that pays for it
    "winner",  # seat won the round; before and after are points
    "eliminated",  # seat
    "level",  # a tiebreak's cards were equal
    "champion",  # seat; before and after are cash
    "chip",  # card is thrown out; before and after are chips
    "stop",  # before and after are cash
    "jackpot",  # before and after are cash
    "discard",  # solitaire: card
    "wild",  # solitaire: a black jack is drawn
    "attack",  # solitaire: column clears; before and after are the score
    "charlie",  # solitaire: column clears; before and after are the score
    "nudge",  # solitaire: column cannot take the card
    "finish",  # solitaire: the deck or the time has run out; before and after are the score
    "roll_open",
    "logo",  # the titles' logo lands
    "roll_meet",  # seat, unless it is of them all
    "roll_break",
    "roll_back",
    "roll_prize",
    "roll_credits",
    "roll_off",
]


class Cue(TypedDict):
    """Something that happens once. Picture, sound, lights and lamps share its impact."""

    id: str
    kind: CueKind
    impact_ms: int  # after its update is published
    seat: int | None
    column: int | None
    card: str | None
    cards: list[str]  # what a cleared solitaire column held, the last card included
    before: int | None
    after: int | None
    what_if: bool  # on the copy of the board: not real


class ClockView(TypedDict):
    left_s: float  # as the update was published
    running: bool


class Guest(TypedDict):
    """What `roll meet` tells of a contestant, beside their name."""

    seat: int
    town: str
    about: str
    photo: str | None  # one of the update's `pictures`


class Credit(TypedDict):
    role: str  # may be empty
    name: str


class RollView(TypedDict):
    """A piece of the programme that is on in place of the game. It holds its last picture."""

    kind: RollKind
    entry: int  # that began it
    elapsed_s: float  # as the update was published
    guests: list[Guest]  # meet
    picture: str | None  # prize: one of the update's `pictures`
    sponsor: str
    coming: str  # break: the title of the stage that follows it
    episode: str
    credits: list[Credit]


class Update(TypedDict):
    """One message of the programme feed. The first after connecting has no cues."""

    seq: int
    view: PublicView
    cues: list[Cue]
    air: Air
    clock: ClockView | None  # solitaire's
    pickup: bool  # a replayed moment, not the live game
    roll: NotRequired[RollView]
    pictures: NotRequired[list[str]]  # the game's picture files, for an output to fetch ahead
    has_rolled: NotRequired[bool]  # this game has had a roll, and so has music


def end_board_seconds(roll: RollView) -> float:
    """When the credits' last page has given way to the end board."""
    return math.ceil(len(roll["credits"]) / CREDITS_A_PAGE) * CREDITS_PAGE_MS / 1000


def roll_seconds(roll: RollView) -> float:
    """How long a roll takes to be seen. It then holds, or for a break, loops."""
    match roll["kind"]:
        case "open":
            return OPEN_MS / 1000
        case "meet":
            return 4.0 + 2.0 * len(roll["guests"])
        case "credits":
            return end_board_seconds(roll) + 4.0
        case _:
            return 6.0


def stakes(view: PublicView) -> Stakes:
    """How much rides on the next card, for the set's light and the music."""
    if view["stage_done"] or view["abandoned"] or view["what_if"]:
        return 0
    if view["stage"] == "bonus" and (bonus := view["bonus"]):
        return 2 if bonus["totals"].count(21) == len(bonus["totals"]) - 1 else 1
    if view["stage"] == "tiebreak":
        return 1
    # A lone ten or ace is one card from 21 too, but every round would then begin tense.
    close = any(
        each["status"] == "live" and len(each["cards"]) > 1 and 10 <= each["total"] < 21
        for each in view["players"]
    )
    return 0 if not close else 2 if view["stage"] == "round3" else 1


def blank_view() -> PublicView:
    """The public view before any game."""
    return PublicView(
        stage=None,
        stage_done=False,
        players=[],
        armed=False,
        floor=None,
        offered=None,
        round_winners=[],
        eliminated=None,
        first_21=None,
        champion=None,
        bonus=None,
        what_if=None,
        solitaire=None,
        game=None,
        mode=None,
        edition=None,
        stage_title="",
        abandoned=False,
        hold=False,
        winner=None,
        control=None,
        drawing_alone=None,
        locked_out=[],
        question=None,
        tiebreak=None,
        board=None,
        what_if_board=None,
        tableau=None,
    )


def blank_update() -> Update:
    """What an output shows until it hears from an engine."""
    return Update(seq=0, view=blank_view(), cues=[], air="full", clock=None, pickup=False)
