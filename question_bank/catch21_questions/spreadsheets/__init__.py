"""CSV, TSV, XLSX and ODS files as rows of text. Nothing here knows about questions."""
