"""The pages in a real browser."""

import random
import re

import pytest
from playwright.sync_api import expect

from catch21_control.home import home
from catch21_control.settings import save_settings
from tests.browser import INSECURE_HOST, browser, open_page  # noqa: F401
from tests.control.hardware.bench import DEAL, Bench
from tests.studio import wait_until

MARKUP = "<img src=x onerror=alert(1)><b>&amp;</b>"
# The remote is deaf for a quarter of a second after each tap, which a whole game cannot afford.
QUICK_TAPS = (
    "const later = setTimeout; setTimeout = (f, ms, ...a) => later(f, ms == 250 ? 0 : ms, ...a)"
)

expect.set_options(timeout=30_000)


@pytest.fixture
def engine(tmp_path, private_home, on_thread):
    with Bench(tmp_path, f'engine.hosts = ["{INSECURE_HOST}"]', on_thread=on_thread) as running:
        running.links = running.request("/links")[1]
        yield running


def buzz(phone):
    phone.get_by_role("button", name="Buzz", exact=True).tap(force=True)


def set_hidden(phone, hidden):
    """As a lock screen does."""
    phone.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def shows(phone, state):
    expect(phone.locator("body")).to_have_attribute("data-state", state)


def test_three_phones_and_the_remote_play_a_whole_game(engine, open_page):  # noqa: F811
    # By name, as on a studio's network, a page is not in a secure context.
    links = {role: url.replace("127.0.0.1", INSECURE_HOST) for role, url in engine.links.items()}
    phones = {seat: open_page(links[f"seat{seat}"], has_touch=True) for seat in (1, 2, 3)}
    remote = open_page(links["remote"])
    assert remote.evaluate("isSecureContext") is False
    remote.evaluate(f"() => {{ {QUICK_TAPS} }}")
    engine.play("game season2 Ana Ben Cy seed=7")
    rng, missed = random.Random(7), False
    while (view := engine.booth())["stage"] != "over":
        lit = [action["command"] for action in view["actions"] if action["enabled"]]
        if view["armed"]:
            seat = int(rng.choice([each for each in lit if each.startswith("buzz")])[-1])
            shows(phones[seat], "armed")
            buzz(phones[seat])
            shows(phones[seat], "first")
            if not missed:
                shows(phones[seat % 3 + 1], "late")
                remote.get_by_role("button", name="Wrong").click()
                shows(phones[seat], "locked")
                missed = True
            continue
        total = next((p["total"] for p in view["players"] if p["seat"] == view["control"]), 0)
        wishes = ["freeze"] * (total > 16) + [
            "correct",
            "next",
            "keep",
            "draw",
            "ask",
            "stop",
            "place",
            "choose",
        ]
        command = next(each for wish in wishes for each in lit if each.startswith(wish))
        button = remote.locator(f'#actions [data-command="{command}"]')
        expect(remote.locator("#line")).to_have_text(view["waiting"])
        button.click()
        if next(each for each in view["actions"] if each["command"] == command)["costly"]:
            expect(button).to_contain_text("Tap again")
            button.click()
        wait_until(lambda: engine.booth()["revision"] != view["revision"])
    shows(phones[view["champion"]], "won")
    shows(phones[view["eliminated"]], "out")
    assert {entry.source.split()[0] for entry in engine.entries("play")} == {"phone", "remote"}
    assert "phone" in {press.clock for press in engine.presses()}


def test_names_stay_text_and_fit_on_every_page(engine, open_page):  # noqa: F811
    engine.play([f'game season2 "{MARKUP}" {"W" * 40} Cy', *DEAL.split(";"), "ask", "buzz 1"])
    overflowing = """() => [...document.querySelectorAll("h1, h2, button, main")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.outerHTML)"""
    engine.play("tell <b>wrap</b> up")
    page = open_page(engine.url, 360, 640)
    for role in ("seat1", "seat2", "host", "judge", "remote"):
        page.goto(engine.links[role])
        expect(page.locator("body")).to_contain_text(MARKUP)
        assert page.locator("img, h1 b, h2 b").count() == 0
        assert page.get_by_text("<b>wrap</b> up").is_visible() == (role in ("host", "remote"))
        assert page.evaluate(overflowing) == []


def test_the_judge_notes_an_answer_rules_and_passes_over_the_next(engine, open_page):  # noqa: F811
    engine.play(f"game season2 Ana Ben Cy; {DEAL}; ask; buzz 2")
    judge, booth = (
        open_page(engine.links["judge"]),
        wait_until(lambda: (b := engine.booth())["next_question"] and b),
    )
    expect(judge.locator("#question")).to_contain_text(booth["host_card"]["answer"])
    judge.get_by_label("What Ben said").fill('D\'Arcy "#1" \\')
    judge.get_by_role("button", name="Note it").click()
    expect(judge.locator("#given-list")).to_contain_text('D\'Arcy "#1" \\')
    expect(judge.locator("#next")).to_contain_text(booth["next_question"]["text"])
    judge.get_by_label("Why pass over it").fill("too like the last")
    judge.get_by_role("button", name="Pass over").click()
    expect(judge.locator("#next")).not_to_contain_text(booth["next_question"]["text"])
    judge.get_by_role("button", name=re.compile("^Right")).click()
    wait_until(lambda: engine.state()["control"] == 2)


def test_the_remote_enters_a_real_card_undoes_it_and_rolls(engine, open_page):  # noqa: F811
    engine.play("game season2 Ana Ben Cy")
    remote = open_page(engine.links["remote"])
    for name in ("Enter a real card", "10", "10 of hearts"):
        remote.get_by_role("button", name=name, exact=True).click()
    wait_until(lambda: engine.state()["players"][0]["cards"] == ["10H"])
    for name in ("Undo", "Same card again", "Roll…", "Break"):
        remote.get_by_role("button", name=name).click()
    assert wait_until(lambda: engine.booth()["update"].get("roll"))["kind"] == "break"
    assert engine.state()["players"][0]["cards"] == ["10H"]


def test_the_remotes_undo_puts_a_held_card_back_as_the_consoles_does(engine, open_page):  # noqa: F811
    engine.play("game season2 Ana Ben Cy reveal=manual; card 9S; reveal; card 2C")
    remote = open_page(engine.links["remote"])
    remote.get_by_role("button", name="Undo").click()
    wait_until(lambda: not engine.booth()["card_held"])
    assert engine.state()["players"][0]["cards"] == ["9S"]


def test_the_pages_follow_the_theme_and_stay_dark_behind_their_text(engine, open_page, tmp_path):  # noqa: F811
    pages = [open_page(engine.links[role]).locator("html") for role in ("seat1", "judge")]
    (tmp_path / "ours.toml").write_text('based_on = "salon"\ncolours.backdrop = "#ffffff"')
    for theme, backdrop in (("salon", "rgb(4, 32, 26)"), ("ours.toml", "rgb(40, 40, 40)")):
        save_settings(tmp_path / "settings.toml", "output", {"theme": theme})
        for page in pages:
            expect(page).to_have_css("background-color", backdrop)
            expect(page).to_have_css("--trim", "rgb(210,168,90)")


@pytest.mark.process
def test_a_phone_says_when_it_is_cut_off_and_comes_back_by_itself(engine, open_page):  # noqa: F811
    engine.play(f"game season2 Ana Ben Cy; {DEAL}; ask")
    phone = open_page(engine.links["seat1"], has_touch=True)
    shows(phone, "armed")
    wait_until((home() / "links.json").exists)
    engine.kill()
    expect(phone.get_by_role("button")).to_have_text("Not connected")
    buzz(phone)
    engine.start()
    engine.play("arm")
    shows(phone, "armed")
    assert engine.presses() == []  # the press that could not be sent is not sent later
    set_hidden(phone, True)
    assert "Ana’s buzzer has stopped" in wait_until(engine.alarms)[0]
    set_hidden(phone, False)
    wait_until(lambda: not engine.alarms())
    second = open_page(engine.links["seat1"])
    expect(second.get_by_role("button")).to_have_text("Seat taken")
    phone.reload()
    shows(phone, "armed")
    buzz(phone)
    shows(phone, "first")
    engine.play("revoke seat1")
    expect(phone.get_by_role("button")).to_have_text("Link closed")
