"""Simulated contestants, dealer and host. They watch the public view, and act over real OSC."""

import asyncio
import contextlib
import random
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

import aiohttp

from catch21_control.errors import Problem
from catch21_control.hardware.routing.devices import station_of
from catch21_control.hardware.simulator.devices import SimulatedDevice, SimulatedOscDevice
from catch21_control.hardware.simulator.turns import Move, TurnPlanner
from catch21_control.onair import BEAT_MS, PublicView, Update, blank_view
from catch21_control.rules.commands import split

_FIRST_CONTACT_S = 3
_RESTART_S = 30
_ANSWER_S = 2  # with no change by then, the command was lost or refused
_BIG_MOMENTS = ("bust", "21", "freeze", "prize", "winner", "champion", "stop", "jackpot", "stage")


@dataclass
class _DealtCard:
    """The card that last left the shoe."""

    card: str
    place_in_deck: tuple[str | None, int]
    tries: int = field(default=0, compare=False)


class Cast:
    def __init__(
        self,
        engine_url: str,
        osc_address: tuple[str, int],
        *,
        seats: Collection[int] = (1, 2, 3),
        dealer: bool = True,
        host: bool = True,
        seed: int | None = None,
        pace: float = 1.0,
        devices: SimulatedDevice | None = None,
        director: Callable[[], object] | None = None,
    ) -> None:
        """A `pace` of 1 leaves time for each animation; 0 is as fast as the engine allows.

        Presses and cards go through `devices`, if given, and all else by UDP to `osc_address`.
        `director` is called on a thread before and after each stage; play waits for it.
        """
        self.seed = random.SystemRandom().randrange(10**6) if seed is None else seed
        self._url, self._pace, self._host = engine_url.rstrip("/"), pace, host
        self._osc = SimulatedOscDevice(osc_address)
        self._director = director
        self._devices = devices or self._osc
        self._turns = TurnPlanner(self.seed, seats, dealer=dealer, host=host)
        self._view = blank_view()
        self._update_arrived = asyncio.Event()
        self._connected = self._restarted = False
        self._still_at = 0.0  # when the picture's last animation ends
        self._dealt: _DealtCard | None = None

    def run(self, stop: threading.Event | None = None) -> None:
        """Play until the game under way, or the first to start, is over; or until `stop` is set."""
        with contextlib.closing(self._osc):
            asyncio.run(self._run(stop or threading.Event()))

    async def _run(self, stop: threading.Event) -> None:
        self._update_arrived, self._connected = asyncio.Event(), False
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=10)) as session:
            jobs = (self._watch(session), self._play(session), _stopped(stop))
            tasks = [asyncio.create_task(job) for job in jobs]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            done.pop().result()

    async def _watch(self, session: aiohttp.ClientSession) -> None:
        give_up_at = time.monotonic() + _FIRST_CONTACT_S
        while time.monotonic() < give_up_at:
            with contextlib.suppress(aiohttp.ClientError, OSError, ValueError):
                async with session.ws_connect(f"{self._url}/feed") as feed:
                    async for message in feed:
                        if message.type is aiohttp.WSMsgType.TEXT and "view" in message.json():
                            self._on_update(message.json())
            if self._connected:
                self._connected, self._restarted = False, True
                self._update_arrived.set()
                give_up_at = time.monotonic() + _RESTART_S
            await asyncio.sleep(0.1)
        raise Problem(f"No engine answers at {self._url}.")

    def _on_update(self, update: Update) -> None:
        if update["pickup"]:
            return
        for cue in update["cues"]:
            ends_ms = cue["impact_ms"] + (BEAT_MS if cue["kind"] in _BIG_MOMENTS else 300)
            self._still_at = max(self._still_at, time.monotonic() + ends_ms / 1000 * self._pace)
        self._view, self._connected = update["view"], True
        self._turns.watch(self._view)
        self._update_arrived.set()

    async def _play(self, session: aiohttp.ClientSession) -> None:
        await self._until(lambda: self._connected and self._view["game"] is not None)
        game, refused = self._view["game"], False
        stage = None
        while self._view["game"] == game and not _is_over(view := self._view):
            if view["mode"] == "show":
                raise Problem("A simulator cannot take part in a show.")
            if view["stage_done"] or view["stage"] != stage:
                stage = view["stage"]
                await self._direct()
            moves = self._moves(view, refused)
            acted = await self._act(moves, view, session)
            refused = not await self._wait_for_change(view, _ANSWER_S if acted else None)
            await self._until(lambda: self._connected)
        await self._direct()

    async def _direct(self) -> None:
        if self._director:
            await asyncio.sleep(max(self._still_at - time.monotonic(), 0) + self._pace)
            await asyncio.to_thread(self._director)

    def _moves(self, view: PublicView, refused: bool) -> list[Move]:
        restarted, self._restarted = self._restarted, False
        if restarted and view["hold"] and self._host:
            return [Move(1, "resume")]
        moves = self._turns.moves(view, refused=refused)
        if not moves or not moves[0].card:
            return moves
        dealt, place = self._dealt, self._turns.place_in_deck
        if not dealt or moves[0].card != dealt.card or place[0] != dealt.place_in_deck[0]:
            return moves
        # That card is out of the shoe but not on air: it is held, or was lost, burnt or refused.
        dealt.tries += 1
        if place != dealt.place_in_deck or (self._host and dealt.tries > 3):
            self._turns.throw_away(dealt.card)
            self._dealt = None
            return self._moves(view, refused)
        if not self._host:
            return moves if restarted else []
        return [Move(0, "reveal")] if dealt.tries % 2 else moves

    async def _act(self, moves: list[Move], view: PublicView, web: aiohttp.ClientSession) -> bool:
        if not moves:
            return False
        first, *trailing = moves
        wait_s = first.after_s * (1 if first.real_time else self._pace)
        if await self._wait_for_change(view, max(self._still_at - time.monotonic(), 0) + wait_s):
            return False
        dealt = _DealtCard(first.card, self._turns.place_in_deck) if first.card else None
        self._send(first.command)
        for move in trailing:  # close presses arrive even after the floor is won
            await asyncio.sleep(move.after_s * self._pace)
            self._send(move.command)
        if dealt:
            self._dealt = self._dealt if self._dealt == dealt else dealt
            if self._host and await self._is_held(view, web):
                self._send("reveal")
        return True

    async def _is_held(self, view: PublicView, web: aiohttp.ClientSession) -> bool:
        """Whether the card just dealt is held. The view does not say, but it stays unchanged."""
        if await self._wait_for_change(view, 0.05 + 0.7 * self._pace):
            return False
        with contextlib.suppress(aiohttp.ClientError, OSError):
            async with web.get(f"{self._url}/state") as reply:
                return bool(await reply.json() == view)
        return False

    def _send(self, command: str) -> None:
        words = split(command)
        (self._devices if station_of(words) else self._osc).send(words)

    async def _wait_for_change(self, view: PublicView, within_s: float | None) -> bool:
        """Whether the game moved on, or the engine went away, in that time."""

        def changed() -> bool:
            return self._view != view or self._restarted

        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._until(changed), within_s)
        return changed()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._update_arrived.clear()
            await self._update_arrived.wait()


def _is_over(view: PublicView) -> bool:
    return view["stage"] == "over" or (view["stage"] == "solitaire" and view["stage_done"])


async def _stopped(stop: threading.Event) -> None:
    while not stop.is_set():
        await asyncio.sleep(0.05)
