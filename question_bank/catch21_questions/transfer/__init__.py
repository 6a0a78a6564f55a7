"""Importing a question file into a bank, and exporting questions to a file."""
