"""Questions typed in any regular layout, in plain text, Markdown or a Word document.

`lines` tells what each line is, `pattern` what the file repeats, `entries` gathers a question's
lines, `drafting` finds its answer, and `reader` keeps the pattern that explains the file best.
"""
