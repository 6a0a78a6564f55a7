"""Phones, tablets and browser sources: their links, their pages and their sockets."""
