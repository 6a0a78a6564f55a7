"""Ways to make question files and banks for tests."""

import json
import random

import openpyxl

from catch21_questions.question import BankQuestion
from catch21_questions.readers.detect import read_questions
from catch21_questions.readers.draft import ImportHints
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.deduplication import add_questions
from catch21_questions.storage.stack_builder import StackRecipe, build_stack
from catch21_questions.storage.stacks import lock_stack

PERU = ("What is the capital of Peru?", "Lima", ("Quito", "Bogotá"))
EMMA = ("Who wrote “Emma”, in 1815?", "Austen", ("Eliot", "Woolf"))
SUM = ("What is 1 + 1?", "2", ("1", "3"))


def write(folder, name, content):
    path = folder / name
    if name.endswith(".xlsx") and not isinstance(content, bytes):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in (content if isinstance(content, dict) else {"Quiz": content}).items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(list(row))
        book.save(path)
    elif isinstance(content, bytes):
        path.write_bytes(content)
    else:
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return path


def read(folder, name, content, **hints):
    return read_questions(write(folder, name, content), ImportHints(**hints))


def triples(reading):
    return [(each.text, each.answer, each.wrong) for each in reading.questions]


def sums(size, **fields):
    """Distinct three-choice questions, in four categories and three difficulties."""
    return [
        BankQuestion(
            f"What is {number} + {number}?",
            str(2 * number),
            (str(2 * number + 1), str(2 * number + 2), str(2 * number + 3)),
            category=f"Topic {number % 4}",
            difficulty=("easy", "medium", "hard")[number % 3],
            **fields,
        )
        for number in range(1, size + 1)
    ]


def fill(path, questions):
    with Bank(path, create=True) as bank:
        add_questions(bank, questions)
    return path


def locked_stack(path, name="ep1", questions=3, spares=2):
    with Bank(path) as bank:
        stack = build_stack(bank, name, StackRecipe(questions, spares), random.Random(1))
        lock_stack(bank, name)
    return stack
