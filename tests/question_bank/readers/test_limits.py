"""No file gives a traceback: not one that describes too much, nor one damaged at random.

`benchmarks/question_files.py` measures the time and memory that the same files take.
"""

import random

import pytest

from catch21_questions.errors import BankError
from tests.question_bank.builders import read
from tests.question_bank.fuzzing import SAMPLES, damaged
from tests.question_bank.hostile_files import HOSTILE


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, (_, cause) in HOSTILE.items() if cause])
def test_a_file_past_a_limit_is_refused_with_that_limit(tmp_path, name):
    make, cause = HOSTILE[name]
    with pytest.raises(BankError, match=cause):
        read(tmp_path, name, make())


def test_an_overlong_cell_rejects_only_its_rows(tmp_path):
    reading = read(tmp_path, "q.xlsx", HOSTILE["long string.xlsx"][0]())
    assert {each.reason for each in reading.rejected} == {
        "A cell is over the limit of 32,767 characters."
    }


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_file_gives_questions_or_a_plain_refusal(tmp_path, name, seed):
    rng = random.Random(seed)
    for _ in range(15):
        try:
            reading = read(tmp_path, name, damaged(name, rng))
        except BankError as error:
            assert str(error).endswith(".")
        else:
            assert all(each.text and each.answer for each in reading.questions)
