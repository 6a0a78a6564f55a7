"""Small files that describe a great deal. Each comes with its refusal, if it gets one."""

from tests.question_bank.office_files import (
    docx_parts,
    ods_cell,
    ods_parts,
    ods_row,
    paragraph,
    xlsx_parts,
    zipped,
)

_PAIR = '<row><c t="s"><v>2</v></c><c t="s"><v>2</v></c></row>'
_LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
_ALIASES = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


def _xlsx(rows, text="Why?", **more):
    return zipped(xlsx_parts(rows, ("Question", "Answer", text), **more))


HOSTILE = {
    "long string.xlsx": (lambda: _xlsx(_PAIR * 3000, "a " * 750_000), None),
    "repeated string.xlsx": (lambda: _xlsx(_PAIR * 90_000, "é " * 15_000), "characters"),
    "column IV.xlsx": (lambda: _xlsx('<row><c r="IV"><v>1</v></c></row>' * 600_000), "cells"),
    "styles.xlsx": (lambda: _xlsx("", styles="<a/>" * 5_000_000), "tags"),
    "cell styles.xlsx": (lambda: _xlsx("", styles="<xf/>" * 4_000_000), "entries"),
    "many rows.xlsx": (lambda: _xlsx("<row><c><v>1</v></c></row>" * 700_000), "entries"),
    "most rows.xlsx": (lambda: _xlsx(_PAIR * 99_000), None),
    "deep.xlsx": (lambda: _xlsx("<a>" * 1_000_000), "nested"),
    "repeats.ods": (
        lambda: zipped(
            ods_parts(ods_row([ods_cell("a", 'table:number-columns-repeated="9999"')], 10**6))
        ),
        "entries",
    ),
    "wide row.ods": (lambda: zipped(ods_parts(ods_row(["<a/>" * 4_000_000]))), "tags"),
    "paragraphs.docx": (lambda: zipped(docx_parts("<w:p/>" * 3_000_000)), "entries"),
    "long.docx": (lambda: zipped(docx_parts(paragraph("a) (" * 4_000_000))), "put Q:"),
    "deep.docx": (lambda: zipped(docx_parts("<w:p>" * 1_000_000)), "nested"),
    "entities.xml": (
        lambda: f'<!DOCTYPE quiz [<!ENTITY e0 "a">{_LAUGHS}]><quiz>&e9;</quiz>',
        "entities",
    ),
    "deep.xml": (lambda: "<?xml version='1.0'?>" + "<a>" * 1_000_000, "nested"),
    "aliases.yaml": (lambda: f"a0: &a0 [x]\n{_ALIASES}", "entries"),
    "long alias.yaml": (
        lambda: f"- &a {'x ' * 500_000}\n" + "- {q: *a, a: *a}\n" * 3000,
        "characters",
    ),
    "deep.yaml": (lambda: "[" * 1_000_000, "nested"),
    "comments.json": (lambda: "[" + '{"a": 1},' + "/* " * 300_000, "JSON"),
    "brackets.md": (lambda: ("[*" * 1400 + "\n") * 300, None),
    "spaces.txt": (lambda: ("Q" + " " * 11_000 + "x\n") * 100, "put Q:"),
    "blank.txt": (lambda: "Q: Why?\nA: So\n" + "\n" * 5_000_000, "blank lines"),
}
