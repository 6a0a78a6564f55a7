"""The built-in shoe: committed to before its first card, and shown once its stage has ended."""

import random

from catch21_control.journal.store import LogReader
from catch21_control.rules.cards import DECK, Card
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.decks import deck_name, seeded_order, top_card
from catch21_control.taping.entries import Data, Draft, Shuffle, commitment_to
from catch21_control.taping.state import Taping


def draw(taping: Taping, log: LogReader, rng: random.Random) -> tuple[Card, str, list[Draft]]:
    """The next card, the commitment that it comes from, and the entry that makes a new one."""
    game = taping.game
    deck = deck_name(game)
    committed = [shuffle for shuffle in taping.shuffles.values() if shuffle.deck == deck]
    # A log rebuilt without its secrets gets a new shuffle, with a commitment of its own.
    secret = _opened(committed[-1], log) if committed else None
    drafts = []
    if not secret:
        secret = _shuffle(deck, game.options.seed, rng)
        drafts = [Draft("shuffle", Data(shuffle=Shuffle(deck, secret.commitment)), secret=secret)]
    card = top_card(secret.order, game)
    if not card:
        raise Refusal("The deck is through.")
    return card, secret.commitment, drafts


def show_orders(taping: Taping, log: LogReader, *, finished: bool) -> list[Draft]:
    """Entries that open the commitments of the stage being left; all of them once `finished`."""
    due = (
        _opened(shuffle, log)
        for shuffle in taping.shuffles.values()
        if not shuffle.order and (finished or shuffle.deck.startswith(taping.game.stage))
    )
    return [Draft("shoe", Data(shuffle=secret)) for secret in due if secret]


def _opened(shuffle: Shuffle, log: LogReader) -> Shuffle | None:
    secret = shuffle if shuffle.order else log.secret(shuffle.commitment)
    honest = secret and commitment_to(secret.salt, secret.order) == shuffle.commitment
    return secret if honest else None


def _shuffle(deck: str, seed: int | None, rng: random.Random) -> Shuffle:
    order = tuple(rng.sample(DECK, len(DECK))) if seed is None else seeded_order(seed, deck)
    salt = rng.randbytes(16).hex()
    return Shuffle(deck, commitment_to(salt, order), salt, order)
