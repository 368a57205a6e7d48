"""Who is who: find a student again from an Id that a person or a spreadsheet has retyped."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..text import tidy
from .files import HomeworkError

LONGEST_TEXT = 600  # Characters kept of a name or an answer. That is more than the marking will read.
ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")  # How a spreadsheet saves a long Id, having lost its last digits.


class Student(NamedTuple):
    id: str
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id


def one_line(value: object) -> str:
    """Printable text on one line, whatever a file held."""
    text = " ".join(tidy(str("" if value is None else value)[:LONGEST_TEXT]).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def plain_id(id: str) -> str:
    """An Id without what retyping may change: its letter case, its leading zeros, a spreadsheet's apostrophe."""
    return " ".join(id.casefold().split()).lstrip("'0") or id[-1:]  # Of 000, one zero stays.


def plain_name(name: str) -> tuple[str, ...]:
    """The same for "Ada Lovelace" and "LOVELACE, Ada"."""
    return tuple(sorted(re.findall(r"\w+", name.casefold())))


class Register:
    """The students of an assignment, for looking up."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_id: dict[str, list[Student]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Student]] = defaultdict(list)
        for student in students:
            self._by_id[plain_id(student.id)].append(student)
            if words := plain_name(student.name):
                self._by_name[words].append(student)

    def named(self, name: str) -> Student | None:
        found = self._by_name.get(plain_name(name), [])
        return found[0] if len(found) == 1 else None

    def find(self, id: str, name: str = "") -> Student | None:
        """The one student with this Id. The name stands in for an Id that is lost, and tells 007 from 7."""
        if not id or ROUNDED.fullmatch(id):
            return self.named(name)
        found = self._by_id.get(plain_id(id), [])
        namesakes = [student for student in found if plain_name(student.name) == plain_name(name)]
        exact = [student for student in found if student.id == id]
        for fitting in (found, namesakes, exact):
            if len(fitting) == 1:
                return fitting[0]
        return self.named(id)  # A name may have been typed where the Id belongs.


def typed_student(id: str, name: str) -> Student:
    if not id.strip():
        raise HomeworkError("A student's Id cannot be empty.")
    return Student(one_line(id), one_line(name))
