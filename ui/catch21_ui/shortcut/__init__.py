"""Adds the booth to the desktop's menu, with its icon."""
