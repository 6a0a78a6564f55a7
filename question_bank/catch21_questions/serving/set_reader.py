"""Which of a set's questions a casual game may ask. Only a show uses one up."""

import random
from collections.abc import Iterator

from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion
from catch21_questions.serving.sets import QuestionSet, SetSummary
from catch21_questions.storage.bank import Bank, suits_sql
from catch21_questions.storage.queries import entry

_MOST_OFFERED = 300  # of each kind
_LONGEST_NAME = 100  # so that `questions=` has room for it
_MEMBERS = {
    "import": "SELECT id AS member, id AS place, 0 AS turn FROM questions WHERE import_id = ?1"
    " UNION ALL SELECT question, follows, rowid FROM repeats WHERE import_id = ?1",
    "category": "SELECT id AS member, id AS place, 0 AS turn FROM questions WHERE category IN"
    " (SELECT DISTINCT category FROM questions WHERE category = ?1 COLLATE NOCASE)",
    "stack": "SELECT question AS member, spare AS place, position AS turn FROM slots"
    " WHERE stack = (SELECT id FROM stacks WHERE name = ?1)",
}
_ASKED_IN_A_SHOW = (
    "spent AND EXISTS (SELECT 1 FROM uses WHERE place NOT LIKE '%(casual)%' AND key IN"
    " (SELECT questions.key UNION SELECT key FROM former_keys WHERE question = questions.id))"
)
_KEPT_FOR_A_SHOW = (
    "id IN (SELECT question FROM slots JOIN stacks ON stacks.id = stack"
    " WHERE hash IS NOT NULL AND stacks.pool = 'main')"
)


class SetReader:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank

    def summaries(self) -> list[SetSummary]:
        """The latest imports first, then the categories, then the stacks."""
        queries = {
            "import": "SELECT id, file,"
            " (SELECT count(*) FROM questions WHERE import_id = imports.id)"
            " + (SELECT count(*) FROM repeats WHERE import_id = imports.id) FROM imports"
            " ORDER BY id DESC",
            "category": "SELECT category, category, count(*) FROM questions"
            f" WHERE length(category) BETWEEN 1 AND {_LONGEST_NAME}"
            " GROUP BY category COLLATE NOCASE ORDER BY 3 DESC, 1",
            "stack": "SELECT name, name, (SELECT count(*) FROM slots WHERE stack = stacks.id)"
            " FROM stacks ORDER BY id DESC",
        }
        return [
            SetSummary(QuestionSet(kind, str(name)), label, size)
            for kind, sql in queries.items()
            for name, label, size in self._bank.rows(f"{sql} LIMIT {_MOST_OFFERED}")
        ]

    def require_playable(self, wanted: QuestionSet, choices: int) -> None:
        if not self._bank.value(f"SELECT 1 FROM ({_MEMBERS[wanted.kind]}) LIMIT 1", wanted.name):
            raise BankError(f"The bank has no {wanted.kind} {wanted.name} with questions in it.")
        if not self.count(wanted, choices, 1):
            other = "an open-answer edition" if choices else "an edition with choices"
            way = (
                f"they suit {other}"
                if self.count(wanted, 0 if choices else 3, 1)
                else ("they are retired, need a picture, lack choices, or belong to a show")
            )
            raise BankError(f"This edition can ask none of the questions in {wanted.title}: {way}.")

    def count(self, wanted: QuestionSet, choices: int, most: int) -> int:
        sql = f"SELECT count(*) FROM (SELECT DISTINCT id {_playable(wanted, choices)} LIMIT ?2)"
        return int(self._bank.value(sql, wanted.name, most))

    def questions(
        self, wanted: QuestionSet, choices: int, rng: random.Random
    ) -> Iterator[tuple[BankQuestion, list[str]]]:
        """In the order to try them, each with every key it has had."""
        sql = f"SELECT id {_playable(wanted, choices)} ORDER BY place DESC, turn DESC"
        numbers = [number for (number,) in self._bank.rows(sql, wanted.name)]
        while numbers:
            number = numbers.pop(rng.randrange(len(numbers)) if wanted.shuffled else -1)
            yield entry(self._bank, number).question, self._bank.keys_of(number)


def _playable(wanted: QuestionSet, choices: int) -> str:
    kept = "0" if wanted.kind == "stack" else _KEPT_FOR_A_SHOW
    return (
        f"FROM ({_MEMBERS[wanted.kind]}) CROSS JOIN questions ON id = member"
        f" WHERE status != 'retired' AND {suits_sql(choices)} AND NOT ({_ASKED_IN_A_SHOW})"
        f" AND NOT {kept}"
    )
