"""Secrets planted wherever a program could let them slip are in the logs, and not in the bundle."""

import asyncio
import json
import logging
import sqlite3
import warnings
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catch21_control.diagnostics import recording
from catch21_control.diagnostics.capture import capture
from catch21_control.diagnostics.log_text import record_text, shareable_text
from catch21_control.home import default_settings, diagnostics_folder
from catch21_control.rules.cards import parse_card
from catch21_control.rules.refusal import Refusal
from catch21_control.server.tokens import host_token, kept_token
from catch21_ui.cli import main
from tests.planted import log_of

ANSWER, CARD, GIVEN_TOKEN, TAG = "Ouagadougou", "♠Q♠", "given-on-the-command-line", "04A1B2C3"
log = logging.getLogger("catch21_control.anything")


def bundled(tmp_path, *checks):
    out = tmp_path / "report.zip"
    main(["doctor", *(f"--only={check}" for check in checks), f"--bundle={out}"])
    with zipfile.ZipFile(out) as bundle:
        return {name: bundle.read(name).decode() for name in bundle.namelist()}


def slips(secret):
    """Each of these raises an exception that quotes it."""

    def chained():
        try:
            int(secret)
        except ValueError as error:
            error.add_note(secret)
            raise RuntimeError("later") from error

    def raising(error):
        raise error

    return [
        lambda: {}[secret],
        lambda: getattr(object(), secret),
        lambda: open(f"/{secret}/x"),  # noqa: PTH123
        lambda: compile(f"{secret} {secret} !", secret, "exec"),
        lambda: __import__(secret),
        lambda: parse_card(f"{secret}!"),
        lambda: sqlite3.connect(":memory:").execute(f"SELECT [{secret}]"),
        lambda: raising(OSError(secret, secret)),
        lambda: raising(ExceptionGroup(secret, [ValueError(secret)])),
        lambda: raising(ValueError(f"\n    at a:1 in {secret}\r  raised {secret}")),
        chained,
    ]


def test_no_planted_secret_is_in_the_bundle(tmp_path, monkeypatch):
    monkeypatch.setattr("catch21_control.diagnostics.handler.ERRORS_A_MINUTE", 1000)
    secrets = [ANSWER, CARD, GIVEN_TOKEN, kept_token(), host_token(kept_token())]
    with recording("engine"), warnings.catch_warnings():
        warnings.simplefilter("always")
        loop = asyncio.new_event_loop()
        for secret in secrets:
            for slip in slips(secret):
                try:
                    slip()
                except (Exception, Refusal):
                    log.exception("It failed on %s", secret)
            log.error(f"Formatted too early: {secret}")
            log.error({"answer": secret})
            log.error("Ouagadougou, in somebody else's source")
            warnings.warn(secret, stacklevel=1)
            loop.call_exception_handler({"message": secret, "handle": secret})
        loop.close()
    assert all(log_of("engine").count(secret) >= 10 for secret in secrets)
    with (diagnostics_folder() / "engine.log").open("a") as torn:
        torn.write(f"he rest of a line, {ANSWER}\n")
    for name in ("notes.txt", "old.log.1", "graphics.crash"):
        (diagnostics_folder() / name).write_text(" ".join(secrets))
    default_settings().write_text(f"""
        # The token is {GIVEN_TOKEN}
        [engine]
        port = 8022
        token = "{GIVEN_TOKEN}"
        [shoe.tags]
        {TAG} = "{CARD}"
        [[osc.bindings]]
        address = "/{ANSWER}"
        command = "card {CARD}"
        [[cues.osc]]
        args = ["{GIVEN_TOKEN}", 987654321]
    """)

    files = bundled(tmp_path, "settings", "errors")
    everything = "\n".join([*files, *files.values()]).lower()
    assert [each for each in [*secrets, TAG, "987654321"] if each.lower() in everything] == []
    assert json.loads(files["settings.json"])["engine"] == {"port": 8022, "token": "(withheld)"}
    assert "SQLite 3" in files["versions.txt"] and "KeyError" in files["doctor.txt"]
    for still_useful in (
        "Started: Catch 21",
        "raised KeyError",
        "after ValueError",
        "FileNotFoundError: [Errno 2] No such file or directory",
        "OperationalError: SQLITE_ERROR",
        "at catch21_control.rules.cards:",
        "> raise Refusal(",
    ):
        assert still_useful in files["logs/engine.log"]


@pytest.mark.parametrize("text", [f'[[midi.bindings]]\ntype = "{ANSWER} x', f"[{ANSWER}]\n"])
def test_a_complaint_about_the_settings_is_printed_and_not_bundled(tmp_path, capsys, text):
    default_settings().write_text(text)
    files = bundled(tmp_path, "settings")
    assert "In the settings file" in (said := capsys.readouterr().out) or "TOML" in said
    assert ANSWER not in "".join(files.values())


@pytest.mark.slow
@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text() | st.sampled_from(["\n", "\r", "\x85", "  raised ", "      > "])))
def test_no_text_of_an_exception_can_pass_for_a_shareable_line(pieces):
    text = "".join(f"{piece}{ANSWER}" * (len(piece) > 1) or piece for piece in pieces)
    record = logging.makeLogRecord({"msg": text, "levelno": 40})
    record.exc_info = (ValueError, ValueError(text), None)
    assert ANSWER not in shareable_text(record_text(capture(record)))
