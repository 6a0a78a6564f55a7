"""The host's view and the booth's. Like the public view, each is built field by field."""

from typing import cast

from catch21_control.engine.buzzing import on_this_question
from catch21_control.engine.parts import Part
from catch21_control.engine.show import Show
from catch21_control.feed.public_view import public_view
from catch21_control.protocol.booth import (
    Action,
    Alarm,
    AnswerGiven,
    BoothParts,
    BoothView,
    GameResult,
    HostCard,
    HostView,
    Payout,
    PressDetail,
    PressView,
)
from catch21_control.rules.choices import letter_of
from catch21_control.rules.commands import type_of
from catch21_control.rules.money import DOLLARS
from catch21_control.rules.referee import card_is_due
from catch21_control.rules.state import Game, Question
from catch21_control.taping.entries import Press, PressFlag
from catch21_control.taping.payouts import payouts_of
from catch21_control.taping.state import Taping
from catch21_control.text_direction import without_overrides
from catch21_control.views.director import next_roll, segment_view
from catch21_control.views.odds import odds
from catch21_control.views.previews import actions
from catch21_control.views.prompts import line_to_repeat, prompt, spoken

QUESTIONS_LOW = 10
_MOST_PRESSES = 200


def host_view(show: Show, stage_actions: list[Action] | None = None) -> HostView:
    """During a pick-up it is of the moment being shot again, with the line to repeat."""
    view, pickup = _live_host_view(show, stage_actions), show.desk.pickup
    if not (pickup and pickup.game):
        return view
    game = pickup.game
    return HostView(
        **pickup.showing["view"],
        host_card=_card_in_hand(game),
        waiting="Pick-up: this moment is being shot again",
        host_line=view["host_line"],
        spoken_names=[spoken(game, player.seat) for player in game.players],
        legal_choices=[],
        answer_left_s=None,
        host_message=view["host_message"],
    )


def _live_host_view(show: Show, stage_actions: list[Action] | None) -> HostView:
    taping, pickup = show.taping, show.desk.pickup
    game = taping.game if taping else None
    waiting, host_line = map(without_overrides, prompt(taping))
    if pickup and pickup.game:
        host_line = line_to_repeat(pickup.game)
    return HostView(
        **show.view(),
        host_card=_card_in_hand(game) if game else None,
        waiting="The log cannot be written: the show is held" if show.fault else waiting,
        host_line=host_line,
        spoken_names=[spoken(game, player.seat) for player in game.players] if game else [],
        legal_choices=[
            action
            for action in stage_actions or actions(show)
            if action["enabled"] and _is_a_contestants_choice(action)
        ],
        answer_left_s=taping.answer_left_s(show.clock.now_us()) if taping else None,
        host_message=show.desk.host_message,
    )


def booth_view(show: Show) -> BoothView:
    taping, desk = show.taping, show.desk
    game = taping.game if taping else None
    stage_actions = actions(show)
    presses = _presses(taping) if taping else []
    left, upcoming = show.questions_left, show.next_question
    alarms = {"log": f"The log cannot be written: {show.fault}."} if show.fault else {}
    live, update = _live_host_view(show, stage_actions), show.update()
    segment, roll, roll_due = None, None, False
    if taping:
        segment = segment_view(taping, show.clock.now_us())
        on = update["roll"]["kind"] if "roll" in update else ""
        roll, roll_due = next_roll(taping, live, on, segment)
    return BoothView(
        **live,
        revision=show.revision,
        entry=show.entry,
        update=update,
        timecode=desk.timecode.now(),
        timecode_source=desk.timecode.source,
        episode=game.options.episode if game else "",
        charity=game.options.charity if game else "",
        currency=game.options.currency if game else DOLLARS,
        actions=stage_actions,
        card_due=bool(taping and not taping.hold and not taping.held and card_is_due(taping.game)),
        card_held=bool(taping and taping.held),
        peeked=taping.held if taping and taping.peeked else None,
        exposed=list(taping.exposed) if taping else [],
        seen=sorted(game.seen - game.unaired) if game else [],
        presses=[PressView(seat=press["seat"], after_us=press["after_us"]) for press in presses],
        press_details=presses,
        odds=odds(game) if game else [],
        next_question=_host_card(upcoming, game.asked + 1) if game and upcoming else None,
        answers_given=_answers_given(taping) if taping else [],
        answer_aired=bool(taping and taping.answer_aired),
        questions_left=left,
        questions_low=left is not None and left <= QUESTIONS_LOW,
        alarms=[Alarm(key=key, text=text) for key, text in (alarms | desk.alarms).items()],
        log=list(show.recent),
        crew=dict(desk.crew),
        switches=desk.switches,
        pickup_entry=desk.pickup.entry if desk.pickup else None,
        segment=segment,
        next_roll=roll,
        roll_due=roll_due,
        payouts=payouts(taping) if taping else [],
        seal=taping.seal if taping else None,
        certified_by=taping.certified_by if taping else None,
        signatures=list(desk.signatures),
        log_path=str(show.journal.real_path) if show.journal.real_path else None,
        parts=_parts(show),
    )


def game_result(taping: Taping) -> GameResult:
    options = taping.game.options
    return GameResult(
        **public_view(taping),
        episode=options.episode,
        charity=options.charity,
        currency=options.currency,
        payouts=payouts(taping),
        seal=taping.seal,
        certified_by=taping.certified_by,
    )


def payouts(taping: Taping) -> list[Payout]:
    """Every payment and prize that stands, the prizes first."""
    return [
        Payout(
            seat=line.seat,
            what=line.prize or line.why,
            cash=0 if line.prize else line.whole,
            value=line.whole if line.prize else 0,
            why=line.why,
            in_kind=bool(line.prize),
            withdrawn=line.withdrawn,
            cash_cents=0 if line.prize else line.amount.cents,
            value_cents=line.amount.cents if line.prize else 0,
            currency=line.amount.currency,
        )
        for line in sorted(payouts_of(taping), key=lambda line: not line.prize)
    ]


def _answers_given(taping: Taping) -> list[AnswerGiven]:
    asked = taping.question_entry
    return [
        AnswerGiven(seat=entry.data.details["seat"] or 0, text=entry.data.text)
        for entry in taping.answers_given
        if entry.data.details["asked"] == asked
    ]


def _card_in_hand(game: Game) -> HostCard | None:
    return _host_card(game.toss_up.question, game.asked) if game.toss_up else None


def _host_card(question: Question, number: int) -> HostCard:
    return HostCard(
        text=question.text,
        answer=question.answer,
        accepted=list(question.accepted),
        choices=list(question.choices),
        category=question.category,
        note=question.note,
        source=question.source,
        title=question.title(number),
        letter=letter_of(question.answer, question.choices),
    )


def _is_a_contestants_choice(action: Action) -> bool:
    command = type_of(action["command"])
    return command is not None and command.spec.contestants_choice


def _parts(show: Show) -> BoothParts:
    parts = BoothParts()
    for part in show.attachments:
        if isinstance(part, Part):
            parts.update(part.booth_parts())
        else:
            parts.update(cast(BoothParts, {part.name: dict(part.view())}))
    return parts


def _flag(press: Press, taping: Taping, any_timed: bool) -> PressFlag | None:
    """Over Wi-Fi most close races are unresolved. The log says so, but only a show is told."""
    routine = press.flag == "unresolved" and any_timed and taping.game.options.mode != "show"
    return None if routine else press.flag


def _presses(taping: Taping) -> list[PressDetail]:
    presses = on_this_question(taping)
    any_timed = any(press.timed for press in presses)
    return [
        PressDetail(
            seat=press.seat,
            after_us=round((press.at_ns - presses[0].at_ns) / 1000),
            outcome=press.outcome,
            device=press.device,
            clock=press.clock,
            resolution_us=None if press.resolution_ns is None else press.resolution_ns / 1000,
            flag=_flag(press, taping, any_timed),
        )
        for index, press in enumerate(presses)
        if index < _MOST_PRESSES or press.outcome == "won" or press.flag
    ]
