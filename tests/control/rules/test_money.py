"""Sums as people write them, prizes, and corrections to what was won."""

import pytest

from catch21_control.rules.commands import parse
from catch21_control.rules.money import Sum, read_sum
from catch21_control.rules.refusal import Refusal
from catch21_graphics.theme import load_theme
from tests.studio import commands, new_show, play

PLAYS = commands("season1-freezes-and-jackpot")[1:]


def played(settings="", *more):
    return play(new_show(), "\n".join([f"game season1 Ana Ben Cy {settings}", *PLAYS, *more]))


@pytest.mark.parametrize(
    ("text", "usual", "cents", "currency"),
    [
        ("$599.99", "USD", 59_999, "USD"),
        ("€600", "USD", 60_000, "EUR"),
        ("1.200,5 €", "USD", 120_050, "EUR"),
        ("1\u202f200,50 euros", "USD", 120_050, "EUR"),
        ("CHF 1’200.-", "USD", 120_000, "CHF"),
        ("0.500", "USD", 50, "USD"),
        ("600", "GBP", 60_000, "GBP"),
        ("$600", "CAD", 60_000, "CAD"),
        ("$600", "EUR", 60_000, "USD"),
        ("$600 CAD", "USD", 60_000, "CAD"),
    ],
)
def test_a_sum_is_read_as_it_was_meant_and_written_so_that_it_reads_back(
    text, usual, cents, currency
):
    found = read_sum(text, usual)
    assert found == Sum(cents, currency) == read_sum(found.typed(usual), usual)
    assert read_sum(str(found)) == found


@pytest.mark.parametrize(
    "text", ["", "$", "lots", "5k", "1,200,50", "12.3456", "€5 GBP", "-5", "500-600", "9" * 11]
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal):
        read_sum(text)


def test_everyone_but_the_champion_is_consoled_and_cash_stays_whole_on_air():
    show = played("consolation=Cards consolation_value=€9.99 consolation_cash=250.50")
    game = show.taping.game
    assert [game.cash_of(seat) for seat in (1, 2, 3)] == ["$26,000", "$250.50", "$250.50"]
    assert [player["cash"] for player in show.view()["players"]] == [26_000, 250, 250]
    assert [len(player.prizes) for player in game.players] == [0, 1, 1]
    assert game.player(2).prizes[0].worth == Sum(999, "EUR")


def test_cash_and_prizes_are_corrected_and_each_is_one_step_for_undo():
    show = played("", "adjust-cash 1 -$0.01 a fee", "adjust-prize 2 'A car' 9000 late")
    play(show, "adjust-prize 2 'a CAR' 8999.99 the invoice")
    assert show.taping.game.cash_of(1) == "$25,999.99"
    assert [(each.name, str(each.worth)) for each in show.taping.game.player(2).prizes] == [
        ("A car", "$8,999.99")
    ]
    assert play(show, "adjust-prize 2 'A car' none declined").taping.game.player(2).prizes == ()
    assert play(show, "undo; undo").taping.game.player(2).prizes[0].worth == Sum(900_000)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("adjust-cash 2 -1 no", "cannot go below 0"),
        ("adjust-cash 1 €5 no", "cash is in USD"),
        ("adjust-cash 1 0 no", "change nothing"),
        ("adjust-cash 1 5", "needs a reason"),
        ("adjust-prize 2 Boat none no", "has not won “Boat”"),
        ("game season1 A B C consolation_cash=€5", "the game’s is USD"),
        ("game season1 A B C currency=beans", "not a currency"),
        ("game season1 “Mary Ann” Ben Cy", "in “Mary is a curly one"),
        ("game season1 A B C prize=‘A red car’", "in prize=‘A is a curly one"),
        ("adjust-prize 1 “A red car” 5 late", "in “A is a curly one"),
        ("backup “My disk”", "in “My is a curly one"),
    ],
)
def test_a_refusal_names_its_cause(command, why):
    assert why in played().submit(command).error


def test_curly_quotes_are_ordinary_text_where_they_break_nothing():
    assert parse("game season1 “Bo” D’Arcy Cy").args[1:3] == ("“Bo”", "D’Arcy")


def test_a_replaced_contestant_does_not_inherit_a_legal_name():
    show = play(new_show(), "game season1 Ana Ben Cy 'legal1=Ana Ash' 'legal2=Ben Birch'")
    play(show, "rename 1 ANA; rename 2 Dee; card 2C; legal-name 3 Cy Cedar; replay a fault")
    assert [player.legal for player in show.taping.game.players] == ["Ana Ash", "", "Cy Cedar"]


def test_the_picture_writes_sums_in_the_games_currency():
    theme = load_theme()
    editions = [played(each).view()["edition"] for each in ("", "currency=gbp", "currency=CHF")]
    assert [theme.money(1000, each) for each in editions] == ["$1,000", "£1,000", "CHF 1,000"]
