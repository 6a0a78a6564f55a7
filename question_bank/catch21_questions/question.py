"""A question, its fingerprint, and which editions it suits."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, NamedTuple

Status = Literal["draft", "approved", "retired"]
Pool = Literal["main", "rehearsal"]
STATUSES: tuple[Status, ...] = ("draft", "approved", "retired")
POOLS: tuple[Pool, ...] = ("main", "rehearsal")
DIFFICULTIES = ("easy", "medium", "hard")

_POINTS_AT_CHOICES = re.compile(
    r"\b(?:(?:of|among|amongst|from) (?:these|those|the (?:following|below|above|listed|given"
    r"|options|choices|answers))|(?:following|these) (?:is|are|was|were|options|choices|answers)"
    r"|listed (?:here|below)|(?:options?|choices?|answers?|list|ones?) below|odd one out"
    r"|(?:which|who)(?: \w+){0,5} (?:not|cannot|(?:is|are|was|were|does|do|did|has|ca)n['’]?t)"
    r"|which (?:one|statement|sentence|option)|which is (?:true|false|correct|incorrect)"
    r"|(?:not|n['’]t) belong|(?:choose|select|pick) (?:the|one|all)|except\W*$"
    r"|(?:cuál|qual|quais) (?:de est|de l[ao]s siguientes|des[st]|d[ao]s seguintes)\w*"
    r"|welche[rs]? (?:dieser|der folgenden)|(?:lequel|laquelle) de ces|parmi (?:ces|les))\b"
    r"|以下|下列"
)
_ABOUT_OTHER_CHOICES = re.compile(
    r"(?:all|none|both|neither|any|either)(?: \w+)? (?:of )?(?:the above|above|these|those|them"
    r"|the (?:options|choices|answers))\b.*|both|neither"
)
_ABOUT_THEIR_ORDER = re.compile(
    r"(?:all|none|both|neither|any|either)(?: \w+)? (?:of )?(?:the )?(?:above|below)\b.*"
    r"|(?:both|answers?|options?) [a-e] (?:and|&) [a-e]\W*"
)


_YES_OR_NO = re.compile(
    r"(?:yes|no|true|false|ja|nein|nee|wahr|falsch|oui|non|vrai|faux|s[íiì]|sim|não|verdadero"
    r"|verdadeiro|vero|falso|да|нет|כן|לא|نعم|لا|是|否)(?:[.!]*|, .*)"
)
# With one of these, an answer such as No or Si is a name or a symbol.
_WANTS_A_WORD = re.compile(
    r"(?:^|[,.:] )(?:\w+ )?(?:what|which|who|name|how|cuál|qué|quel|welche?s?)\b|\bwh(?:at|om)\?|__"
)


class QuestionUse(NamedTuple):
    """Where and when a question was asked."""

    where: str
    at: str


@dataclass(frozen=True, slots=True)
class BankQuestion:
    text: str
    answer: str
    wrong: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()
    category: str = ""
    difficulty: str = ""
    source: str = ""
    licence: str = ""
    note: str = ""
    status: Status = "draft"
    pool: Pool = "main"
    needs_choices: bool = False  # set by an editor, when the wording does not show it
    uses: tuple[QuestionUse, ...] = ()
    needs_media: bool = False  # a picture or a sound, which we do not have: no game asks it

    @property
    def key(self) -> str:
        """The same for the same question and answer, whatever their case and spacing.

        Logs and banks store it, so how it is computed must never change.
        """
        both = f"{fold(self.text)}\n{fold(self.answer)}"
        return hashlib.sha256(both.encode()).hexdigest()[:24]

    @property
    def decoys(self) -> tuple[str, ...]:
        """The wrong choices that can be told apart aloud, and that make sense when shuffled."""
        if _ABOUT_THEIR_ORDER.fullmatch(self.answer.lower()):
            return ()
        heard = {each.lower() for each in (self.answer, *self.accepted)}
        decoys = []
        for choice in self.wrong:
            spoken = choice.lower()
            if spoken not in heard and not _ABOUT_THEIR_ORDER.fullmatch(spoken):
                heard.add(spoken)
                decoys.append(choice)
        return tuple(decoys)

    @property
    def stands_alone(self) -> bool:
        """Whether it can be asked with no choices."""
        if self.needs_choices:
            return False
        text, answer = " ".join(self.text.lower().split()), self.answer.lower()
        if answer in ("true", "false"):
            return "true or false" in text
        if is_yes_or_no(text, answer):
            return False
        if _ABOUT_OTHER_CHOICES.fullmatch(answer) or _ABOUT_THEIR_ORDER.fullmatch(answer):
            return False
        return not _POINTS_AT_CHOICES.search(text)

    def suits(self, choices: int) -> bool:
        """Whether an edition with this many choices, or 0 for open answers, can ask it."""
        if self.needs_media:
            return False
        return len(self.decoys) >= choices - 1 if choices else self.stands_alone


def is_yes_or_no(text: str, answer: str) -> bool:
    """Whether a guess would be right half of the time, with nothing in the wording to say so."""
    if not _YES_OR_NO.fullmatch(answer.lower()):
        return False
    return not (_WANTS_A_WORD.search(text.lower()) or "true or false" in text.lower())


def fold(text: str) -> str:
    """Text without its case and spacing."""
    return "".join(unicodedata.normalize("NFC", text).casefold().split())


def edition_words(choices: int) -> str:
    return f"{choices} choices" if choices else "open answers"
