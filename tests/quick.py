"""`pytest --quick`, which leaves out the slow tests. Most of them need no mark.

Left out are a test that starts another program or opens the console, at the moment it tries to; one
that drives Qt through the fixtures `qtbot` or `op`; all but the first three values of a parameter
named `seed`; and a test marked `slow` or `process`. The `quick` mark keeps a test in, whatever it
does. The run ends by naming the slowest that are left.
"""

import sys
import traceback
from collections import Counter
from pathlib import Path

import pytest

_MARKS = {
    "slow": "takes half a second or more, so --quick leaves it out",
    "process": "its engine is a real process, which it can kill, so --quick leaves it out",
    "quick": "--quick runs it, though it starts a program or opens the console",
}
_SLOW_FIXTURES = {"qtbot", "op"}
_SEEDS = 3
_ADVICE_ABOVE_S = 1.0
_LEFT_OUT = "left out by --quick"
_TESTS = Path(__file__).parent

_must_be_quick = False  # of the test that is running


def slow_from_here():
    """For a helper to call before it does something costly. Ends the test in a quick run."""
    if _must_be_quick:
        pytest.skip(_LEFT_OUT)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_configure(config):
    for name, meaning in _MARKS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")
    if config.getoption("quick"):
        config.pluginmanager.register(QuickRun())
        sys.addaudithook(_notice_new_programs)


def _notice_new_programs(event, args):
    """Only the tests' own calls count: the product must not have a skip raised inside it."""
    if event == "subprocess.Popen":
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
        caller = next(
            each for each in frames if each.f_globals["__name__"] not in ("subprocess", "psutil")
        )
        if Path(caller.f_code.co_filename).is_relative_to(_TESTS):
            slow_from_here()


def _known_to_be_slow(item):
    if item.get_closest_marker("quick"):
        return False
    if item.get_closest_marker("slow") or item.get_closest_marker("process"):
        return True
    if _SLOW_FIXTURES.intersection(item.fixturenames):
        return True
    return hasattr(item, "callspec") and item.callspec.indices.get("seed", 0) >= _SEEDS


class QuickRun:
    def __init__(self):
        self._seconds = Counter()

    def pytest_collection_modifyitems(self, config, items):
        slow = set(filter(_known_to_be_slow, items))
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        global _must_be_quick
        _must_be_quick = item.get_closest_marker("quick") is None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_teardown(self):
        """Cleaning up is never cut short."""
        global _must_be_quick
        _must_be_quick = False

    def pytest_report_teststatus(self, report):
        if report.skipped and _LEFT_OUT in str(report.longrepr):
            return "deselected", "", "SLOW"
        return None

    def pytest_runtest_logreport(self, report):
        self._seconds[report.nodeid] += report.duration

    def pytest_terminal_summary(self, terminalreporter):
        """Only advice, since a busy machine slows any test."""
        for test, seconds in self._seconds.most_common(5):
            if seconds > _ADVICE_ABOVE_S:
                terminalreporter.line(f"{seconds:.1f} s, so consider @pytest.mark.slow: {test}")
