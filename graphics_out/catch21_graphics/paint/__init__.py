"""Painting tools: sprites, image filters, lettering, and the compositor that makes frames."""
