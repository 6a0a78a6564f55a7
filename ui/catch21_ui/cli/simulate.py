"""`catch21 simulate`: buzzers and a card shoe, over the protocols that real ones use."""

import argparse
import contextlib
import random
import socket
import sys
import threading
import time
from collections.abc import Iterable
from urllib.parse import urlsplit

from catch21_control.errors import Problem
from catch21_control.hardware.routing.devices import BUZZERS, SEATS
from catch21_control.hardware.simulator import Cast
from catch21_control.hardware.simulator.devices import (
    SimulatedDevice,
    SimulatedMidiDevice,
    SimulatedOscDevice,
)
from catch21_control.rules.cards import DECK, parse_card, pretty
from catch21_control.rules.refusal import Refusal
from catch21_control.settings import Settings
from catch21_ui.cli import options

_HELP = """Type one of these, then Enter:
  1, 2, 3 or spare   press that buzzer; "2 1" presses both, in that order
  a card, as in 10H  the shoe reads it
  c                  the shoe reads the next card of a shuffled deck
  shuffle            take a fresh deck
  q                  quit"""
_PLUG_IN_S = 1.0  # for the engine to find a new MIDI port
_HEARTBEAT_S = 1.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--via", choices=("udp", "tcp", "midi"), default="udp", help="default: OSC over UDP")
    add("--heartbeat", action="store_true", help="send heartbeats, so that quitting is an alarm")
    add("--seed", type=int, metavar="N", help="repeat the same cards and choices")
    add("--osc-port", type=options.port, metavar="N", help="default: as in the settings")
    options.add_engine(parser)
    options.add_settings(parser)
    add = parser.add_argument_group("playing by itself").add_argument
    add("--auto", action="store_true", help="contestants and dealer play the game under way")
    add("--seats", type=_seats, default=(1, 2, 3), metavar="1,2,3", help="or none")
    add("--no-dealer", action="store_true", help="leave the cards to someone else")
    add("--host", action="store_true", help="also ask, rule and go on, as an operator would")
    add("--pace", type=_pace, default=1.0, metavar="X", help="1 is real time, 0 flat out")


def run(args: argparse.Namespace) -> int:
    settings = options.settings(args)
    url = options.engine(args, settings).http()
    osc = (urlsplit(url).hostname or "", args.osc_port or settings.osc.port)
    _check_listening(osc)
    with contextlib.closing(_stand_in(args.via, osc, settings)) as devices:
        if args.heartbeat:
            threading.Thread(target=_beat, args=(SimulatedOscDevice(osc),), daemon=True).start()
        if not args.auto:
            return _by_hand(devices, random.Random(args.seed))
        cast = Cast(
            url,
            osc,
            seats=args.seats,
            dealer=not args.no_dealer,
            host=args.host,
            seed=args.seed,
            pace=args.pace,
            devices=devices,
        )
        print(f"Playing with seed {cast.seed}, as soon as a game is under way.", flush=True)
        cast.run()
    print("The game is over.")
    return 0


def _check_listening(osc: tuple[str, int]) -> None:
    """UDP gives no error when nobody listens, so try TCP, which the engine has on that port too."""
    try:
        socket.create_connection(osc, timeout=3).close()
    except (OSError, UnicodeError):
        raise Problem(f"No engine is listening for OSC on {osc[0]} port {osc[1]}.") from None


def _stand_in(via: str, osc: tuple[str, int], settings: Settings) -> SimulatedDevice:
    if via != "midi":
        return SimulatedOscDevice(osc, tcp=via == "tcp", shoe=True)
    port = SimulatedMidiDevice(settings.midi.system)
    time.sleep(_PLUG_IN_S)
    return port


def _by_hand(devices: SimulatedDevice, rng: random.Random) -> int:
    if sys.stdin.isatty():
        print(_HELP)
    deck: list[str] = []
    status = 0
    for line in sys.stdin:
        words = line.lower().split()
        if words[:1] in (["q"], ["quit"]):
            break
        try:
            for command in list(_commands(words, deck, rng)):
                devices.send(command)
                what = f"Buzzer {command[1]}" if command[0] == "buzz" else pretty(command[1])
                print(f"{what} sent", flush=True)
        except Refusal:
            print(f"“{line.strip()[:40]}” is not a seat, a card, c, shuffle or q.", file=sys.stderr)
            status = 0 if sys.stdin.isatty() else 1
    return status


def _commands(words: list[str], deck: list[str], rng: random.Random) -> Iterable[list[str]]:
    for word in words:
        if word in BUZZERS:
            yield ["buzz", word]
            continue
        if word == "shuffle" or not deck:
            deck[:] = rng.sample(DECK, len(DECK))
        if word != "shuffle":
            card = deck[0] if word == "c" else parse_card(word)
            deck[:] = [other for other in deck if other != card]
            yield ["card", card]


def _beat(osc: SimulatedOscDevice) -> None:
    while True:
        for station in (*SEATS, "shoe"):
            osc.send(["heartbeat", station])
        time.sleep(_HEARTBEAT_S)


def _seats(text: str) -> tuple[int, ...]:
    seats = [] if text.lower() == "none" else text.replace(",", " ").split()
    if not set(seats) <= set(SEATS):
        raise argparse.ArgumentTypeError(f"{text} is not a list of seats, such as 2,3")
    return tuple(map(int, seats))


def _pace(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= 100:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text} is not a pace from 0 to 100")
