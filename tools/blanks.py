"""An exercise is written once, with its solution. This makes the student's copy.

In a code cell, the lines between `# BEGIN SOLUTION` and `# END SOLUTION` become a blank. In a later
Markdown cell, `<!-- solution -->` becomes those lines, so the folded solution is the code that CI runs.
"""

import re
from copy import deepcopy
from textwrap import dedent

from nbformat import NotebookNode

SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION$", re.MULTILINE | re.DOTALL)


def has_solutions(notebook: NotebookNode) -> bool:
    return any(SOLUTION.search(cell.source) for cell in notebook.cells)


def _blank(match: re.Match[str]) -> str:
    """Inside a function, `return ...`; outside, `name = ...` for the name that the solution sets last."""
    indent, code = match.groups()
    target = "return" if indent else re.findall(r"^(\w+) =", code, re.MULTILINE)[-1] + " ="
    return f"{indent}{target} ...  # your answer"


def student_copy(notebook: NotebookNode) -> NotebookNode:
    notebook, code = deepcopy(notebook), ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace("<!-- solution -->", f"```python\n{code}```")
        elif solutions := SOLUTION.findall(cell.source):
            code = "".join(dedent(lines) for _, lines in solutions)
            cell.source = SOLUTION.sub(_blank, cell.source)
    return notebook
