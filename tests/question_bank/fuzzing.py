"""A sample for each reader, and ways to damage it."""

import re

from tests.question_bank import office_files as office
from tests.question_bank.readers.test_documents import moodle
from tests.question_bank.readers.test_typed_text import CHOICE_LAYOUTS, OPEN_LAYOUTS, typed

_WORD = "".join(
    office.paragraph(text, level)
    for text, level in [("Why?", 0), (office.run("So", "<w:b/>"), 1), ("No", 1)] * 2
) + office.table([["Question", "Answer"], ["Who?", "Ann"]])
_KEYED = typed("{n}. {q}\n{cs}\n", "{l}) {c}") + "\nAnswers\n" + typed("{n}. {L}\n")
_MOODLE = moodle("multichoice", "<p>Why?</p>", (100, "So"), (0, "No")) * 2
_CELLS = '<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" s="0"><v>1.5</v></c></row>'

SAMPLES = {
    "open.txt": [typed(each) for each in OPEN_LAYOUTS],
    "choices.txt": [_KEYED, *(typed(*each) for each in CHOICE_LAYOUTS)],
    "quiz.md": [
        *(typed(*each) for each in CHOICE_LAYOUTS[-6:]),
        "# A\n| Question | Answer |\n|--|--|\n| *Why*? | `So` |\n```\nx\n```\n![a](b)\n",
    ],
    "quiz.csv": [
        "Question,A,B,,Question,Answer\nWhy?,*So,No,,Who?,<b>Ann</b>\nHow?,x,y*,,When?,Now\n",
        'Question;Answer 1;Correct 1;Answer 2;Correct 2\n"Why; so?";So;1;No;0\n',
        "Art,Why?,So,No,A\nArt,Who?,Bo,Ann,B\n",
    ],
    "quiz.json": ['[{"q": "Why?", "options": ["*So", "No",], /* a */}, {"Who?": ["Ann"]},]'],
    "quiz.yaml": [
        "a: &a [x, y]\nb:\n- q: Why?\n  <<: {wrong: *a}\n  a: So\nc:\n  Who is it?: [Ann]\n"
    ],
    "quiz.xml": [
        f"<quiz>{_MOODLE}</quiz>",
        "<quiz><b><q>Why?</q><answer n='1'>So</answer></b></quiz>",
    ],
    "quiz.gift": ["$CATEGORY: a\n\n::A:: Why?{=So ~%50%No#x}\n\nPi?{#3.1:0.1}\n"],
    "aiken.txt": ["Why?\nA. So\nB. No\nANSWER: A\nFeedback: x\n\nWho?\nA) Bo\nB) Ann\nANSWER: B\n"],
    "trivia.txt": ["#Q Why?\n^ So\nA So\nB No\n\n#Q Who?\n^ Ann\nA Bo\nB Ann\n"],
    "quiz.docx": [office.docx_parts(_WORD)],
    "quiz.ods": [
        office.ods_parts(office.ods_row(["Question", "Answer"]) + office.ods_row(["Why?", "So"], 2))
    ],
    "quiz.xlsx": [office.xlsx_parts(_CELLS, styles='<xf numFmtId="14" fontId="0"/>')],
}
_PIECES = [
    *"\n\n\n\t \"',;:|?*#-+=[]{}()<>&`~^\\/._²①ⅰßİא\0\ufde0\u2028",
    *(
        "",
        "0",
        "-1",
        "99999999999",
        "1e999",
        "Q:",
        "A:",
        "a) ",
        "1. ",
        "**",
        "Answers\n",
        "Answer:",
    ),
    *(
        "Options:",
        "Round 1\n",
        "\n- ",
        "\n# ",
        "null",
        "true",
        "<b>",
        "\n\n",
        "Wrong:",
        "(",
        "ii. ",
    ),
]


def damaged(name, rng):
    sample = rng.choice(SAMPLES[name])
    if isinstance(sample, str):
        return _mutated(sample, rng)
    part = rng.choice(sorted(sample))
    data = office.zipped(sample | {part: _mutated(sample[part], rng, keep_xml=rng.random() < 0.8)})
    at = rng.randrange(len(data))
    return data if rng.random() < 0.9 else data[:at] + rng.randbytes(2) + data[at + 2 :]


def _mutated(text, rng, keep_xml=False):
    pieces = re.findall(r"\w+|\W", text)
    # Well-formed XML gets further, so mostly only its values are changed.
    places = [at for at in range(1, len(pieces)) if not keep_xml or pieces[at - 1] in '">']
    for at in rng.choices(places or [0], k=rng.choice((1, 2, 4, 12))):
        if keep_xml and not pieces[at].isalnum():
            continue
        ways = (rng.choice(_PIECES), pieces[at] + rng.choice(_PIECES), rng.choice(pieces), "")
        pieces[at] = rng.choice(ways)
    lines = "".join(pieces).split("\n")
    for _ in range(rng.randrange(3)):
        line = lines.pop(rng.randrange(len(lines))) if len(lines) > 1 else ""
        lines.insert(rng.randrange(len(lines) + 1), line)
    return "\n".join(lines)
