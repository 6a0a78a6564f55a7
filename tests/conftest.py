"""An engine for any test, and no way to the real display or the user's own files."""

import gc
import os
import sys

import pytest

from tests.studio import Engine

pytest_plugins = ["tests.quick"]

os.environ["QT_QPA_PLATFORM"] = "offscreen"


def pytest_configure(config):
    config.addinivalue_line("markers", "linux_rig(what): needs Linux, so `make windows` omits it")
    # Where bytecode may not be written beside the source, every child would compile it afresh.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        folder = str(config.rootpath / ".pytest_cache" / "bytecode")
        os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix = folder
        sys.dont_write_bytecode = False


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("CATCH21_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def on_thread(request):
    """Whether this test's engine can do without a process of its own."""
    return request.node.get_closest_marker("process") is None


@pytest.fixture
def engine(tmp_path, private_home, on_thread):
    with Engine(tmp_path / "show.db", on_thread=on_thread) as running:
        yield running


@pytest.fixture(autouse=True, scope="module")
def no_leftover_widgets():
    """Qt crashes if one of this module's threads sets off the collection of the last one's windows.

    What survives is frozen, so that the next collection does not look through it all again.
    """
    gc.collect()
    gc.freeze()
