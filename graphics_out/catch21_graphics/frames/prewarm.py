"""Runs every scene and cue once, off air, to learn which sprites to paint ahead."""

from collections.abc import Callable, Iterator

from catch21_control import onair
from catch21_control.onair import CueKind, PublicView, Stage, Update
from catch21_graphics.art import cards, effects, opening, titles
from catch21_graphics.paint.sprite_canvas import SpriteKey
from catch21_graphics.paint.sprites import Placement, is_transient
from catch21_graphics.timeline import Timeline

AGES = (0.12, 0.3, 0.45, 0.6, 1.0, 60.0)
"""The moments, in seconds after its impact, at which each cue is sampled."""
ROLL_AGES = (0.45, 1.2, 2.3, 4.3, 6.3, 8.2, 9.6, 10.3, 10.9)


def sprites(placements: Callable[[Timeline, float], list[Placement]]) -> Iterator[SpriteKey]:
    """The costly sprites that `placements` can ask for in mid-animation.

    A sprite that only appears on a cut, such as the slate, is left out: painting it late cannot
    make an animation stutter.
    """
    yield from map(cards.face, cards.DECK)
    seen: set[SpriteKey] = set()
    cued = ((update, AGES if update["cues"] else AGES[-1:]) for update in _updates())
    for update, ages in (*cued, *((update, ROLL_AGES) for update in _rolls())):
        timeline = Timeline()
        timeline.push(update, 0.0)
        for age in ages:
            for art in (each.art for each in placements(timeline, age)):
                if art not in seen and not is_transient(art):
                    seen.add(art)
                    yield from _with_variants(art)


def _with_variants(art: SpriteKey) -> list[SpriteKey]:
    """The sprite, and for a digit, a chip or a piece of confetti, all the others of its set."""
    if art.paint is titles.digit("0", 0, 0, "text").paint:
        marks = "AKQJ" if art.args[0] == "A" else "0123456789"
        return [art, *(art._replace(args=(mark, *art.args[1:])) for mark in marks)]
    if art.paint is effects.confetto(0, 0).paint:
        return [art._replace(args=(art.args[0], pose)) for pose in range(effects.CONFETTI_POSES)]
    if art.paint is opening.tumbling_chip(0, 0, 0).paint:
        return [art._replace(args=(*art.args[:2], pose)) for pose in range(opening.CHIP_POSES)]
    return [art]


def _updates() -> Iterator[Update]:
    blank = onair.blank_update()
    for view, kinds in _views():
        for left_s in (300, 5):
            yield {**blank, "view": view, "clock": {"left_s": left_s, "running": False}}
        for kind in kinds:
            # A big cue straight after another plays in a smaller form, with sprites of its own.
            for cues in ([_cue(kind)], [_cue(kind), _cue(kind)]):
                yield {**blank, "view": view, "cues": cues}


def _rolls() -> Iterator[Update]:
    """Each roll, in each of its forms."""
    guests = [onair.Guest(seat=seat, town="?", about="?", photo=None) for seat in (1, 2, 3)]
    bare = [each | {"town": "", "about": ""} for each in guests]
    forms: list[tuple[onair.RollKind, list[onair.Guest]]] = [
        ("open", []), ("meet", guests), ("meet", bare), ("meet", guests[:1]),
        ("break", guests), ("prize", []), ("credits", []),
    ]  # fmt: skip
    for kind, shown in forms:
        roll = onair.RollView(
            kind=kind, entry=1, elapsed_s=0, guests=shown, picture=None, sponsor="?", coming="?",
            episode="", credits=[onair.Credit(role="", name="?")],
        )  # fmt: skip
        view = _view("round1") | {"eliminated": 3}
        yield {**onair.blank_update(), "view": view, "roll": roll, "cues": [_cue("roll_open")]}


def _cue(kind: CueKind) -> onair.Cue:
    return onair.Cue(
        id="",
        kind=kind,
        impact_ms=0,
        seat=1,
        column=None,
        card="AS",
        cards=["AS"],
        before=0,
        after=100,
        what_if=False,
    )


def _views() -> Iterator[tuple[PublicView, tuple[CueKind, ...]]]:
    """A view of each state that has artwork of its own, with the cues that lead to it."""
    yield from _rounds()
    yield from _bonus_round()
    over = _view("over", champion=1, first_21=1)
    yield over, ("stage",)
    yield over | {"players": [each | {"cash": 0} for each in over["players"]]}, ()
    yield from _solitaire()


def _rounds() -> Iterator[tuple[PublicView, tuple[CueKind, ...]]]:
    play = _view("round1")
    yield play | {"offered": "AS", "control": 1, "mode": "rehearsal"}, ("stage", "right", "wrong")
    for choices in ([], ["a", "b", "c"]):
        for text in ("?", "?" * 300):
            asked = onair.QuestionView(
                number=1, text=text, category="", choices=choices, status="dead", answer="a"
            )
            yield play | {"question": asked, "floor": 1, "locked_out": [2]}, ("buzz",)
            yield play | {"question": {**asked, "status": "answered"}}, ()
            yield play | {"question": {**asked, "answer": None}}, ()
    soft = [each | {"cards": ["AS"], "chips": 0} for each in play["players"]]
    yield play | {"players": soft}, ()
    yield _view("round1", "frozen", 18), ("freeze",)
    yield _view("round1", "bust", 22), ("bust",)
    yield _view("round1", "live", 21), ("21", "prize")
    yield play | {"winner": 1, "stage_done": True}, ("winner",)
    final = _view("round3", champion=1)
    yield final | {"players": final["players"][:2], "winner": 1, "stage_done": True}, ("champion",)
    high = [onair.HighCard(seat=seat, card=card) for seat, card in enumerate(("AS", "KS"), 1)]
    for held in ([], high):
        draw = onair.TiebreakView(kind="call", seats=[1, 2], cards=held, caller=1, call="first")
        yield _view("tiebreak") | {"tiebreak": draw}, ()
        yield _view("tiebreak") | {"tiebreak": draw, "eliminated": 2, "stage_done": True}, ()


def _bonus_round() -> Iterator[tuple[PublicView, tuple[CueKind, ...]]]:
    board = onair.BoardView(columns=[[], [], []], chips=1, must_play=True, dead_card=None)
    bonus = onair.BonusView(totals=[21, 22, 5], result=None)
    play = _view("bonus", champion=1) | {"bonus": bonus, "board": board}
    yield play | {"offered": "AS"}, ("stage", "chip", "21", "bust")
    yield play | {"board": {**board, "dead_card": "AS"}}, ()
    yield play | {"what_if": bonus, "what_if_board": board}, ()
    yield play | {"bonus": {**bonus, "result": "stopped"}}, ("stop",)
    yield play | {"bonus": {"totals": [21, 21, 21], "result": "jackpot"}}, ("jackpot",)


def _solitaire() -> Iterator[tuple[PublicView, tuple[CueKind, ...]]]:
    tableau = onair.TableauView(
        columns=[[], [], [], []],
        fits=[1],
        wild=True,
        last_discard=None,
        breakdown=[
            {"kind": kind, "count": 0, "points": 0} for kind in ("21", "attack", "charlie", "time")
        ],
        out_of_time=False,
    )
    game = onair.SolitaireView(totals=[0, 0, 0, 0], score=1000, cards_left=51)
    play = _view("solitaire") | {"solitaire": game, "tableau": tableau, "offered": "JS"}
    yield play | {"tableau": {**tableau, "wild": False}}, ()
    yield play, ("21", "attack", "charlie", "nudge")
    yield play | {"stage_done": True}, ("finish",)
    yield play | {"stage_done": True, "tableau": {**tableau, "out_of_time": True}}, ()


def _view(
    stage: Stage,
    status: onair.Status = "live",
    total: int = 10,
    champion: int | None = None,
    first_21: int | None = None,
) -> PublicView:
    players = [
        onair.PlayerView(
            seat=seat, name="", cards=[], total=total, status=status, points=0, chips=1, cash=26000
        )
        for seat in (1, 2, 3)
    ]
    edition = onair.EditionView(
        name="", title="", points=True, ladder=[1, 2, 3, 4], prize="?", charity=False
    )
    return onair.blank_view() | {
        "stage": stage,
        "stage_title": "?",
        "players": players,
        "edition": edition,
        "champion": champion,
        "first_21": first_21,
    }
