"""What a file repeats for each question, and the patterns that are worth trying on it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from catch21_questions.readers.typed.lines import (
    LABEL,
    Line,
    Token,
    Vocabulary,
    key_on_one_line,
    label_role,
)
from catch21_questions.readers.typed.tidying import learn_habits
from catch21_questions.readers.wording import asks
from catch21_questions.validation import MOST_CHOICES

Opener = Literal["label", "number", "heading", "paragraph", "asking", "period", "line"]
Below = Literal["answer", "choices", "named"]

AFTER_QUESTION_MARK = "?"
IN_BRACKETS = "()"
IN_BOLD = "bold"
_SEPARATOR = re.compile(
    r"\s?(?:[-=]{1,2}>|→|[*`~^#@$=:/\\|]{1,3})\s?|\s[-–—]{1,3}\s|\t|;|\.{3,} ?| {2}"
)
TOPIC = re.compile(r"(?![Tt]rue or|Fill in|Finish|Complete|Name )(\w[\w &/-]{1,30}): +(?=\S)")
_VERDICT = re.compile(r"(?<=[.!])\W{1,4}(true|false|[TF])\W?\Z", re.IGNORECASE)
_LONGEST_PERIOD = 8


@dataclass(frozen=True)
class Pattern:
    opener: Opener  # what starts a question
    size: int = 0  # the blank lines between paragraphs, or the lines in a period
    separator: str = ""  # between a question and its answer on one line
    numbered_choices: bool = False
    keyed: bool = False  # the answers are listed apart, by number
    leading: frozenset[str] = frozenset()  # the roles whose labels stand above their question
    below: Below = "answer"  # what the unlabelled lines below a question are
    usual: int = 1  # and how many there are
    named_at: int = 0  # the place of the line that names the right choice, if one does
    topic_first: bool = False  # as in `Space: Which planet has rings?`
    first_line: int = 0  # those above it are a title or an introduction

    def describe(self) -> str:
        if self.opener == "period":
            return f"a question every {self.size} lines"
        return {
            "label": "each question has a label",
            "number": "questions are numbered",
            "heading": "each question is a heading",
            "paragraph": "blank lines part the questions",
            "asking": "questions are told by their wording",
            "line": "one question to a line",
        }[self.opener]


def learn_vocabulary(lines: Sequence[Line]) -> Vocabulary:
    """Labels in a language that we do not know are told by what follows them."""
    values: dict[str, list[str]] = {}
    letters: Counter[str] = Counter()
    for line in lines:
        text = line.text[:500].strip().lstrip("-•* ")
        letters.update(re.findall(r"(?<![^\s(*])([ab])\d{0,4} ?[-:：.)=]", text.lower())[:4])
        letters.update(re.findall(r"\A(?:A\.(?= [A-Z]\. )|[AB] (?=\w)|\(?ii(?=[.)]))", text))
        if (found := LABEL.match(text)) and found["sign"] and " " not in found["name"]:
            values.setdefault(found["name"].lower(), []).append(text[found.end() :])
    # Beside choices lettered `a)`, `A:` may still give the answer.
    with_colon = len(values.get("a", ())) > 2 * len(values.get("b", ()))
    known = Vocabulary(a_is_answer=letters["a"] > 2 * (letters["b"] + letters["A."]))
    if with_colon and not known.a_is_answer:
        known = Vocabulary({"a:": "answer"})
    roles = {label_role(name, known) for name in values if len(values[name]) > 1}
    unknown = {
        name: texts
        for name, texts in values.items()
        if len(texts) > 1 and not label_role(name, known) and name not in "abcdefgh"
    }
    labels = dict(known.labels)
    if "f" in values and "e" in values:
        labels["f"] = ""  # a sixth choice, and not Frage
    questions = max(sum(asks(line.text) for line in lines), 1)
    for name, texts in unknown.items():
        if "question" not in roles and sum(map(asks, texts)) >= 0.7 * max(len(texts), questions):
            labels[name] = "question"
    rest = [
        name for name in unknown if name not in labels and len(unknown[name]) >= 0.7 * questions
    ]
    if "answer" in roles or with_colon:
        labels |= dict.fromkeys(rest, "ignore")
    elif len(rest) == 1 and ("question" in roles or "question" in labels.values()):
        labels[rest[0]] = "answer"
    bare = letters["B "] > max(1, questions / 2) and letters["A "] >= letters["B "]
    starts = [line.text[:500].strip() for line in lines]
    return replace(
        known,
        labels=labels,
        bare_letters=bare,
        roman=letters["ii"] + letters["(ii"] > 0,
        # Below every question, such a line would be its choices.
        key_on_one_line=sum(bool(key_on_one_line(each)) for each in starts) <= questions / 2,
        habits=learn_habits(starts),
    )


def candidates(tokens: Sequence[Token]) -> Iterator[Pattern]:
    """The patterns that the file may have, the most explicit first."""
    kinds = Counter(token.role or token.kind for token in tokens)
    openers = [Pattern("label")] * bool(kinds["question"])
    openers += [Pattern("number")] * bool(kinds["number"])
    openers += [Pattern("heading")] * any(token.line.heading for token in tokens)
    gaps = sorted({min(token.gap, 3) for token in tokens[1:]} - {0})
    openers += [*(Pattern("paragraph", size) for size in gaps), Pattern("asking")]
    numbers = [
        token.place for token in tokens if token.kind == "number" or token.style == "numbered"
    ]
    below_keys = [after for token, after in pairwise(tokens) if token.kind == "key"]
    counted = sum(
        each.whole[:1].isdigit() or each.kind in ("number", "label", "heading")
        for each in below_keys
    )
    # `Answers:` again and again, above no numbers, heads each question's choices.
    keyed = not kinds["answer"] and (kinds["key"] == 1 or 2 * counted > len(below_keys))
    for opener in openers:
        base = replace(opener, keyed=keyed)
        base = replace(base, leading=_leading_roles(tokens))
        yield base
        if 1 in numbers[opener.opener == "number" :]:
            yield replace(base, numbered_choices=True)
    if kinds["answer"] + kinds["choice"] < len(tokens) / 10:
        yield from (Pattern("line", separator=each) for each in _separators(tokens))
        if kinds["text"] > 0.8 * len(tokens):
            yield from (Pattern("period", size) for size in range(2, _LONGEST_PERIOD + 1))


def _leading_roles(tokens: Sequence[Token]) -> frozenset[str]:
    """The labels that come before the first question, and again later."""
    roles = set()
    for token in tokens:
        if (
            token.role == "question"
            or token.kind == "number"
            or (not token.role and asks(token.text))
        ):
            break
        roles |= {token.role} if token.role and token.text else set()
    else:
        return frozenset()
    return frozenset(role for role in roles if sum(each.role == role for each in tokens) > 1)


def _separators(tokens: Sequence[Token]) -> list[str]:
    """What most lines have between two pieces of text."""
    texts = [each.text[:1000] for each in tokens if each.kind not in ("heading", "key")]
    counts: Counter[str] = Counter()
    for text in texts:
        inner = (
            it[0] for it in _SEPARATOR.finditer(text) if it.start() > 0 and it.end() < len(text)
        )
        counts.update({it if it.strip() in ("", "-", "–", "—") else it.strip() for it in inner})
        counts[IN_BRACKETS] += text.rstrip(".").endswith((")", "]"))
        counts[AFTER_QUESTION_MARK] += bool(
            re.search(r"[?？؟]\W{0,9}\w", text) or _VERDICT.search(text)
        )
    counts[IN_BOLD] = sum(len(split_line(each, IN_BOLD)) > 1 for each in tokens)
    common = [each for each, count in counts.most_common(5) if count >= 0.6 * len(texts)]
    return sorted(common, key=lambda each: (each == AFTER_QUESTION_MARK, each == IN_BRACKETS))


def split_line(token: Token, separator: str) -> list[str]:
    """A question, then whatever follows it on its line."""
    text = token.text
    if separator == IN_BOLD:
        answer = (token.line.bold or token.line.highlighted).rpartition("\0")[2].strip()
        question = text.removesuffix(answer).rstrip(" \t-–—:=")
        return (
            [question, answer]
            if question and question != text and text.endswith(answer)
            else [text]
        )
    if separator == IN_BRACKETS:
        text = text.rstrip(".")
        depth = 0
        for at in reversed(range(len(text))) if text.endswith((")", "]")) else ():
            depth += (text[at] in ")]") - (text[at] in "([")
            if not depth:
                return [text[:at].strip(), text[at + 1 : -1].strip()]
        return [text]
    if separator == AFTER_QUESTION_MARK and (verdict := _VERDICT.search(text)):
        return [text[: verdict.start()], verdict[1]]
    marks = [found.end() for found in re.finditer(r"[?？؟][\"”'’)]?", text.rstrip("?？؟"))]
    if separator == AFTER_QUESTION_MARK:
        answer = re.sub(r"\A\s*(?:[-–—:=,]+>?\s)?\s*", "", text[marks[-1] :]) if marks else ""
        return [text[: marks[-1]], answer] if answer else [text]
    # A separator inside the question itself, before its question mark, is part of it.
    ends = [end for end in marks if text[end:].lstrip().startswith(separator.strip() or separator)]
    start = ends[0] if ends and separator in text[ends[0] :] else 0
    first, *rest = text[start:].split(separator)
    if len(rest) > MOST_CHOICES:
        return [text]
    return [(text[:start] + first).strip(), *filter(None, (each.strip() for each in rest))]
