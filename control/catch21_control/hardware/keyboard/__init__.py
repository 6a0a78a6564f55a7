"""Buzzers that type. A window hears their keys, and sends each with its own time."""
