"""CSV, TSV and XLSX files as rows of text. Nothing here knows about questions."""
