"""The SQLite bank: its schema, queries, edits, duplicate checks, stacks and starter set."""
