"""One module for each check, with `check(files)`. Each is listed in `runner.CHECKS`."""
