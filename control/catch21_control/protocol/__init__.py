"""The types of what crosses from the engine to the console and the host's screen."""
