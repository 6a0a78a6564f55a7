"""What differs between two states of a game, for previews and reports of a correction."""

from msgspec.structs import replace

from catch21_control.rules.bonus import in_play
from catch21_control.rules.cards import pretty, total
from catch21_control.rules.state import Game, Player


def differences(before: Game, after: Game) -> list[tuple[str, str, str]]:
    """Each fact that changed: what it is, what it was, and what it is now."""
    pairs = list(zip(before.players, after.players, strict=True))
    renamed = [(f"Seat {a.seat}", a.name, b.name) for a, b in pairs if a.name != b.name]
    before = replace(before, players=tuple(replace(a, name=b.name) for a, b in pairs))
    old, new = _facts(before), _facts(after)
    changed = [what for what in {**old, **new} if old.get(what) != new.get(what)]
    return renamed + [(what, old.get(what, "none"), new.get(what, "none")) for what in changed]


def _facts(game: Game) -> dict[str, str]:
    facts = {"Stage": game.stage_title + (", decided" if game.done else "")}
    for player in game.players:
        holdings = _holdings(game, player)
        facts |= {f"{player.name}’s {what}": value for what, value in holdings.items()}
    seats = {
        "Floor": game.toss_up.floor if game.toss_up else None,
        "Control": game.control,
        "Round winner": game.winner,
        "Eliminated": game.eliminated,
        "Champion": game.champion,
    }
    facts |= {what: game.name(seat) for what, seat in seats.items() if seat}
    if game.offered:
        facts["On offer"] = pretty(game.offered)
    if game.toss_up:
        facts["Question"] = game.toss_up.status
    if game.tiebreak and game.tiebreak.cards:
        facts["High cards"] = " ".join(pretty(card) for _, card in game.tiebreak.cards)
    if game.board:
        board = in_play(game)
        facts["Columns"] = ", ".join(map(str, [*board.totals, *filter(None, [board.result])]))
    if game.tableau:
        facts["Columns"] = ", ".join(str(total(cards)) for cards in game.tableau.columns)
        facts["Score"] = str(game.tableau.score)
    return facts


def _holdings(game: Game, player: Player) -> dict[str, str]:
    hand = str(player.total) + ("" if player.status == "live" else f" ({player.status})")
    return {
        "hand": hand,
        "points": f"{player.points:,}",
        "chips": str(player.chips),
        "cash": game.cash_of(player.seat),
        "prizes": ", ".join(f"{each.name} ({each.worth})" for each in player.prizes) or "none",
    }
