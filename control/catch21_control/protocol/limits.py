"""Limits that HTTP and OSC share."""

CONNECTION_LIMIT = 64
