"""What the booth is told about the graphics outputs: `parts["outputs"]` of its view."""

from typing import Any, NotRequired, TypedDict

BROWSERS_ONLY = "No window: the picture goes to browsers"
"""The screen's `detail` from an output that only plays the sound."""


class OutputStatusView(TypedDict):
    ok: bool
    detail: str


class OutputView(TypedDict):
    client: str
    screen: OutputStatusView
    sound: OutputStatusView


class OutputsView(TypedDict):
    graphics: list[OutputView]
    errors: list[dict[str, Any]]  # each a `diagnostics.ProgramError`, from any process
    without_token: NotRequired[int]  # outputs whose reports do not count
    launched_answering: NotRequired[bool]  # whether the booth's own output is alive
