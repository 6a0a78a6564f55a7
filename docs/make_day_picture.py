"""Makes the picture in the taping-day page: `python -m docs.make_day_picture`."""

import os
import tempfile
from pathlib import Path

from catch21_ui.day import running_order
from catch21_ui.day.episode import Episode
from catch21_ui.widgets.application import start_app
from tests.question_bank.builders import fill, locked_stack, sums
from tests.studio import Engine, commands
from tests.ui.day.steps import graphics_output, open_day

PICTURE = Path(__file__).parent / "images" / "day.png"
SPOKEN = {"spoken": ("shiv-AWN", "", ""), "prize": "A weekend away", "prize_value": "600"}
DAY = [
    Episode("101", "season1", "show", ("Ana", "Ben", "Cy"), stack="blank"),
    Episode("102", "season2", "show", ("Siobhán", "Eli", "Fay"), stack="ep102", **SPOKEN),
    Episode("103", "celebrity", "show", ("Gus", "Hal", "Ida")),
    Episode("104", "revival", "show", ("Jo", "Kit", "Lu")),
    Episode("105", "week50k", "show", ("Max", "Nell", "Oz")),
]


def main(folder):
    os.environ["CATCH21_HOME"] = str(folder)
    start_app(offscreen=True)
    running_order.RunningOrder(episodes=DAY).save(running_order.default_path())
    bank = fill(folder / "bank.db", sums(46, status="approved"))
    locked_stack(bank, "ep102", questions=40, spares=6)
    with Engine(folder / "show.db", "--bank", bank) as engine:
        first = DAY[0].command("show") + " reveal=auto"
        engine.play([first, *commands("season1-freezes-and-jackpot")[1:]])
        with open_day(engine, bank) as op, graphics_output(op):
            op.press("Ctrl+Return")
            op.window.grab().save(str(PICTURE))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
