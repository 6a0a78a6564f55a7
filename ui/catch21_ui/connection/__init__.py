"""A window's connection to the engine. Importing this package loads no Qt."""
