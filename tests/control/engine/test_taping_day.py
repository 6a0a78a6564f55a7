"""The procedure around a game: what has aired, whose cards, names, pick-ups and signing off."""

import json

import pytest

from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.story import read_story
from catch21_control.audit.verify import verify
from catch21_control.engine.origin import Origin, Stamp
from catch21_control.engine.questions import QuestionSource
from catch21_control.feed.playback import corrected
from catch21_control.reports.record import questions
from catch21_control.taping import retractions
from catch21_control.views.booth import booth_view, host_view
from catch21_control.views.previews import preview
from tests.control.stories import ANA_WINS_A_ROUND, at_the_bonus, each, refused, story, wins
from tests.question_bank.builders import fill, locked_stack, sums
from tests.studio import new_show, play

DEAL = "card KS; card 9H; card 8D"
ANA_MAY_FREEZE = f"{DEAL}; {wins(1, '5C')}; ask; buzz 1; correct"
SHOE = Origin("shoe", shoe=True)


def alarms(show):
    return [alarm["key"] for alarm in booth_view(show)["alarms"]]


def listed(show, game=None):
    found = irregularities(read_story(show.journal, game))
    return [(each.what, each.detail) for each in found]


def action(show, command):
    return next((a for a in booth_view(show)["actions"] if a["command"] == command), None)


def host_line(show):
    return host_view(show)["host_line"]


@pytest.fixture
def stacked(tmp_path):
    """A show dealt, on a locked stack of six questions and two spares."""
    bank = tmp_path / "bank.db"
    fill(bank, sums(8, status="approved"))
    locked_stack(bank, "ep1", questions=6, spares=2)
    show = new_show(tmp_path / "log.db", QuestionSource(bank))
    yield play(show, f"game season1 Ana Ben Cy mode=show questions=ep1; {DEAL}")
    show.close()


def test_an_earlier_game_is_certified_during_a_later_one_and_both_stay_whole(tmp_path):
    log = tmp_path / "log.db"
    show = play(new_show(log), "game season2 Ana Ben Cy; abandon storm; game season2 Di Ed Flo")
    play(show, f"{DEAL}; ask; certify-game 1 Sam Steady; buzz 2")
    (signature,) = booth_view(show)["signatures"]
    assert (show.taping.certified_by, show.view()["floor"]) == (None, 2)
    assert show.recent[-2]["text"] == "Game 1 is certified by Sam Steady"
    assert "already certified, by Sam Steady" in refused(show, "certify-game 1 Pat")
    assert "finished" in refused(show, "certify-game 2 Pat")
    assert "no game 3" in refused(show, "certify-game 3 Pat")
    first, second = (read_story(show.journal, game) for game in (1, 2))
    assert (first.broken_at, second.broken_at, second.taping.certified_by) == (None, None, None)
    assert [entry.kind for entry in first.entries] == ["start", "play", "certify"]
    in_sql = show.journal.connection.execute("SELECT certified_by, seal FROM games").fetchall()
    assert in_sql == [("Sam Steady", signature["seal"]), (None, None)]
    assert first.taping.seal == signature["seal"]
    show.close()
    show = play(new_show(log), "abandon storm; certify-game 2 Pat")
    assert show.taping.certified_by == "Pat"
    show.close()
    assert verify(log, [signature["seal"]]).ok


@pytest.mark.parametrize("back", ["undo", "rewind 6 the judges reverse it"])
@pytest.mark.parametrize("settled", ["correct", "skip"])
def test_a_question_reopened_after_its_answer_aired_is_an_alarm_until_it_is_void(settled, back):
    show = story(f"{DEAL}; ask; buzz 1; {settled}", settings="mode=rehearsal")
    assert "answer has been on air" in " ".join(preview(show, back)["changes"])
    assert alarms(play(show, back)) == ["aired-answer"]
    play(show, "dismiss; resume; wrong")
    assert (alarms(show), booth_view(show)["answer_aired"]) == (["aired-answer"], True)
    assert host_line(show) == "Stand by."
    play(show, "void it was on air; resume; ask")
    assert (alarms(show), booth_view(show)["answer_aired"]) == ([], False)
    assert [what for what, _ in listed(show)].count("Already aired") == 2


def test_a_wrong_answer_taken_back_gave_nothing_away():
    show = story(f"{DEAL}; ask; buzz 1; wrong; undo", settings="mode=show")
    assert (alarms(show), booth_view(show)["answer_aired"]) == ([], False)


def test_a_rewind_offers_each_aired_card_to_be_burnt_or_to_stand():
    show = story(f"{DEAL}; rewind 2 out of turn", settings="mode=show")
    assert (booth_view(show)["exposed"], alarms(show)) == (["9H", "8D"], ["aired-card"])
    assert alarms(play(show, "burn seen; resume")) == ["aired-card"]
    assert "already been seen" in refused(show, "card 9H")
    assert "aired-card" not in alarms(play(show, "card 8D"))


def test_cards_that_aired_in_a_later_stage_are_remembered_when_it_comes_again():
    show = story(f"{ANA_WINS_A_ROUND}; card 2C; rewind 9 too soon; resume", settings="mode=show")
    assert booth_view(show)["exposed"] == []
    assert (booth_view(play(show, "next"))["exposed"], alarms(show)) == (["2C"], ["aired-card"])


@pytest.mark.parametrize(
    "correction", ["fix 9H 9D misread", "replay lights", "undo; resume; card 7D"]
)
def test_a_misread_card_or_a_fresh_deck_leaves_nothing_exposed(correction):
    show = story(f"{DEAL}; {correction}", settings="mode=show")
    assert (booth_view(show)["exposed"], alarms(show)) == ([], [])


def test_these_alarms_add_no_entry_so_a_script_can_still_name_entries_by_number():
    show = story(f"{DEAL}; undo; resume; card 8D", settings="mode=show")
    kinds = [entry.kind for entry in show.journal.entries(1)]
    assert kinds[4:] == ["undo", "hold", "resume", "play"]


@pytest.mark.parametrize("cure", ["burn dropped", "reveal", "put-back", "deck dropped"])
def test_the_second_card_alarm_ends_with_the_held_card_and_may_still_be_dismissed(cure):
    show = story("card 2C", settings="reveal=manual")
    refused(show, "card 3C", SHOE)
    assert (alarms(show), alarms(play(show, cure))) == (["card"], [])
    assert "no such alarm" in refused(play(show, "dismiss card"), "dismiss card")
    play(show, "abandon storm; game season2 Di Ed Flo")
    assert "Alarm" not in dict(listed(show))


def test_a_game_takes_cards_only_from_its_own_shoe(tmp_path):
    assert "real cards" in refused(story("card KS", settings="shoe=real"), "draw")
    show = play(new_show(tmp_path / "log.db"), "game season2 Ana Ben Cy shoe=builtin; draw")
    (card,) = each(show, "cards")[0]
    other = "2C" if card != "2C" else "3C"
    assert "draw the card" in refused(show, f"card {other}")
    assert "cannot misread" in refused(show, f"fix {card} {other} why")
    assert "real shoe" in refused(show, f"card {other}", SHOE)
    assert alarms(show) == ["card"]
    play(show, f"undo; card {card}").close()
    assert verify(tmp_path / "log.db").ok


def test_a_first_draw_among_real_cards_must_be_confirmed_in_a_show():
    show = story("card KS", settings="mode=show")
    assert action(show, "draw")["costly"]
    assert not action(play(show, "draw"), "draw")["costly"]
    assert not action(story(settings="mode=show"), "draw")["costly"]


@pytest.mark.parametrize("slip", ["draw", "card 6D"])
def test_a_held_card_made_by_a_key_is_put_back_and_the_ruling_stands(slip):
    show = story(f"{ANA_MAY_FREEZE}; {slip}", settings="mode=show")
    assert action(show, "put-back")["enabled"]
    booth = booth_view(play(show, "put-back"))
    assert (booth["card_held"], booth["control"], booth["hold"]) == (False, 1, False)
    assert "Card put back" in dict(listed(show))
    play(show, "card 6D", SHOE)
    assert action(show, "put-back") is None
    assert "real shoe" in refused(show, "put-back")


def test_a_pickup_is_of_the_corrected_game_and_gives_the_host_the_line_again():
    mistakes = f"{DEAL}; ask; buzz 1; correct; card 5C; fix 5C 6C misread; rename 1 Anna"
    show = story(f"{mistakes}; pickup 8", settings="mode=show")
    assert host_line(show) == "That’s right, Anna."
    play(show, "pickup go")
    view = show.update()["view"]
    assert (view["offered"], view["players"][0]["name"]) == ("6C", "Anna")
    assert host_line(show) == "It’s the 6♣. Anna, keep it or pass it?"
    assert (host_view(show)["hold"], booth_view(show)["hold"]) == (False, True)
    assert host_line(play(show, "pickup end")) == "Stand by."
    moments = corrected(show.journal.entries(1))
    assert {moment.update["view"]["players"][0]["name"] for moment in moments} == {"Anna"}


@pytest.mark.parametrize("back", ["rewind 2 why", "replay why", "void why"])
def test_a_name_stays_corrected_whatever_is_taken_back(tmp_path, back):
    show = play(new_show(tmp_path / "log.db"), f"game season2 Ana Ben Cy; {DEAL}; ask")
    play(show, f"rename 2 Siân; say 2 shahn; {back}")
    assert (each(show, "name")[1], host_view(show)["spoken_names"][1]) == ("Siân", "shahn")
    show.close()
    assert verify(tmp_path / "log.db").ok


def test_a_rewind_that_took_a_name_back_in_the_first_release_still_verifies(tmp_path, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(retractions, "rewind", retractions.rewind_names_too)
        show = play(new_show(tmp_path / "log.db"), f"game season2 Ana Ben Cy; {DEAL}")
        assert each(play(show, "rename 2 Benny; rewind 2 why"), "name")[1] == "Ben"
        show.close()
    verdict = verify(tmp_path / "log.db")
    assert (verdict.ok, verdict.differences) == (True, [])


@pytest.mark.parametrize(("name", "said"), [("BÉN", "behn"), ("Ken", "Ken")])
def test_a_spoken_name_leaves_with_its_contestant(name, said):
    assert host_view(story(f"rename 2 {name}", settings="say2=behn"))["spoken_names"][1] == said


def test_two_contestants_of_one_name_are_told_apart():
    show = story(f"{DEAL}; ask; buzz 2")
    assert "another contestant has" in preview(show, "rename 1 ben")["changes"][0]
    late = refused(play(show, "rename 1 Ben"), "buzz 1")
    assert late == "Ben (seat 1) is too late: Ben (seat 2) has the floor."


def test_the_host_is_told_of_the_first_21_once():
    show = story(settings="prize='a sofa'")
    assert host_line(show) == "The first 21 wins a sofa. A card for Ana."
    one_round = ANA_WINS_A_ROUND.removesuffix("; next")
    assert host_line(play(show, one_round)).endswith("And that first 21 wins a sofa!")
    assert "sofa" not in host_line(play(show, "next")) + host_line(play(show, one_round))


def test_the_host_is_told_what_a_stop_risks_and_offers_nothing_in_the_what_if():
    show = at_the_bonus("card AS; card KH; card KD; card KC; place 1")
    assert (
        host_line(show) == "Ana, take $2,000, or go on for $6,000? Bust, and you leave with $1,000."
    )
    play(show, "stop; card AH; place 2")
    assert host_line(show) == "Let’s see what would have come next."


@pytest.mark.parametrize("edition", ["season1", "revival"])
def test_the_next_question_is_the_one_asked_and_only_the_booth_sees_it(edition):
    show = story(DEAL, edition)
    for _ in range(3):
        upcoming = booth_view(show)["next_question"]
        assert json.dumps(upcoming["text"]) not in json.dumps([host_view(show), show.update()])
        assert booth_view(play(show, "ask; skip"))["host_card"] == upcoming


def test_a_question_passed_over_is_logged_without_its_words_and_is_not_spent(stacked):
    passed = booth_view(stacked)["next_question"]
    booth = booth_view(play(stacked, "pass-over out of date"))
    assert (booth["next_question"]["title"], booth["questions_left"]) == ("Question 2", 7)
    assert (
        "Passed over",
        "The next question (question 1) is passed over: out of date",
    ) in listed(stacked)
    assert passed["text"] not in str(list(stacked.journal.rows()))
    assert booth_view(play(stacked, "ask"))["host_card"]["title"] == "Question 2"
    play(stacked, "abandon storm; game season1 Di Ed Flo mode=show questions=ep1")
    assert booth_view(stacked)["next_question"] == passed
    assert "from the bank" in refused(story(DEAL, settings="questions=blank"), "pass-over why")


def test_a_spare_is_shown_as_its_printed_card_is(stacked):
    card = booth_view(play(stacked, "ask; void misread; resume; ask"))["host_card"]
    assert (card["title"], card["choices"]) == (
        "Spare 1",
        sorted(card["choices"], key=str.casefold),
    )
    assert card["choices"]["ABC".index(card["letter"])] == card["answer"]
    assert stacked.view()["question"]["choices"] == card["choices"]
    assert stacked.recent[-1]["text"] == "Question 1 (the stack’s spare 1)"


def test_the_answer_given_is_spelt_out_and_reaches_the_report(stacked):
    third = booth_view(play(stacked, "ask; buzz 2; wrong"))["host_card"]["choices"][2]
    assert "not had the floor" in refused(stacked, "answer-given 1 c")
    revision = stacked.revision
    booth = booth_view(play(stacked, "answer-given 2 c"))
    assert (booth["answers_given"], booth["revision"]) == (
        [{"seat": 2, "text": f"C: {third}"}],
        revision,
    )
    assert f"Ben said “C: {third}”" in str(questions(read_story(stacked.journal)).rows)


def test_a_floor_given_by_key_is_listed_only_where_there_are_buzzers():
    show = story(f"{DEAL}; ask; buzz 1; wrong", settings="mode=show")
    assert "Floor by key" not in dict(listed(show))
    play(show, "buzz 2", Origin("box", stamp=Stamp(2_000_000, "kernel", 20_000)))
    by_key = [detail for what, detail in listed(show) if what == "Floor by key"]
    assert by_key == ["Ana was given the floor from script, not by a buzzer"]
