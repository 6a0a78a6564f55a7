"""What becomes of one press. The arbiter has already put the presses in order."""

from msgspec.structs import replace

from catch21_control.engine.clock import Clock
from catch21_control.engine.origin import Origin, Stamp
from catch21_control.machine_clock import CLOCK_RESOLUTION_NS
from catch21_control.rules.tossup import why_barred
from catch21_control.taping.entries import DeviceTime, Press, PressFlag, PressOutcome
from catch21_control.taping.state import Taping


def judge_press(taping: Taping, seat: int, origin: Origin, clock: Clock) -> tuple[Press, str]:
    """The press as the log keeps it, and why it did not win the floor, if it did not."""
    game, stamp = taping.game, origin.stamp
    at_ns = clock.from_monotonic(stamp.at_ns) if stamp else clock.now_ns()
    timed = stamp.timed if stamp else None
    if timed:
        timed = replace(timed, arrived_ns=clock.from_monotonic(timed.arrived_ns))
    outcome, why = _outcome(taping, seat, at_ns, origin)
    live = game.open_question is not None
    leader = _leader(taping) if outcome == "late" else None
    rival = leader if leader and leader.seat != seat else None
    resolution_ns = max(stamp.resolution_ns, CLOCK_RESOLUTION_NS) if stamp else None
    both_ns = (resolution_ns or 0, (leader and leader.resolution_ns) or 0)
    # A device's clock is measured apart from any other, so the two errors may add up.
    finest_ns = sum(both_ns) if timed or (leader and leader.timed) else max(both_ns)
    if leader and timed and (gap_ns := gap_on_one_clock(timed, leader.timed)) is not None:
        at_ns, resolution_ns, finest_ns = leader.at_ns + gap_ns, timed.grain_ns, timed.grain_ns
    flag = _flag(stamp, at_ns, rival, finest_ns) if stamp and rival else None
    if timed and timed.clamped_by_ns and live and outcome != "bounce":
        flag = "clamped"
    penalised = outcome == "early" and live and game.options.arm == "manual" and not taping.hold
    press = Press(
        seat,
        outcome,
        at_ns,
        device=origin.source,
        clock=stamp.clock if stamp else "order",
        resolution_ns=resolution_ns,
        question=taping.question_entry if live else None,
        margin_ns=at_ns - leader.at_ns if leader else None,
        penalty_ms=game.options.early_penalty_ms if penalised else 0,
        tie=stamp.tie if stamp else (),
        flag=flag,
        timed=timed,
    )
    return press, why


def gap_on_one_clock(press: DeviceTime | None, other: DeviceTime | None) -> int | None:
    """How much later than `other` it was made, if one device timed both and both are believed."""
    if not press or not other or press.clock_id != other.clock_id:
        return None
    believed = not (press.clamped_by_ns or other.clamped_by_ns)
    return (press.device_us - other.device_us) * 1000 if believed else None


def on_this_question(taping: Taping) -> list[Press]:
    """The earliest first. A bounce is no press of its own."""
    asked = taping.question_entry
    presses = (p for p in taping.presses if asked and p.question == asked and p.outcome != "bounce")
    return sorted(presses, key=lambda press: press.at_ns)


def _outcome(taping: Taping, seat: int, at_ns: int, origin: Origin) -> tuple[PressOutcome, str]:
    game, stamp = taping.game, origin.stamp
    name, toss_up = game.name(seat), game.open_question
    if stamp and stamp.bounce:
        return "bounce", f"{name}’s buzzer bounced."
    if not toss_up:
        return "late" if game.toss_up else "early", "No question is open."
    if why := why_barred(game, seat):
        return "locked out", why
    if toss_up.floor == seat:
        return "late", f"{name} already has the floor."
    # The buzzers open when they are shown as armed. Only the sender that armed them knew sooner.
    in_turn = origin.sender_id == taping.armed_by or bool(stamp and stamp.in_turn)
    too_soon = (at_ns + _doubt_ns(stamp)) // 1000 < taping.opens_at_us and not in_turn
    held = bool(stamp) and taping.was_armed_before_the_hold(at_ns // 1000)
    if too_soon or not (taping.armed or toss_up.floor or held):
        closed = "the show is on hold" if taping.hold else "the buzzers are not armed"
        return "early", f"{name} is too early: {closed}."
    if at_ns < taping.penalty_until_ns.get(seat, 0):
        return "locked out", f"{name} pressed early and is locked out for a moment."
    if toss_up.floor:
        return "late", f"{name} is too late: {game.name(toss_up.floor)} has the floor."
    if held:
        return "held", f"{name} pressed in time, but the show was held before the floor was given."
    return "won", ""


def _doubt_ns(stamp: Stamp | None) -> int:
    """How much later than its stamp a timed press may really have been made."""
    if not stamp or not stamp.timed:
        return 0
    return min(stamp.resolution_ns, stamp.timed.arrived_ns - stamp.at_ns)


def _leader(taping: Taping) -> Press | None:
    """The press that won the floor now held; none if the judge gave it."""
    toss_up, asked = taping.game.open_question, taping.question_entry
    won = next((press for press in reversed(taping.presses) if press.outcome == "won"), None)
    return won if won and toss_up and (won.seat, won.question) == (toss_up.floor, asked) else None


def _flag(stamp: Stamp, at_ns: int, leader: Press, finest_ns: int) -> PressFlag | None:
    if leader.seat in stamp.tie:
        return "tie"
    if at_ns < leader.at_ns:
        return "earlier stamp"
    return "unresolved" if at_ns - leader.at_ns < finest_ns else None
