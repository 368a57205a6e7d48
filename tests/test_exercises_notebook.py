"""The solved notebook passes every check, and the copy that students get passes none."""

import ast
import re

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from qda_lesson.exercises.catalogue import EXERCISES
from qda_lesson.exercises.feedback import Feedback
from tools.blanks import student_copy
from tools.notebooks import built, read, sources

(SOURCE,) = sources("07")


def verdicts(notebook):
    """Run all cells, and collect the feedback that their last lines would display."""
    names, shown = {}, []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            body = ast.parse(cell.source).body
            last = body.pop() if isinstance(body[-1], ast.Expr) else None
            exec(ast.unparse(body), names)
            shown.append(last and eval(ast.unparse(last), names))
    return [value.verdict for value in shown if isinstance(value, Feedback)]


def test_the_notebook_sets_every_exercise_once():
    assert re.findall(r'^check\("(.*?)"', SOURCE.read_text(encoding="utf-8"), re.MULTILINE) == list(EXERCISES)


def test_the_solutions_pass_every_check():
    assert verdicts(read(SOURCE)) == ["right"] * (len(EXERCISES) + 1)  # And one practice problem.


def test_the_blanks_pass_none_and_run_to_the_end():
    assert verdicts(read(built(SOURCE))) == ["blank"] * (len(EXERCISES) + 1)


def test_every_exercise_has_folded_help_or_options_that_say_why():
    text = "\n".join(cell.source for cell in read(built(SOURCE)).cells)
    exercises = text.split("### Exercise ")[1:]
    assert len(exercises) == 14
    for exercise in exercises:
        if "check(" in exercise or "option" not in exercise:
            assert "<summary>Hint</summary>" in exercise and "<summary>Worked solution</summary>" in exercise
    assert len(re.findall(r"</summary>\n\n\*\*(✓ Right|✗ No)\.\*\* \w", text)) == text.count('class="option"') > 0


def test_a_solution_moves_from_its_cell_to_the_fold():
    cells = [
        new_code_cell("# BEGIN SOLUTION\nstep = 1\ntotal = step + 1\n# END SOLUTION\ncheck(total)"),
        new_code_cell("def f(x):\n    # BEGIN SOLUTION\n    return x\n    # END SOLUTION\n\ncheck(f)"),
        new_markdown_cell("<!-- solution -->"),
    ]
    assert [cell.source for cell in student_copy(new_notebook(cells=cells)).cells] == [
        "total = ...  # your answer\ncheck(total)",
        "def f(x):\n    return ...  # your answer\n\ncheck(f)",
        "```python\nstep = 1\ntotal = step + 1\ndef f(x):\n    return x\n```",
    ]
