"""An engine with devices on real sockets."""

import pytest

from tests.control.hardware.bench import Bench


@pytest.fixture
def bench(request, tmp_path, private_home, on_thread):
    """Its settings are the test file's `SETTINGS`, if it has any."""
    settings = getattr(request.module, "SETTINGS", "")
    with Bench(tmp_path, settings, on_thread=on_thread) as running:
        yield running
