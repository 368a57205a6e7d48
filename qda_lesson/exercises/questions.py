"""Judge an answer, which is numbers, a word or a function. A right one is recognised before any slip."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..maths import Array
from .feedback import Feedback

TWO_DECIMALS = 0.0051
BLANK = Feedback("blank", "Put your answer in place of the three dots, and run the cell again.")
UNKNOWN = "It matches none of the usual slips. Open the hint, and check one step at a time."


class Variant(NamedTuple):
    """What another route gives, and what to tell the student who took it."""

    says: str
    value: ArrayLike


class Question:
    def judge(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def check(self, answer: Any) -> Feedback:
        """Say whether the answer is right, and name the slip if it is a usual one. Never raises for a bad answer."""
        try:
            return self.judge(answer)
        except _Unusable as unusable:
            return unusable.feedback


class _Unusable(Exception):
    """There is nothing to compare."""

    def __init__(self, feedback: Feedback) -> None:
        self.feedback = feedback


def _refuse(text: str) -> _Unusable:
    return _Unusable(Feedback("wrong", text))


def _value(answer: Any, arguments: Sequence[Any] = (), when: str = "") -> Any:
    """The answer itself or, if it is a function, what it returns for copies of the arguments."""
    if callable(answer):
        try:
            answer = answer(*deepcopy(arguments))
        except Exception as error:
            raise _refuse(f"Your function stopped{when}. {type(error).__name__}: {str(error)[:300]}") from None
        if answer is None:
            raise _refuse("Your function gives nothing back. Does it end with return?")
    if answer is ... or answer is None:
        raise _Unusable(BLANK)
    return answer


def _as_numbers(answer: Any) -> Array:
    try:
        numbers = np.asarray(list(answer) if isinstance(answer, set) else answer, dtype=complex)
    except (TypeError, ValueError, OverflowError):
        raise _refuse(f"This needs numbers, and your {type(answer).__name__} cannot be read as numbers.") from None
    if not np.isfinite(numbers).all() or numbers.imag.any():
        raise _refuse("Your answer is not real and finite. Look for a division by zero, or a log or root below zero.")
    return numbers.real


def _size(value: ArrayLike) -> str:
    shape = np.squeeze(value).shape
    return f"a {' × '.join(map(str, shape))} array" if shape[1:] else f"{shape[0]} numbers" if shape else "one number"


def _diagnosis(slips: Sequence[str]) -> Feedback:
    """Different slips can give one number, and then each is named."""
    return Feedback("wrong", " Or else: ".join(dict.fromkeys(slips)))


@dataclass(frozen=True)
class Numbers(Question):
    """One number, or an array of them."""

    expected: ArrayLike
    slips: Sequence[Variant] = ()
    conventions: Sequence[Variant] = ()  # Right too, with a remark.
    tolerance: float = 1e-9
    tidy: Callable[[Array], Array] = np.asarray  # Brings equivalent ways to write the answer to one.

    def near(self, numbers: Array, value: ArrayLike) -> bool:
        numbers, value = np.squeeze(numbers), np.squeeze(value)
        return numbers.shape == value.shape and bool(np.all(np.abs(numbers - value) <= self.tolerance))

    def matches(self, numbers: Array, variants: Sequence[Variant]) -> list[str]:
        return [says for says, value in variants if self.near(numbers, value)]

    def judge(self, answer: Any) -> Feedback:
        numbers = self.tidy(_as_numbers(_value(answer)))
        if self.near(numbers, self.expected):
            return Feedback("right")
        if remarks := self.matches(numbers, self.conventions):
            return Feedback("right", remarks[0])
        if np.array_equal(numbers.squeeze(), np.asarray(self.expected).round(1)):
            return Feedback("wrong", "That is rounded too far to tell. Give two decimals.")
        if slips := self.matches(numbers, self.slips):
            return _diagnosis(slips)
        if _size(numbers) != _size(self.expected):
            comma = " In Python, a comma parts two numbers." * (np.size(self.expected) == 1 and numbers.size == 2)
            return Feedback("wrong", f"This needs {_size(self.expected)}, and you gave {_size(numbers)}.{comma}")
        return Feedback("wrong", UNKNOWN)


@dataclass(frozen=True)
class Word(Question):
    """One of a few words, in any letter case."""

    expected: str
    choices: Sequence[str]
    slips: dict[str, str]  # What to say to a wrong choice.
    synonyms: dict[str, str] = field(default_factory=dict)

    def judge(self, answer: Any) -> Feedback:
        answer = _value(answer)
        words = re.findall(r"\w+", answer.lower()) if isinstance(answer, str) else []
        word = " ".join(word for word in words if word not in ("a", "an", "the", "two", "straight"))
        word = self.synonyms.get(word, word)
        if word == self.expected:
            return Feedback("right")
        if word not in self.choices:
            return Feedback("wrong", f"Answer with one of these, in quotes: {', '.join(self.choices)}.")
        return Feedback("wrong", self.slips.get(word, UNKNOWN))


class Case(NamedTuple):
    when: str  # As in "with 3 features".
    arguments: Sequence[Any]
    result: Numbers


@dataclass(frozen=True)
class Function(Question):
    """A function, tried on several inputs. A slip is named only if it explains every result."""

    cases: Sequence[Case]

    def judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            _value(answer)
            return Feedback("wrong", "This needs the function itself: give its name, with no brackets after it.")
        runs = [
            (case, _as_numbers(_value(answer, case.arguments, f" when it was tried {case.when}")))
            for case in self.cases
        ]

        def explaining(variants: Callable[[Numbers], Sequence[Variant]]) -> list[str]:
            first, *rest = (case.result.matches(numbers, variants(case.result)) for case, numbers in runs)
            return [says for says in first if all(says in others for others in rest)]

        passed = [case.when for case, numbers in runs if case.result.near(numbers, case.result.expected)]
        if len(passed) == len(runs):
            return Feedback("right", f"It works on {len(runs)} inputs that you have not seen.")
        if remarks := explaining(lambda result: result.conventions):
            return Feedback("right", remarks[0])
        if slips := explaining(lambda result: result.slips):
            return _diagnosis(slips)
        case, numbers = next(run for run in runs if run[0].when not in passed)
        if _size(numbers) != _size(case.result.expected):
            wanted = _size(case.result.expected)
            return Feedback("wrong", f"Your function gives {_size(numbers)} {case.when}, where {wanted} is due.")
        return Feedback("wrong", f"It works {passed[0]}, but not {case.when}." if passed else UNKNOWN)
