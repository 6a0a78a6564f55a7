"""Fixtures for tests in a real browser: Playwright, driving the system's Chromium."""

import contextlib
import shutil

import pytest

from tests.quick import slow_from_here

INSECURE_HOST = "studio.test"
"""The one name that the browser resolves: to loopback, but it is no secure context."""

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
]


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Chromium is not installed: run `sh setup.sh dev`"
    names = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.*"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*_QUIET, names])


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop on this thread, so `asyncio.run` fails until the file ends."""
    slow_from_here()
    with chromium() as running:
        yield running


@pytest.fixture
def open_page(browser):
    """Each page is another device. A script's error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def opened(url, width=390, height=844, **device):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
