"""read_table: a file as people save it gives the clean table, or a message that names the cause."""

import re
import warnings
import zipfile
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from qda_lesson import read_table
from qda_lesson.experiments.datasets import DATA
from qda_lesson.homework.spreadsheets import Table, read_spreadsheet
from qda_lesson.tables import cells, layout
from qda_lesson.tables.numbers import read_number

HEADER = ["length", "depth", "mass", "kind"]
ROWS = [
    [5.1, -3.5, 3750, "Adélie"],
    [4.9, 3.0, 950, "Adélie"],
    [4.7, 0.25, 3250, "Adélie"],
    [4.6, -3.1, 12450, "Adélie"],
    [7.0, 3.2, 4500, "None"],
    [6.4, 2.125, 5700, "None"],
    [6.9, 3.1, 4450, "None"],
    [5.5, 2.3, 5400, "None"],
]


def text(rows=ROWS, header=HEADER, sep=",", cell=str):
    return "".join(sep.join(map(cell, row)) + "\n" for row in [header] * bool(header) + rows)


def commas(cell):
    return str(cell).replace(".", ",")


def changed(i, j, value):
    return [[value if (a, b) == (i, j) else cell for b, cell in enumerate(row)] for a, row in enumerate(ROWS)]


def with_column(name, values):
    return text([[value, *row] for value, row in zip(values, ROWS, strict=True)], [name, *HEADER])


CLEAN = text()


@pytest.fixture
def read(tmp_path):
    """Save the content and read it. Gives X, y and the text of the warning."""

    def read(content, label="kind", **options):
        path = tmp_path / "my données.dat"
        if isinstance(content, Workbook):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with warnings.catch_warnings(record=True, action="always") as caught:
            X, y = read_table(path, label=label, **options)
        assert [warning.category for warning in caught] in ([], [UserWarning])
        return X, y, "".join(str(warning.message) for warning in caught)

    return read


def assert_table(X, y, rows=ROWS, names=HEADER):
    pd.testing.assert_frame_equal(X, pd.DataFrame([row[:3] for row in rows], columns=names[:3], dtype=float))
    assert y.tolist() == [row[3] for row in rows]
    assert y.name == names[3]
    assert y.index.equals(X.index)


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


SAME = {
    "clean": CLEAN,
    "semicolons": text(sep=";"),
    "semicolons and decimal commas": text(sep=";", cell=commas),
    "tabs": text(sep="\t"),
    "tabs and decimal commas": text(sep="\t", cell=commas),
    "bars": text(sep=" | "),
    "spaces": text(sep=" "),
    "spaces and decimal commas": text(sep=" ", cell=commas),
    "aligned columns": text(sep="", cell=lambda cell: f"{cell:>9}"),
    "NumPy's header": "# " + text(sep=" "),
    "a header behind a hash": "# " + CLEAN,
    "quoted": text(cell=lambda cell: f'"{cell}"'),
    "quoted decimal commas": text(cell=lambda cell: f'"{commas(cell)}"'),
    "spaces round values": text(cell=lambda cell: f" {cell}\u00a0 "),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "empty rows": "\n" + CLEAN.replace("950,Adélie\n", "950,Adélie\n\n  \n,,,\n") + ",,,\n" * 50,
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "trailing separators on the rows alone": CLEAN.replace("e\n", "e,\n"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": text(sep="\t").replace("\n", "\r\n").encode("utf-16"),
    "a separate accent": CLEAN.replace("é", "e\u0301", 1),
    "invisible characters": CLEAN.replace("None", "None\u200b", 1).replace("5.1", "5.1\0") + "\x1a",
    "full-width characters": CLEAN.replace("5.1", "５．１").replace("None", "Ｎｏｎｅ", 1),
    "true minus signs": CLEAN.replace("-", "−"),
    "negatives in brackets": re.sub(r"-([\d.]+)", r"(\1)", CLEAN),
    "exponents": text(cell=lambda cell: f"{cell:.5E}" if isinstance(cell, float) else str(cell)),
    "thousands with commas": text(cell=lambda cell: f'"{cell:,}"' if isinstance(cell, int) else str(cell)),
    "thousands with points": text(sep=";", cell=lambda c: f"{c:,}".replace(",", ".") if type(c) is int else commas(c)),
    "thousands with spaces": text(cell=lambda c: f"{c:,}".replace(",", "\u202f") if type(c) is int else str(c)),
    "units": text(cell=lambda cell: f"{cell} g" if isinstance(cell, int) else str(cell)),
    "money": text(cell=lambda cell: f'"${cell:,.2f}"' if isinstance(cell, int) else str(cell)),
    "tabs that line the columns up": text(sep="\t").replace("3.0\t", "3.0\t\t").replace("\tkind", "\t\tkind"),
    "workbook": workbook([HEADER, *ROWS]),
    "workbook with a margin": workbook([[], *([None, *row] for row in [HEADER, *ROWS])]),
    "workbook with numbers as text": workbook([HEADER, *([commas(cell) for cell in row] for row in ROWS)]),
}


@pytest.mark.parametrize("form", SAME)
@pytest.mark.parametrize("label", ["KIND", -1, 3])
def test_the_same_table_without_a_word(read, form, label, monkeypatch):
    if label == 3:
        monkeypatch.setattr(layout, "HEAD", 3)  # Now the file counts as long, and pandas reads its plain columns.
    X, y, note = read(SAME[form], label)
    assert_table(X, y)
    assert note == ""


SAME_WITH_NOTE = {
    "a title": ("Birds of 2024; a survey, by O'Neil\n\n" + CLEAN, "Skipped 1 line above"),
    "a padded title": ("Birds;;;\n;;;\n" + text(sep=";", cell=commas), "'Birds'"),
    "a long title over spaces": ("Birds seen on the shore in May 2024\n" + text(sep=" "), "Skipped 1 line"),
    "export details": ("Site,Palmer\nYear,2024\nRows,8\n\n" + CLEAN, "Skipped 3 lines"),
    "a separator line": ("sep=;\n" + text(sep=";"), "'sep='"),
    "group names": ("size,size,size,kind\n" + CLEAN, "Skipped 1 line"),
    "a row of units": (text([["cm", "cm", "g", ""], *ROWS]), "on line 2: 'cm' in 'length'"),
    "a total": (text([*ROWS, [45.1, 7.4, 40450, ""]]), "1 row with no label"),
    "a footer": (CLEAN + "\nSource: a survey\n", "on line 11"),
    "Markdown": (re.sub(r"(?m)^(.+)$", r"| \1 |", text([["---"] * 4, *ROWS], sep=" | ")), "1 row with a missing"),
    "R's row names": (text([[f'"r{i}"', *row] for i, row in enumerate(ROWS)], sep=" "), "'column 0'"),
    "pandas' index": (with_column("", [7, 2, 31, 4, 9, 12, 0, 5]), "1 row-number or Id column: 'column 0'"),
    "an Id by name": (with_column("birdID", [7, 7, 31, 4, 9, 12, 50, 5]), "Id column: 'birdID'"),
    "an Id by counting": (with_column("bird", [1, 2, 3, 4, 101, 102, 103, 104]), "Id column: 'bird'"),
    "text": (with_column("remark", ['"a, b; c"', "it's", '"two\nlines"', *"abcd", "7"]), "date column: 'remark'"),
    "dates": (with_column("seen", [f"0{i}.02.2024" for i in range(1, 9)]), "1 text or date column: 'seen'"),
    "dates as digits": (with_column("seen", [20240105, 20240311] * 4), "date column: 'seen'"),
    "dates as serial numbers": (with_column("Start date", [45301, 45377] * 4), "date column: 'Start date'"),
    "codes with underscores": (with_column("plot", ["1_2", "3_1"] * 4), "date column: 'plot'"),
    "partly text": (with_column("ticket", [3, 9, "A/5", 4, "PC 1", 8, "C", 2]), "'ticket' ('A/5' on line 4)"),
    "an empty column": (with_column("age", [""] * 8), "1 empty column: 'age'"),
    "a mostly empty column": (with_column("age", [3, 5, *[""] * 6]), "mostly empty column: 'age'"),
    "remarks to the right": (CLEAN.replace("950,Adélie", "950,Adélie,,mean,4.8"), "to the right"),
    "comments": ("# Birds, seen in May, at two sites, by day, by eye\n" + CLEAN, "Skipped 1 line"),
    "text with other separators": (with_column("tags", ["a;b"] * 8), "date column: 'tags'"),
    "Windows' encoding": (CLEAN.encode("cp1252"), "cp1252, which reads 'Adélie'"),
    "a workbook's title and dates": (
        workbook([["Birds"], [], ["seen", *HEADER], *([date(2024, 1, 2), *row] for row in ROWS)]),
        "date column: 'seen'",
    ),
}


@pytest.mark.parametrize("form", SAME_WITH_NOTE)
@pytest.mark.parametrize("label", ["kind", -1])
def test_the_same_table_and_what_was_left_out(read, form, label, monkeypatch):
    if label == -1:
        monkeypatch.setattr(layout, "HEAD", 5)
    content, expected = SAME_WITH_NOTE[form]
    X, y, note = read(content, label)
    assert_table(X, y)
    assert expected in note
    assert "using 8 rows and 3 features" in note


@pytest.mark.parametrize(("sep", "cell"), [(",", str), (";", commas), ("\t", commas), (" ", str)])
@pytest.mark.parametrize("title", ["", "Birds\n\n"])
def test_no_header(read, sep, cell, title):
    X, y, _ = read(title + text(header=None, sep=sep, cell=cell), -1)
    assert_table(X, y, names=[f"column {j}" for j in range(4)])


def test_a_comment_is_not_a_header(read):
    X, y, _ = read("# Birds, seen, in May\n" + text(header=None), -1)
    assert_table(X, y, names=[f"column {j}" for j in range(4)])


def test_a_stray_cell_in_the_first_row_is_not_a_header(read):
    X, y, note = read(text(changed(0, 0, "oops"), header=None), -1)
    assert_table(X, y, ROWS[1:], [f"column {j}" for j in range(4)])
    assert "on line 1: 'oops'" in note


def test_a_slip_in_the_first_label_is_not_a_header(read):
    rows = changed(0, 3, "Adélei")
    assert_table(*read(text(rows, header=None), -1)[:2], rows, [f"column {j}" for j in range(4)])


@pytest.mark.parametrize("header", [["400", "450", "500", "kind"], ["0", "1", "2", "3"]])
def test_names_that_are_numbers(read, header):
    for label in (header[-1], -1):
        assert_table(*read(text(header=header), label)[:2], names=header)


@pytest.mark.parametrize(
    "cell", ["", " ", "NA", "n/a", "NaN", "?", "-", "null", "None", "#N/A", ".", ".b", "#NULL!", "-99"]
)
def test_a_missing_value_costs_its_row(read, cell):
    X, y, note = read(text(changed(2, 1, cell)))
    assert_table(X, y, ROWS[:2] + ROWS[3:])
    assert re.search("1 row with a missing value, on line 4: .* in 'depth'", note)


@pytest.mark.parametrize("cell", ["3..2", "about 3", "<0.1", "#DIV/0!", "inf", "1e999", "3 mm", "5%", "3-4", "3²"])
def test_a_stray_cell_costs_its_row_and_is_named(read, cell):
    X, y, note = read(text(changed(2, 1, cell)))
    assert_table(X, y, ROWS[:2] + ROWS[3:])
    assert f"on line 4: {cell!r} in 'depth'" in note


@pytest.mark.parametrize(
    "content",
    [text(changed(2, 0, "4,7")), text(changed(2, 0, "4,7,1,1")), text(changed(2, 0, ""), sep=" ")],
)
def test_a_shifted_row_is_left_out(read, content):
    X, y, note = read(content)
    assert_table(X, y, ROWS[:2] + ROWS[3:])
    assert "too many or too few cells: line 4" in note


def test_a_shifted_row_far_down_is_left_out(read):
    X, y, note = read(text(ROWS * 40 + changed(0, 0, "5,1,1,1")))
    assert_table(X, y, ROWS * 40 + ROWS[1:])
    assert "line 322" in note


def test_rows_swallowed_by_ditto_marks_are_reported(read):
    X, _, note = read(with_column("site", ["A", '"', "B", '"', *"CDEF"]))
    assert len(X) == 6
    assert "several lines as one cell, from line 3" in note


def test_swallowed_rows_are_reported_once_in_a_file_that_is_read_twice(read):
    rows = "".join(f"C,{i % 7},{'ab'[i % 2]}\n" for i in range(300))
    assert read(f'site,u,kind\n",2,b\nB,3,a\n",4,b\n{rows}C,2.5,a\n')[2].count("several lines as one cell") == 1


def test_measurements_are_not_taken_for_ids(read):
    for name, values in [("width", [3, 9, 14, 20, 22, 31, 40, 47]), ("NO", [3, 1, 3, 2, 5, 8, 1, 2])]:
        assert read(with_column(name, values))[0][name].tolist() == values


def test_a_shuffled_row_number_is_left_out(read):
    numbers = np.random.default_rng(0).permutation(40)
    X, _, note = read(text([[*row, i] for row, i in zip(ROWS * 5, numbers, strict=True)], [*HEADER, "bird"]))
    assert list(X) == HEADER[:3]
    assert "Id column: 'bird'" in note


@pytest.mark.parametrize(
    "names", [("None", "Na"), ("Null", "Nan"), ("+", "-"), ("TRUE", "FALSE"), ("<b>a</b>", "$5$"), ("Ñ", "企鹅 é")]
)
def test_labels_stay_as_written(read, names):
    _, y, note = read(CLEAN.replace("None", names[1]).replace("Adélie", names[0]))
    assert y.tolist() == [names[0]] * 4 + [names[1]] * 4
    assert note == ""


@pytest.mark.parametrize("name", ["é", "Gië Vôrö-Feçlôbî"])
def test_utf_8_is_never_taken_for_another_encoding(read, name):
    assert read(CLEAN.replace("Adélie", name))[1][0] == name


def test_a_given_encoding_is_used(read):
    assert read(CLEAN.replace("Adélie", "Żółty").encode("cp1250"), encoding="cp1250")[1][0] == "Żółty"


def test_a_given_separator_is_used(read):
    assert_table(*read(with_column("tags", ["a;b"] * 8), sep=",")[:2])


def test_whole_number_labels_are_integers(read):
    y = read(CLEAN.replace("Adélie", "1.0", 2).replace("Adélie", "1").replace("None", "10"))[1]
    assert y.tolist() == [1] * 4 + [10] * 4


def test_labels_that_differ_in_case_stay_apart(read):
    _, y, note = read(CLEAN.replace("Adélie", "Aa").replace("None", "aa"))
    assert set(y) == {"Aa", "aa"}
    assert "Kept apart the labels 'Aa' and 'aa', which differ only in letter case" in note


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (changed(1, 3, "NA"), "1 row with no label, on line 3: 'NA' in 'kind'"),
        (changed(1, 3, "Adélei"), "one row, which may be a slip or a total: 'Adélei' on line 3"),
    ],
)
def test_doubts_are_named(read, rows, expected):
    assert expected in read(text(rows))[2]


def test_drop_and_repeated_names(read):
    assert list(read(text(changed(0, 1, "")), drop=["Depth", 0])[0].mass) == [row[2] for row in ROWS]
    assert list(read(text(header=["a", "a", "b", "kind"]))[0]) == ["a (column 0)", "a (column 1)", "b"]


def test_percentages_are_fractions_as_in_a_workbook(read):
    assert read(with_column("share", ["50%", "12.5 %"] * 4))[0].share.tolist() == [0.5, 0.125] * 4


DOUBTFUL = "mass;kind\n3.750;a\n950;a\n4.500;b\n5.700;b\n"


def test_decimal_settles_what_the_file_does_not(read):
    assert read(DOUBTFUL, decimal=",")[0].mass.tolist() == [3750, 950, 4500, 5700]
    assert read(DOUBTFUL, decimal=".")[0].mass.tolist() == [3.75, 950, 4.5, 5.7]
    assert read(DOUBTFUL.replace(";", ",").replace("950", "9.500"))[0].mass.tolist() == [3.75, 9.5, 4.5, 5.7]


def test_a_workbooks_numbers_are_never_doubtful(read):
    X = read(workbook([["a", "b", "kind"], *([1.234, "5,1", kind] for kind in "xxyy")]))[0]
    assert X.to_numpy().tolist() == [[1.234, 5.1]] * 4


def test_sheets(read):
    book = workbook([["Read me first"]])
    second = book.create_sheet("Birds")
    for row in [HEADER, *ROWS]:
        second.append(row)
    assert_table(*read(book, sheet="Birds")[:2])
    with pytest.raises(ValueError, match=r"not 'Birds'\. To choose, give sheet="):
        read(book)
    with pytest.raises(ValueError, match="The sheets are 'Sheet', 'Birds'"):
        read(book, sheet="Fish")


REFUSED = [
    (CLEAN, {"label": "sort"}, "no column 'sort'. The columns are 0 'length', 1 'depth', 2 'mass', 3 'kind'."),
    (CLEAN, {"label": 4}, "no column 4"),
    (CLEAN, {"label": None}, "Say which column"),
    (CLEAN, {"label": "length"}, "8 different values in 8 rows"),
    (CLEAN, {"drop": "age"}, "no column 'age'"),
    (CLEAN, {"decimal": ";"}, "decimal must be"),
    (CLEAN, {"sep": "::"}, "sep must be"),
    (CLEAN, {"encoding": "klingon"}, "klingon"),
    (text(header=None), {}, "no header, so give a position from 0 to 3"),
    (text(header=None), {"label": "None"}, "no header"),
    (text(header=["Kind", "b", "c", "KIND"]), {}, "2 columns are named 'kind'"),
    (text(ROWS[:4]), {}, "only one class, 'Adélie'"),
    (text(cell=commas), {}, "The header has 4 names, but most rows have 6 cells"),
    (text(header=["bill length", "depth", "mass", "kind"], sep=" "), {}, "5 names, but most rows have 4"),
    (text([[*row[:3], f"a {row[3]}"] for row in ROWS], sep=" "), {}, "4 names, but most rows have 5"),
    (text(changed(2, 3, '"Adélie')), {}, "Line 4 opens a quotation mark"),
    (CLEAN + text(header=["depth", "length", "mass", "kind"]), {}, "Line 10 starts a second table"),
    (text(header=["bill length", "depth", "mass", "kind"], sep=" "), {}, "parted at ' '. If that is wrong, give sep="),
    (text(sep=";"), {"label": "sort"}, "parted at ';'. If that is wrong, give sep="),
    (DOUBTFUL.replace(";", ","), {}, "'3.750' on line 2 could be a fraction or thousands"),
    (with_column("grams", ["950", "1.250"] * 4), {}, "'1.250' on line 3 could be"),
    ("mass,kind\n" + "950,a\n870,b\n" * 200 + "1.250,b\n", {}, "'1.250' on line 402 could be"),
    ("mass,kind\n" + "1.250,a\n2.100,b\n" * 200 + "950,b\n", {}, "'1.250' on line 2 could be"),
    (workbook([["u", "kg", "kind"], [1.5, "3,750", "a"], [2.5, "4,100", "b"]]), {}, "'3,750' on line 2 could be"),
    (with_column("site", "ABCABCAB"), {"keep": "site"}, "two words, and 'site' holds 'a', 'b', 'c'"),
    (text([[*row[:3], ""] for row in ROWS]), {}, "Column 'kind' is empty"),
    (text([[*row[:2], f"{row[2] + 1000:,}", row[3]] for row in ROWS]), {"label": -1}, "4 names, but most rows have 5"),
    (DOUBTFUL, {}, "'3.750' on line 2 could be a fraction or thousands"),
    (text(changed(1, 0, "4,912"), sep=";"), {}, "'4,912' on line 3 could be"),
    ("site,kind\nA1,x\nB2,x\nA1,y\nC3,y\n", {}, "No column of numbers"),
    ("a,b,kind\n1.5,,x\n,2.5,y\n", {}, "No row has both"),
    ("1.5\n2.5\n", {}, "fewer than two columns"),
    ("a,b,kind\n", {}, "no rows below it"),
    (" \n", {}, "empty"),
    (b"", {}, "empty"),
    (Workbook(), {}, "empty"),
    (workbook([HEADER]), {}, "no rows below it"),
    (np.random.default_rng(0).bytes(3000), {}, "not a text file"),
    (b"\xd0\xcf\x11\xe0" + bytes(99), {}, "old .xls"),
    (b"PK\3\4 cut short", {}, "damaged"),
]


@pytest.mark.parametrize(("content", "options", "cause"), REFUSED, ids=[cause for *_, cause in REFUSED])
def test_a_refusal_names_its_cause(read, content, options, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        read(content, **options)


def test_no_such_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r'birds\.csv does not exist.* give its name alone: "birds\.csv"'):
        read_table(tmp_path / "birds.csv", label=0)
    with pytest.raises(FileNotFoundError, match="is not a file"):
        read_table(tmp_path, label=0)


def test_a_file_over_the_limit_is_not_read(tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(500_000_001)
    monkeypatch.setattr("pathlib.Path.read_bytes", lambda path: pytest.fail(f"{path} was read"))
    with pytest.raises(ValueError, match="limit of 500 MB"):
        read_table(tmp_path / "big.csv", label=0)


def test_a_workbook_that_unpacks_to_more_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w") as archive:
        archive.writestr("sheet.xml", "")
        archive.filelist[0].file_size = 500_000_001
    with pytest.raises(ValueError, match="unpacks to more than the limit of 500 MB"):
        read_table(tmp_path / "big.xlsx", label=0)


def test_a_vast_grid_is_refused(read, monkeypatch):
    monkeypatch.setitem(cells.LIMITS, "cells", 1000)
    for content in ("," * 200 + "\n" + CLEAN, workbook([[None] * 200 + ["x"], HEADER, *ROWS])):
        with pytest.raises(ValueError, match="limit of 1,000 cells"):
            read(content)


def test_penguins():
    with pytest.warns(UserWarning, match="2 text or date columns: 'island', 'sex'.*\n.* 2 rows") as caught:
        X, y = read_table(DATA / "penguins.csv", label="Species")
    assert caught[0].filename == __file__
    expected = pd.read_csv(DATA / "penguins.csv").drop(columns=["island", "sex"]).dropna().reset_index(drop=True)
    pd.testing.assert_frame_equal(X, expected.drop(columns="species").astype(float))
    assert y.value_counts().to_dict() == {"Adelie": 151, "Gentoo": 123, "Chinstrap": 68}


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text("0123456789.,-+e _", max_size=7) | st.floats().map(repr))
def test_the_quick_reading_of_a_number_is_the_careful_one(cell):
    np.testing.assert_equal(read_number(cell), read_number(f" {cell}"))  # Only the careful reading allows a space.


@pytest.mark.parametrize("comment", ["% Birds, seen, in May", "% a, b, c, d"])
def test_arff(read, comment):
    preface = f"{comment}\n@relation birds\n@attribute length numeric\n@attribute kind {{a,b,c,d}}\n@DATA\n"
    assert_table(*read(preface + text(header=None), -1)[:2], names=[f"column {j}" for j in range(4)])


def test_a_gap_between_tabs_stays_a_gap(read):
    assert_table(*read(text(changed(2, 1, ""), sep="\t"))[:2], ROWS[:2] + ROWS[3:])


def test_a_label_column_with_no_name(read):
    names = [*HEADER[:3], "column 0"]
    assert_table(*read(text([[row[3], *row[:3]] for row in ROWS], HEADER[:3]), 0)[:2], names=names)
    assert_table(*read(text(header=HEADER[:3]), -1)[:2], names=[*HEADER[:3], "column 3"])


@pytest.mark.parametrize("sep", [" ", ",", "\t"])
def test_row_names_in_any_order(read, sep):
    assert_table(*read(text([[f'"{i}"', *row] for i, row in zip("72941853", ROWS, strict=True)], sep=sep))[:2])


def test_row_names_beside_whole_numbers(read):
    rows = [[*row[:3], i // 4] for i, row in enumerate(ROWS)]
    assert_table(*read(text([[f'"{i}"', *row] for i, row in zip("72941853", rows, strict=True)]))[:2], rows)


def test_merged_labels_fill_their_rows_and_blank_ones_do_not(read):
    book = workbook([HEADER, *ROWS, [5.0, 3.0, 4000]])
    book.active.merge_cells("D2:D5")
    book.active.merge_cells("D6:D9")
    assert_table(*read(book)[:2])


def test_a_class_list_is_read_as_typed(tmp_path):
    book = workbook([["Class of 2024"], ["id", "name"], [7, "Null, Ann"], ["012", "NA"]])
    book.active["A3"].number_format = "000"
    book.save(tmp_path / "list.xlsx")
    (tmp_path / "list.csv").write_text('Class of 2024\nid;name\n007;"Null, Ann"\n012; NA\n')
    for path in tmp_path.iterdir():
        assert read_spreadsheet(path, []) == Table(["id", "name"], {3: ["007", "Null, Ann"], 4: ["012", "NA"]})
    (tmp_path / "names.txt").write_text("name\nAnn Lee\nBo Li\n")
    assert read_spreadsheet(tmp_path / "names.txt", []).rows == {2: ["Ann Lee"], 3: ["Bo Li"]}


@pytest.mark.parametrize("n", [8, 300])
@pytest.mark.parametrize(
    ("sep", "cell"),
    [
        (" ", commas),
        ("\t ", str),
        ("; ", '"{}"'.format),
        ("| ", str),
        ("\t", lambda c: commas(c) + "mm" * (type(c) is float)),
    ],
)
def test_the_separator_among_spaces_and_decimal_commas(read, sep, cell, n):
    rows = (ROWS * n)[:n]
    assert_table(*read(text(rows, sep=sep, cell=cell) + "\nSource: two sites, one year; see below\n")[:2], rows)


@pytest.mark.parametrize("sep", ",;")
def test_a_space_in_every_label_is_no_separator(read, sep):
    rows = [[*row[:3], f"{row[3]} Island"] for row in ROWS]
    assert_table(*read(text([*rows, [*rows[0], 7]], sep=sep))[:2], rows)


def test_a_number_with_an_exponent_has_no_thousands(read):
    assert read("u;kind\n3,750e+00;a\n1,250e-01;a\n2,5;b\n3,5;b\n")[0].u.tolist() == [3.75, 0.125, 2.5, 3.5]


@pytest.mark.parametrize("labels", [("1.10", "1.20"), ("-1", "1")])
def test_a_long_files_labels_say_nothing_of_its_decimals(read, labels):
    content = "u;kind\n" + "3,039;{0}\n2,765;{1}\n3,564;{0}\n\n".format(*labels) * 100
    with pytest.raises(ValueError, match="could be a fraction or thousands"):
        read(content)
    X, y, _ = read(content, decimal=",")
    assert (X.u.tolist(), y.astype(str).tolist()) == ([3.039, 2.765, 3.564] * 100, [*labels, labels[0]] * 100)


def test_decimal_is_followed_in_a_long_file(read):
    content = "mass,kind\n" + "1.250,a\n2.100,b\n3.075,b\n" * 100
    assert read(content, decimal=",")[0].mass.tolist() == [1250, 2100, 3075] * 100


@pytest.mark.parametrize(("sep", "cell"), [(",", str), (";", commas)])
def test_a_long_file_with_gaps_and_names(read, sep, cell):
    rows = ROWS * 30 + changed(2, 1, "NA") + changed(2, 0, "inf")
    X, y, note = read(text([[f"bird{i}", *row] for i, row in enumerate(rows)], ["name", *HEADER], sep, cell))
    assert_table(X, y, rows[:242] + rows[243:250] + rows[251:])
    assert re.search("not a number, on line 252.*\n.*missing value, on line 244", note)


def test_a_rare_letter_case_is_a_slip_except_in_a_genotype(read):
    _, y, note = read(text(ROWS * 2).replace("Adélie", "ADÉLIE", 1))
    assert y.value_counts().to_dict() == {"Adélie": 8, "None": 8}
    assert "Joined the labels 'ADÉLIE' and 'Adélie'" in note
    assert set(read(text(ROWS * 2).replace("Adélie", "aabb", 1).replace("Adélie", "AaBb"))[1]) == {
        "aabb",
        "AaBb",
        "None",
    }


def test_a_comma_inside_a_number_is_no_separator(read):
    rows = [[*row[:2], row[2] + 1000, row[3]] for row in ROWS]
    content = text(rows, header=None, sep="|", cell=lambda cell: f"{cell:,}" if type(cell) is int else str(cell))
    assert_table(*read("Birds, at one site\n" + content, -1)[:2], rows, [f"column {j}" for j in range(4)])


@pytest.mark.parametrize(
    "rows",
    ["950,a\n870,b\n" * 200 + "1.000,b\n2.000,a\n", "1.000,b\n2.000,a\n" * 200 + "950,a\n"],
    ids=["late", "early"],
)
def test_round_thousands_in_a_long_file_are_asked_about(read, rows):
    with pytest.raises(ValueError, match=r"'1\.000' on line \d+ could be a fraction or thousands"):
        read("mass,kind\n" + rows)


@pytest.mark.parametrize(("preface", "end"), [("", "\n\n\n"), ("# a remark\n" * 60, "\n")], ids=["gaps", "preface"])
def test_lines_without_a_separator_do_not_hide_it(read, preface, end):
    X, y, _ = read(preface + "u;kind\n" + "".join(f"{i % 7}.5;{'ab'[i % 2]}{end}" for i in range(30)))
    assert (X.u.tolist(), y.tolist()) == ([i % 7 + 0.5 for i in range(30)], ["a", "b"] * 15)


def test_a_gap_beside_a_rare_remark_does_not_close_up_the_tabs(read):
    rows = [[*row, "seen twice" * (i == 2)] for i, row in enumerate(changed(2, 1, ""))]
    assert_table(*read(text(rows, [*HEADER, "remark"], sep="\t"))[:2], ROWS[:2] + ROWS[3:])


def test_a_missing_label_joins_no_class_that_is_spelt_like_it(read):
    content = text([*ROWS, [5.0, 3.0, 4000, "NA"], [5.2, 3.1, 4100, "nan"], [5.3, 3.2, 4200, "NaN"]])
    _, y, note = read(content.replace("None", "Na"))
    assert y.tolist() == ["Adélie"] * 4 + ["Na"] * 4
    assert "3 rows with no label" in note
    assert "letter case" not in note


def test_an_empty_column_is_reported_under_any_name(read):
    assert "1 empty column: '%'" in read(with_column("%", [""] * 8))[2]
