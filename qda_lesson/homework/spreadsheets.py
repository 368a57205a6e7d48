"""A roster, a table of answers or `marks.csv` as cells of text, and which of its columns say who is who."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..text import listed
from .files import HomeworkError
from .students import one_line

MAX_TABLE_BYTES = 10_000_000

# These patterns are for a header as `_plain_header` gives it. An earlier kind of Id is preferred to a later one.
ID_HEADERS = [
    "(student|candidate|matric|matriculation|registration|reg|roll)(id|number|no|nr|idnumber)|matrikel(nummer|nr)",
    "idnumber|sisuserid|orgdefinedid",
    "id|userid",
    "username|netid|login|(sis)?loginid",
    "email(address)?",
    "identifier",
]
FULL_NAME = "(students?)?(full)?names?|student|nom|nombre|nome|naam"
FIRST_NAME = "(first|given|fore)names?|first|vorname|prénom|voornaam"
LAST_NAME = "(last|family|sur)name|last|nachname|nomdefamille|apellidos?|cognome|achternaam"


def _plain_header(header: str) -> str:
    """In lower case, without punctuation or a form's politeness: "What is your Student ID (8 digits)?" is studentid."""
    asked = re.sub(r"^.*\byour\b|\(.*\)", "", header.casefold())
    return re.sub(r"[\W_]", "", asked)


@dataclass(frozen=True)
class Table:
    """A spreadsheet's cells as text. Each row goes by its line in the file."""

    header: list[str]
    rows: dict[int, list[str]]

    def columns(self, *patterns: str) -> list[int]:
        """The places of the columns whose header fits a pattern, in the order of the patterns."""
        headers = [_plain_header(header) for header in self.header]
        return [j for pattern in patterns for j, header in enumerate(headers) if re.fullmatch(pattern, header)]

    def column(self, header: str) -> int:
        for j, other in enumerate(self.header):
            if other.casefold() == header.strip().casefold():
                return j
        raise HomeworkError(f"There is no column {header!r}. The columns are {listed(map(repr, self.header))}.")

    def name_columns(self) -> list[int]:
        first, last, full = (self.columns(pattern)[:1] for pattern in (FIRST_NAME, LAST_NAME, FULL_NAME))
        if first and last:
            return first + last
        # Beside only one of those two, a column "Name" holds the other.
        return first + full + last

    def overlong(self) -> list[int]:
        """The lines with a cell past the last header. An unquoted comma, as in 1,36, moves the cells after it."""
        width = max((j + 1 for j, header in enumerate(self.header) if header), default=0)
        return [line for line, row in self.rows.items() if any(row[width:])]

    def cells(self, *columns: int) -> dict[int, str]:
        """Each row's text in these columns, on one line."""
        return {line: one_line(" ".join(row[j] for j in columns)) for line, row in self.rows.items()}


def read_spreadsheet(path: Path, notes: list[str]) -> Table:
    """`notes` gains whatever had to be skipped or guessed."""
    from ..tables.cells import Grid  # It brings pandas, which marking a folder of files can do without.

    if path.stat().st_size > MAX_TABLE_BYTES:
        raise HomeworkError(f"{path.name} is over the limit of {MAX_TABLE_BYTES // 10**6} MB for a table.")
    remarks: list[str] = []
    try:
        cells = Grid(path, remarks, "\t;|,").rows().map(str.strip)
    except ValueError as error:
        raise HomeworkError(f"{path.name}: {_for_the_command(str(error))}") from error
    notes += [f"{path.name}: {_for_the_command(remark)}" for remark in remarks]
    cells = cells.loc[(cells != "").any(axis=1), (cells != "").any(axis=0)]
    filled = (cells != "").sum(axis=1)
    top = (filled > filled.max() / 2).idxmax()  # A title fills few of the columns.
    header, rows = [" ".join(name.split()) for name in cells.loc[top]], cells.loc[top + 1 :]
    return Table(header, dict(zip(rows.index, rows.to_numpy().tolist(), strict=True)))


def _for_the_command(message: str) -> str:
    """Without the advice to give `sheet=` or `encoding=`, which only Python can follow."""
    message = message.replace("wrong, give encoding=", "wrong, save the file as CSV UTF-8")
    return re.sub(r"[.,] (To choose,|or) give (its )?\w+=", "", message)
