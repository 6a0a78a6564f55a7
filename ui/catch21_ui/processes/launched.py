"""How a process knows that the launcher is watching it."""

LAUNCHED = "CATCH21_LAUNCHED"  # set in its environment
