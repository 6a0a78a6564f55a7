"""Painting needs a Qt application."""

import pytest


@pytest.fixture(autouse=True)
def _application(qapp):
    pass
