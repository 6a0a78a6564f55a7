"""One quiz, typed in many layouts. The questions are model-written."""

import pytest

from catch21_questions.errors import BankError, NeedsMapping
from tests.question_bank.builders import read, triples

QUIZ = [
    ("Which planet has broad rings?", ["Mars", "Saturn", "Venus"], 1),
    ("In 1815, who wrote Emma?", ["Jane Austen", "C. S. Lewis", "Woolf"], 0),
    ("Name the capital of Peru.", ["Quito", "La Paz", "Lima"], 2),
    ("What is 3 - 1.5?", ["1.5", "-2", "4.5"], 0),
    ("Which gas do plants take in?", ["Helium", "Carbon dioxide", "Neon"], 1),
]
OPEN = [(text, choices[right], ()) for text, choices, right in QUIZ]
CHOSEN = [(q, it[right], tuple(it[:right] + it[right + 1 :])) for q, it, right in QUIZ]


def typed(template, choice="", right=None, between="\n", quiz=QUIZ):
    """`choice` is the template of each choice, and `right` that of the right one."""
    blocks = []
    for n, (q, choices, at) in enumerate(quiz, 1):
        lines = [
            (right if right and i == at else choice).format(c=c, l="abc"[i], L="ABC"[i], i=i + 1)
            for i, c in enumerate(choices)
        ]
        names = {"l": "abc"[at], "L": "ABC"[at], "i": at + 1, "a": choices[at]}
        blocks.append(template.format(n=n, q=q, cs=between.join(lines), **names))
    return "".join(blocks)


OPEN_LAYOUTS = [
    "Q: {q}\nA: {a}\n\n",
    "Q: {q}\nA: {a}\n",
    "q:{q}\n\na:{a}\n\n",
    "Q. {q}\nA. {a}\n\n",
    "Q) {q}\nA) {a}\n",
    "Q - {q}\nA - {a}\n",
    "Q{n}. {q}\nA{n}. {a}\n\n",
    "Q{n}: {q}\nAns: {a}\n",
    "Q.{n} {q}\nAns. {a}\n",
    "Question {n}\n{q}\nAnswer\n{a}\n\n",
    "QUESTION #{n}:\n{q}\n\nANSWER:\n{a}\n\n=====\n",
    "Question {n}: {q}\nAnswer {n}: {a}\n\n",
    "{n}. Q: {q}\n   A: {a}\n",
    "Answer: {a}\nQuestion: {q}\n\n",
    "Category: Misc\nQuestion: {q}\nAnswer: {a}\nRegexp: x\nAuthor: Zoë\n\n",
    "P: {q}\nR: {a}\n\n",
    "Frage: {q}\nAntwort: {a}\n",
    "Вопрос {n}:\n{q}\n\nОтвет:\n{a}\n\n",
    "Swali: {q}\nJibu: {a}\n\n",
    "question={q}\nanswer={a}\n",
    "Q: {q} A: {a}\n",
    "Question: {q} | Answer: {a}\n",
    "{q}\n{a}\n",
    "{q}\n{a}\n\n",
    "{q}\n\n{a}\n\n",
    "{q}\n\n{a}\n\n\n",
    "{q}\n{a}\n---\n",
    "{q}\n\t{a}\n",
    "{q}\n- {a}\n\n",
    "- {q}\n  - {a}\n",
    "{q}\nAnswer: {a}\n",
    "{q}\n-> {a}\n",
    "{n}. {q}\n{a}\n",
    "{n}) {q}\n\nAnswer - {a}\n\n",
    "{n}.{q}\nThe answer is {a}.\n",
    "{n}. {q}\n(Answer: {a})\n",
    "{n}. {q} Answer: {a}\n",
    "{n}. {q} (Answer: {a})\n",
    "{n}. {q} ({a})\n",
    "{n}. {q} - {a}\n",
    "{q} [{a}]\n",
    "{q}*{a}\n",
    "{q}`{a}\n",
    "{q}::{a}\n",
    "{q} = {a}\n",
    "{q} => {a}\n\n",
    "{q} ### {a}\n",
    "{q} – {a}\n",
    "{q}    {a}\n",
    "## {q}\n\n{a}\n\n",
    "{n}. **{q}**\n   **Answer:** {a}\n\n",
    "**Q{n}:** {q}\n\n> **A:** {a}\n\n",
    "### Question {n}\n{q}\n<details><summary>Show answer</summary>\n\n{a}\n</details>\n\n",
    "- **Question**: {q}\n- **Answer**: *{a}*\n\n",
]
CHOICE_LAYOUTS = [
    ("{n}. {q}\n{cs}\nAnswer: {L}\n\n", "{L}. {c}"),
    ("{n}. {q}\n{cs}\nAns: ({l})\n", "({l}) {c}"),
    ("{n}) {q}\n\n{cs}\n\nCorrect Answer: {l}) {a}\n\n", "   {l}) {c}"),
    ("{n}. {q}\n{cs}\nAnswer: {L} - {a}\nExplanation: So it is.\n\n", "{L}: {c}"),
    ("Q: {q}\n{cs}\nA: {l}\n\n", "{l}) {c}"),
    ("Q{n}. {q}\n{cs}\nCorrect: {a}\n", "{L} - {c}"),
    ("Question {n}:\n{q}\nOptions:\n{cs}\nAnswer: Option {L}\n", "{L}) {c}"),
    ("Question: {q}\n{cs}\nAnswer: {i}\n\n", "Option {i}: {c}"),
    ("Question: {q}\n{cs}\nCorrect answer: {i}\n\n", "Answer {i}: {c}"),
    ("Question: {q}\nChoices:\n{cs}\nAnswer: {a}\n\n", "- {c}"),
    ("Q: {q}\nAnswer: {a}\nOptions: {cs}\n\n", "{c}", None, ", "),
    ("{n}. {q}\n{cs}\nAnswer: {i}\n\n", "{i}) {c}"),
    ("{n}. {q}\n{cs}\nAnswer: {a}\n\n", "{i}. {c}"),
    ("{q}\n{cs}\nAnswer: {a}\n\n", "{c}"),
    ("{q}\n{cs}\n{L}\n", "{L}. {c}"),
    ("{q}\n{cs}\n{L}\n", "{c}"),
    ("{q}\n{cs}\n{i}\n\n", "{c}"),
    ("{q}\n{cs}\n{a}\n\n", "{c}"),
    ("{q}\n{l}\n{cs}\n\n", "{c}"),
    ("{n}. {q}\n{cs}\n\n", "{l}) {c}", "*{l}) {c}"),
    ("{n}. {q}\n{cs}\n", "{l}. {c}", "{l}. {c} *"),
    ("{q}\n{cs}\n\n", "{L}) {c}", "{L}) {c} (correct)"),
    ("{q}\n{cs}\n", "{L}) {c}", "{L}) {c} ✅"),
    ("{q}\n{cs}\n\n", "{c}", "*{c}"),
    ("{q}\n{cs}\n\n", "- {c}", "+ {c}"),
    ("{q}\n{cs}\n\n", "[ ] {c}", "[x] {c}"),
    ("{n}. {q}\n{cs}\nAnswer: {l}\n", "{l}) {c}", None, "   "),
    ("{n}. {q} {cs}\n", "({l}) {c}", "({l}) {c}*", " "),
    ("{n}. {q} {cs} Answer: {L}\n", "{L}) {c}", None, " "),
    ("{q}#{cs}#{L}\n", "{c}", None, "#"),
    ("#### Q{n}. {q}\n\n{cs}\n\n", "- [ ] {c}", "- [x] {c}"),
    ("### {q}\n{cs}\n\n", "1. [ ] {c}", "1. [x] {c}"),
    ("{n}. {q}\n{cs}\n", "   - {c}", "   - **{c}**"),
    ("{n}. {q}\n{cs}\n", "   * {L}) {c}", "   * **{L}) {c}**"),
    ("**{n}. {q}**\n\n{cs}\n\n**Answer: {L}**\n\n---\n\n", "{L}) {c}  "),
    (
        "## Question {n}\n{q}\n\n{cs}\n\n<details><summary>Answer</summary>\n{L}\n</details>\n\n",
        "- {L}. {c}",
    ),
]
PREAMBLES = ["", "Pub quiz\nWritten by Zoë for the spring fair.\n\n"]


@pytest.mark.parametrize("above", PREAMBLES, ids=["bare", "titled"])
@pytest.mark.parametrize("template", OPEN_LAYOUTS)
def test_open_questions_in_any_layout(tmp_path, template, above):
    reading = read(tmp_path, "quiz.txt", above + typed(template))
    assert (triples(reading), reading.rejected) == (OPEN, [])


@pytest.mark.parametrize("above", PREAMBLES, ids=["bare", "titled"])
@pytest.mark.parametrize("layout", CHOICE_LAYOUTS, ids=str)
def test_choices_in_any_layout(tmp_path, layout, above):
    reading = read(tmp_path, "quiz.txt", above + typed(*layout))
    assert (triples(reading), reading.rejected) == (CHOSEN, [])


@pytest.mark.parametrize(
    "key",
    [
        "\nAnswers\n" + typed("{n}. {L}\n"),
        "\nANSWER KEY:\n" + typed("{n}-{L}, "),
        "\n## Answer key\n" + typed("{n}) {l}) {a}\n"),
        "\nSolutions\n" + typed("Q{n}: {a}\n"),
        "\n" + typed("{n}. {L}\n"),
    ],
)
def test_answers_listed_after_the_questions(tmp_path, key):
    reading = read(tmp_path, "quiz.txt", typed("{n}. {q}\n{cs}\n\n", "{l}) {c}") + key)
    assert (triples(reading), reading.rejected) == (CHOSEN, [])


@pytest.mark.parametrize("order", ["QqAa", "QAqa"])
@pytest.mark.parametrize("answer", ["{n}. {a}\n", "{n}. {q} {a}\n"])
def test_rounds_keep_their_own_answers_and_names(tmp_path, order, answer):
    parts = {
        "Q": "Round 1: Space\n" + typed("{n}. {q}\n", quiz=QUIZ[:2]),
        "q": "Round 2 - Earth\n" + typed("{n}. {q}\n", quiz=QUIZ[2:]),
        "A": "Round 1 answers\n" + typed(answer, quiz=QUIZ[:2]),
        "a": "Round 2 answers\n" + typed(answer, quiz=QUIZ[2:]),
    }
    reading = read(tmp_path, "quiz.txt", "\n".join(parts[each] for each in order))
    assert triples(reading) == OPEN
    assert [each.category for each in reading.questions] == ["Space"] * 2 + ["Earth"] * 3


@pytest.mark.parametrize("template", ["Q: {q}\nA: {a}\n\n", "{n}. {q}\n{a}\n\n", "{q}\n{a}\n\n"])
@pytest.mark.parametrize("title", ["{}", "Category: {}", "== {} ==", "# {}"])
def test_a_heading_becomes_the_category(tmp_path, template, title):
    text = "".join(
        f"{title.format(name)}\n\n{typed(template, quiz=part)}"
        for name, part in (("Space", QUIZ[:2]), ("Earth", QUIZ[2:]))
    )
    reading = read(tmp_path, "quiz.txt", text)
    assert triples(reading) == OPEN
    assert [each.category for each in reading.questions] == ["Space"] * 2 + ["Earth"] * 3


@pytest.mark.parametrize("template", OPEN_LAYOUTS)
def test_a_lost_line_never_gives_a_question_another_answer(tmp_path, template):
    lines = typed(template).split("\n")
    for lost in range(len(lines) // 5, 2 * len(lines) // 5 + 1):
        try:
            reading = read(tmp_path, "quiz.txt", "\n".join(lines[:lost] + lines[lost + 1 :]))
        except BankError:
            continue
        assert set(triples(reading)) <= set(OPEN), lost


def test_wrapped_lines_are_joined_and_what_was_inferred_is_said(tmp_path):
    text = (
        "Read each question twice, slowly.\n\n"
        "1. Which planet, sixth from\nthe Sun, has rings?\n"
        "a) The big one called\n   by its Roman name\n"
        "b) Mars\nAnswer: a\n\n2. Who is here?\na) Ann\nb) Bo\n\n3. Why?\n*a) So\n*b) Thus\nc) No\n"
    )
    reading = read(tmp_path, "quiz.txt", text)
    assert triples(reading) == [
        (
            "Which planet, sixth from the Sun, has rings?",
            "The big one called by its Roman name",
            ("Mars",),
        )
    ]
    assert reading.rejected == [
        ("line 10", "Nothing marks which of its choices is right."),
        ("line 14", "It has more than one right answer."),
    ]
    assert "questions are numbered" in reading.notes[0]
    assert reading.notes[1] == "Left out as part of no question: line 1."


def test_unmarked_choices_are_not_guessed_and_the_advice_works(tmp_path):
    text = typed("{q}\n{cs}\n\n", "{c}")
    with pytest.raises(NeedsMapping, match="--map question=1 --map answer=2 --map wrong=3,4"):
        read(tmp_path, "quiz.txt", text)
    columns = {"question": ["1"], "answer": ["2"], "wrong": ["3", "4"]}
    assert triples(read(tmp_path, "quiz.txt", text, columns=columns)) == [
        (q, it[0], tuple(it[1:])) for q, it, _ in QUIZ
    ]


def test_questions_without_answers_are_refused_as_such(tmp_path):
    with pytest.raises(BankError, match="no answer was found"):
        read(tmp_path, "quiz.txt", typed("{n}. {q}\n"))


def test_an_answer_may_follow_the_question_mark_or_have_other_spellings(tmp_path):
    asked = [each for each in QUIZ if each[0].endswith("?")]
    assert triples(read(tmp_path, "a.txt", typed("{n}. {q} {a}\n", quiz=asked))) == [
        each for each in OPEN if each[0].endswith("?")
    ]
    reading = read(tmp_path, "b.txt", typed("{q}`{a}\n") + "How many legs has a fly?`6`six\n")
    assert reading.questions[-1].accepted == ("six",)


def test_markdown_code_and_tables(tmp_path):
    text = (
        "---\ntitle: Web\n---\n# Web\n\n1. What does `<b>x</b>` do to 2*3*4?\n```\n- a: 1\n```\n"
        "- [x] `**`\n- [ ] [Links](http://example.com)\n\n"
        "| Question | Answer |\n|:--|--|\n| Is \\| a *bar*? | It is |\n"
    )
    assert triples(read(tmp_path, "quiz.md", text)) == [
        ("What does <b>x</b> do to 2*3*4?\n- a: 1", "**", ("Links",)),
        ("Is | a bar?", "It is", ()),
    ]
