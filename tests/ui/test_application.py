import subprocess
import sys

COUNT_WALKED = """
import gc
import catch21_ui.cli.graphics
from catch21_ui.widgets.application import start_app

imported = len(gc.get_objects())
app = start_app(offscreen=True)
print(imported, len(gc.get_objects()))
"""


def test_garbage_collection_on_air_does_not_walk_the_imported_modules():
    printed = subprocess.check_output([sys.executable, "-c", COUNT_WALKED], timeout=120)
    imported, walked = map(int, printed.split())
    assert walked < imported / 10
