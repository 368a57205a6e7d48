"""Proof that the checks can fail: break a scratch copy of the course, and see the right check catch it."""

import os
import shlex
import shutil
import subprocess
import sys

import nbformat
import pytest

from tools import ROOT

SOURCE, NOTEBOOK = "notebooks/src/02_iris_by_hand.py", "notebooks/02_iris_by_hand.ipynb"
COURSE = "tests/test_course.py::"
CHECKS = {
    "nbval": NOTEBOOK,
    "prose": COURSE + "test_prose_and_pictures[02_iris_by_hand]",
    "pair": COURSE + "test_pair[02_iris_by_hand]",
    "form": COURSE + "test_outputs_links_and_maths[02_iris_by_hand]",
    "sources": COURSE + "test_every_notebook_has_a_source",
    "figures": COURSE + "test_figure_files",
    "values": "tests/test_lesson_values.py",
    "widgets": "tests/test_explorer_widgets.py",
}


class Copy:
    def __init__(self, root):
        self.root = root

    def python(self, *arguments):
        """The path setting makes this process, and its kernels, import the copy's package."""
        environment = {**os.environ, "PYTHONPATH": str(self.root), "PYTHONUTF8": "1"}
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=self.root, env=environment, capture_output=True, encoding="utf-8")

    def check(self, *names):
        selected = ["tests/conftest.py", *(CHECKS[name] for name in names)]  # `make test` always loads it.
        return self.python("-m", "pytest", "-q", "--nbval", "--nbval-current-env", *selected)

    def caught(self, name, *phrases):
        result = self.check(name)
        assert result.returncode == 1, result.stdout
        assert [phrase for phrase in phrases if phrase not in result.stdout] == [], result.stdout

    def text(self, file):
        return (self.root / file).read_text(encoding="utf-8")

    def edit(self, file, old, new):
        assert old in self.text(file)
        (self.root / file).write_text(self.text(file).replace(old, new, 1), encoding="utf-8")

    def edit_cells(self, change):
        notebook = nbformat.read(self.root / NOTEBOOK, 4)
        change([cell for cell in notebook.cells if cell.cell_type == "code"])
        nbformat.write(notebook, self.root / NOTEBOOK)

    def rebuild(self):
        return self.python("-m", "tools.notebooks", "02")


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(ROOT, tmp_path / "course", ignore=shutil.ignore_patterns(".*", "build", "dist", "__pycache__"))
    return Copy(tmp_path / "course")


def test_the_untouched_copy_passes(copy):
    result = copy.check(*CHECKS)
    assert result.returncode == 0, result.stdout


def test_a_changed_output(copy):
    copy.edit(NOTEBOOK, "QDA 147, LDA 144, of 150", "QDA 148, LDA 144, of 150")
    copy.caught("nbval", f"{NOTEBOOK}::Cell ", "QDA 148", "QDA 147", "make notebooks ONLY=02")


@pytest.mark.parametrize(
    ("old", "new", "phrases"),
    [
        ("QDA gets 147 right", "QDA gets 148 right", ["expected 147, found 148"]),
        ("147 right and LDA 144", "144 right and LDA 147", ["expected 147, found 144", "expected 144, found 147"]),
        ("2.878 - 8.825", "2.878 - 8.852", ["found 8.852"]),
        ("It is clearly no setosa.", "It is 3.75 cm from a setosa.", ["3.75", "found none"]),
    ],
)
def test_a_wrong_sentence(copy, old, new, phrases):
    copy.edit(SOURCE, old, new)
    copy.caught("prose", f"{SOURCE}, cell ", "make notebooks ONLY=02", *phrases)


def test_a_wrong_readme(copy):
    copy.edit("README.md", "147", "148")
    copy.caught("prose", "README.md: expected 147, found 148")


def test_the_log_determinant_dropped_and_the_notebook_rebuilt(copy):
    copy.edit("qda_lesson/maths/gaussians.py", "(self._volume + self._prior)", "self._prior")
    assert copy.rebuild().returncode == 0
    assert copy.check("nbval").returncode == 0  # It approves whatever was last printed.
    copy.caught("values", "test_the_worked_flower")
    copy.caught("prose", "found −292.017", "found −7.045")


@pytest.mark.parametrize(
    ("old", "new", "test"),
    [
        ("self.counts - ddof, 1)", "self.counts - 1, 1)", "test_twelve_points"),
        ("(1 - shrinkage) * cov + shrinkage * tau", "shrinkage * cov + (1 - shrinkage) * tau", "test_two_points"),
    ],
)
def test_a_wrong_formula(copy, old, new, test):
    copy.edit("qda_lesson/maths/covariance.py", old, new)
    copy.caught("values", f"FAILED {CHECKS['values']}::{test}")


def test_older_figures(copy):
    # An older F7, drawn with another α, differs in little but a few digits.
    script = """
from qda_lesson.drawing.figures import collapse_and_cure
for kind in ("png", "svg", "pdf"):
    collapse_and_cure(0.31).save(f"figures/F7_collapse_and_cure.{kind}")
"""
    assert copy.python("-c", script).returncode == 0
    copy.caught("figures", *(f"cure.{kind} is stale" for kind in ("png", "svg", "pdf")), "make figures")


def test_a_stale_picture_in_a_notebook(copy):
    copy.edit("qda_lesson/drawing/figures.py", "marks.rings(ax, flower,", "marks.rings(ax, flower + 0.01,")
    copy.caught("prose", f"{NOTEBOOK}, cell ", "the picture is stale", "5.61, 1.41", "5.6, 1.4")


def test_outputs_cleared(copy):
    copy.edit_cells(lambda cells: [cell.update(outputs=[], execution_count=None) for cell in cells])
    copy.caught("form", "expected execution count 1, found None")


def test_faults_of_form(copy):
    def spoil(cells):
        cells[0].source += "  # NBVAL_IGNORE_OUTPUT"
        cells[1].outputs[0].metadata.clear()
        cells[2].outputs[0].update(name="stderr", text="UserWarning in /home/student/x.py")
        cells[3].execution_count = 99

    copy.edit_cells(spoil)
    copy.edit(NOTEBOOK, "(03_shrinkage.ipynb)", "(03_shrink.ipynb)")
    copy.edit(NOTEBOOK, r"\\ln\\det", r"\\ln\\dett")
    copy.caught("form", "round nbval", "alternative text", "no warning", "local path", "found 99", "03_shrink.", "dett")


def test_a_notebook_with_no_source(copy):
    shutil.copy(copy.root / NOTEBOOK, copy.root / "docs/extra.ipynb")
    copy.caught("sources", "docs/extra.ipynb: expected a source")


def test_a_source_edited_alone(copy):
    copy.edit(SOURCE, "One flower is an anecdote", "One flower is a story")
    copy.caught("pair", f"{NOTEBOOK}, cell ", "is a story", "is an anecdote", "make notebooks ONLY=02")


def test_a_broken_widget_callback(copy):
    copy.edit("qda_lesson/explorer/widgets.py", "def _act(self, _: object)", "def _act(self)")
    copy.caught("widgets", "FAILED")


@pytest.mark.parametrize("source_edited_too", [False, True])
def test_an_edit_in_the_notebook_is_never_lost(copy, source_edited_too):
    copy.edit(NOTEBOOK, "One flower is an anecdote", "One flower is a story")
    if source_edited_too:
        copy.edit(SOURCE, "clearly no setosa", "plainly no setosa")
    refusal = copy.rebuild()
    assert refusal.returncode == 1
    assert "is a story" in copy.text(NOTEBOOK)
    (command,) = [line for line in refusal.stderr.splitlines() if "-m jupytext" in line]
    assert copy.python(*shlex.split(command)[1:]).returncode == 0
    if source_edited_too:
        assert "plainly no setosa" in copy.text(SOURCE)
        assert "is a story" in copy.text("02_iris_by_hand.edited.py")
    else:
        assert copy.rebuild().returncode == 0
        first = copy.text(NOTEBOOK)
        assert "is a story" in first
        assert copy.rebuild().returncode == 0
        assert copy.text(NOTEBOOK) == first  # A second run changes no byte.
