"""The tools for a simulated box, built once."""

import pytest

from tests.control.hardware.box.board import Workshop
from tests.quick import slow_from_here


@pytest.fixture(scope="session")
def built_once():
    return []


@pytest.fixture
def workshop(built_once, tmp_path_factory):
    slow_from_here()
    if not built_once:
        built_once.append(Workshop(tmp_path_factory.mktemp("workshop")))
    return built_once[0]
