"""Word, ODS, YAML, Moodle XML and JSON as it is typed by hand."""

import pytest

from catch21_questions.errors import BankError, NeedsMapping
from tests.question_bank.builders import PERU, read, triples
from tests.question_bank.office_files import (
    docx_parts,
    links,
    ods_cell,
    ods_parts,
    ods_row,
    paragraph,
    run,
    table,
    zipped,
)

RED = ("Which planet is red?", "Mars", ("Io", "Venus"))
BOLD = "<w:b/>"


def word(tmp_path, *blocks, **hints):
    return read(tmp_path, "quiz.docx", zipped(docx_parts("".join(blocks))), **hints)


@pytest.mark.parametrize(
    "right",
    [
        lambda text: run(text, BOLD),
        lambda text: run(text[:2], BOLD) + run(text[2:], BOLD),
        lambda text: run(text, '<w:rStyle w:val="Strong"/>'),
        lambda text: run(text, '<w:highlight w:val="yellow"/>'),
        lambda text: run(text, '<w:color w:val="FF0000"/>'),
        lambda text: run(f"{text} *"),
        lambda text: run(text) + '<w:r><w:sym w:char="F0FC"/></w:r>',
    ],
)
def test_word_s_automatic_numbers_and_a_marked_answer(tmp_path, right):
    reading = word(
        tmp_path,
        paragraph("Places", style="H"),
        paragraph(run(PERU[0], BOLD), 0),
        *(
            paragraph(each, 1)
            for each in (right("Lima"), "Quito", run("Bogotá", '<w:b w:val="0"/>'))
        ),
        paragraph(RED[0], 0),
        *(paragraph(each, 1) for each in ("Io", "Venus", right("Mars"))),
    )
    assert (triples(reading), reading.format, reading.rejected) == ([PERU, RED], "docx", [])
    assert reading.questions[1].category == "Places"


def test_word_s_list_of_answers_starts_its_numbers_again(tmp_path):
    reading = word(
        tmp_path,
        *(paragraph(each[0], 0) for each in (PERU, RED)),
        paragraph("Answers", style="H"),
        *(paragraph(each[1], 0, numbering=2) for each in (PERU, RED)),
    )
    assert [each.answer for each in reading.questions] == ["Lima", "Mars"]


def test_word_text_is_read_as_it_is_shown(tmp_path):
    picture = "<w:r><w:drawing><a:blip/></w:drawing></w:r>"
    question = run("Q: What is 10") + run("2", '<w:vertAlign w:val="superscript"/>')
    question += f"<w:del>{run(' or so')}</w:del><w:ins>{run(' in &lt;b&gt;x&lt;/b&gt;?')}</w:ins>"
    answer = f"<w:r><w:br/></w:r>{run('A: 100')}{run(' secret', '<w:vanish/>')}"
    blocks = (question + answer, run("Q: Name the bird.") + picture, "A: Wren")
    first, second = word(tmp_path, *map(paragraph, blocks)).questions
    assert (first.text, first.answer) == ("What is 10^2 in <b>x</b>?", "100")
    assert (first.needs_media, second.needs_media, second.text) == (False, True, "Name the bird.")


def test_an_answer_in_bold_at_the_end_of_its_question(tmp_path):
    pairs = [("Name the capital of Peru.", "Lima"), ("Which planet is red?", "Mars")]
    blocks = (paragraph(run(f"{text} ") + run(answer, BOLD), 0) for text, answer in pairs)
    assert [each[:2] for each in triples(word(tmp_path, *blocks))] == pairs


@pytest.mark.parametrize(
    "tables",
    [
        [
            [["Question", "A", "B", "C"], [PERU[0], run("Lima", BOLD), "Quito", "Bogotá"]],
            [[RED[0], "Io", run("Mars", BOLD), "Venus"]],
        ],
        [[["1", PERU[0], "*Lima", "Quito", "Bogotá"], ["2", RED[0], "Io", "*Mars", "Venus"]]],
        [
            [["Question", text], ["A", wrong[0]], ["B", right], ["C", wrong[1]], ["Answer", "B"]]
            for text, right, wrong in (PERU, RED)
        ],
    ],
)
def test_word_tables(tmp_path, tables):
    reading = word(tmp_path, paragraph("Week 3"), *(table(rows) + paragraph("") for rows in tables))
    assert (triples(reading), reading.rejected) == ([PERU, RED], [])


def test_an_ods_sheet_is_read_as_it_is_displayed(tmp_path):
    date = 'office:value-type="date" office:date-value="2026-01-02"'
    rows = [
        ods_row(["Question", "Wrong 1", "Wrong 2", "Answer"]),
        ods_row([ods_cell("")], times=3),
        ods_row(["Half?", ods_cell("x", 'table:number-columns-repeated="2"'), "50%"]),
        ods_row(["Two<text:s/>lines?", "", "", "a<text:line-break/><text:span>b</text:span>"]),
        ods_row(["Typed 1/2?", "", "", ods_cell("2-Jan", date)]),
        ods_row(["Sum?", "", "", ods_cell("#DIV/0!", 'table:formula="of:=1/0"')]),
        ods_row([ods_cell("", 'table:number-columns-repeated="16384"')], times=1_048_000),
    ]
    reading = read(tmp_path, "quiz.ods", zipped(ods_parts("".join(rows))))
    assert triples(reading) == [("Half?", "50%", ("x",)), ("Two lines?", "a\nb", ())]
    assert (reading.format, [each.where for each in reading.rejected]) == (
        "ods",
        ["row 7", "row 8"],
    )


@pytest.mark.parametrize("name", ["quiz.yaml", "quiz"])
@pytest.mark.parametrize(
    "text",
    [
        f"- question: {PERU[0]}\n  answers: [Quito, Lima, Bogotá]\n  correct: Lima\n",
        f"title: A\nquestions:\n  - q: >\n      {PERU[0]}\n    options: [Lima*, Quito, Bogotá]\n",
        f"base: &b\n  wrong: [Quito, Bogotá]\nitems:\n  - <<: *b\n    q: {PERU[0]}\n    a: Lima\n",
        f"- text: {PERU[0]}\n  answers:\n    Lima: true\n    Quito: false\n    Bogotá: false\n",
    ],
)
def test_yaml_in_the_shapes_of_json(tmp_path, name, text):
    reading = read(tmp_path, name, text)
    assert (triples(reading), reading.format) == ([PERU], "yaml")


def test_yaml_keeps_its_words_and_may_have_questions_as_keys(tmp_path):
    text = "AUTHOR: Zoë\nCONFIG:\n  a: 3\nWho is Bond?:\n- 007\n- 7.50\nIs ice hot?:\n- No\n"
    first, second = read(tmp_path, "quiz.yaml", text).questions
    assert (first.answer, first.accepted, second.answer) == ("007", ("7.50",), "No")


def test_even_lists_under_questions_are_not_taken_for_other_spellings(tmp_path):
    text = "".join(f"{q}: [{right}, {', '.join(wrong)}]\n" for q, right, wrong in (PERU, RED))
    with pytest.raises(NeedsMapping, match="--map question=1 --map answer=2 --map wrong=3,4"):
        read(tmp_path, "quiz.yaml", text)
    columns = {"question": ["1"], "answer": ["2"], "wrong": ["3", "4"]}
    assert triples(read(tmp_path, "quiz.yaml", text, columns=columns)) == [PERU, RED]


def moodle(kind, text, *answers):
    listed = "".join(f'<answer fraction="{n}"><text>{each}</text></answer>' for n, each in answers)
    return (
        f'<question type="{kind}"><questiontext format="html"><text><![CDATA[{text}]]></text>'
        f"</questiontext>{listed}</question>"
    )


def test_moodle_xml(tmp_path):
    questions = [
        '<question type="category"><category><text>top/AC//DC</text></category></question>',
        moodle("multichoice", "<p>What does &lt;b&gt;<br>do?</p>", (0, "Big"), (100, "Bold")),
        moodle("truefalse", "Ice is hot.", (0, "true"), (100, "false")),
        moodle(
            "shortanswer", '<p>Who?<img src="a.png"></p>', (100, "Ann"), (100, "Annie"), (0, "*")
        ),
        moodle("multichoice", "Two?", (50, "a"), (50, "b"), (-100, "c")),
        moodle("essay", "Discuss."),
    ]
    reading = read(tmp_path, "quiz.xml", f"<!DOCTYPE quiz><quiz>{''.join(questions)}</quiz>")
    assert triples(reading) == [
        ("What does <b> do?", "Bold", ("Big",)),
        ("Ice is hot.", "False", ("True",)),
        ("Who?", "Ann", ()),
    ]
    last = reading.questions[2]
    assert (last.accepted, last.needs_media, last.category) == (("Annie",), True, "AC/DC")
    assert [each.where for each in reading.rejected] == ["question 4", "question 5"]


@pytest.mark.parametrize(
    "text",
    [
        '[ // first\n{"q": "Is ,] or // here?", "a": "Here", /* so */ "wrong": ["x",],},\n]',
        "const quiz = [{q: 'Is ,] or // here?', a: 'Here', wrong: ['x']},];\n",
        "<quiz><b><q>Is ,] or // here?</q><option>x</option>"
        "<option correct='1'>Here</option></b></quiz>",
    ],
)
def test_loose_json_and_other_xml(tmp_path, text):
    assert triples(read(tmp_path, "quiz", text)) == [("Is ,] or // here?", "Here", ("x",))]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "q.odt",
            zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}),
            "save it as .docx",
        ),
        ("q.ods", zipped(ods_parts("") | {"content.xml": b"\x93\x01"}), "password"),
        ("q.pptx", zipped({"_rels/.rels": links(officeDocument="ppt/presentation.xml")}), "slide"),
        ("q.zip", zipped({"quiz.csv": "a,b"}), "unpack it"),
        ("q.docx", zipped(docx_parts(paragraph("Dear Ann."))), "put Q: before"),
        ("q.html", "<!DOCTYPE html><html><body>Hi</body></html>", "web page"),
        ("q.xml", "<?xml version='1.0'?>\n<quiz><a></quiz>", "not valid XML.*line 2"),
        ("q.yaml", "- question: Hamlet: who?\n  answer: x\n", "line 1.*needs quotes"),
        ("q.yaml", "question: A?\nanswer: a\nquestion: B?\n", "comes twice"),
        ("q.json", '[{"swali": "Ni nini?", "jibu": "x"}]', "--map question=swali"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_refusal_names_the_true_cause(tmp_path, name, content, cause):
    with pytest.raises(BankError, match=cause):
        read(tmp_path, name, content)


def test_yaml_as_it_is_typed_or_copied_from_a_page(tmp_path):
    text = f"- question: {PERU[0]}\n\tanswers:\n\t\t- Lima\n\t\t- Quito\n\t\t- Bogotá\n"
    text += "\tcorrect: Lima."
    assert triples(read(tmp_path, "quiz.yaml", text.replace(" ", "\xa0"))) == [PERU]
