"""What Sphinx reads: a copy of the project, in which a relative link means what it does on GitHub."""

import re
import shutil
from base64 import b64decode
from html import escape
from io import BytesIO
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from PIL import Image

from qda_lesson.exercises.questions import BLANK

from .. import ROOT
from ..notebooks import built, read, sources
from . import explorers

FOLDERS = ["docs", "figures", "notebooks", "qda_lesson", "tests", "tools"]
MANUAL = ["teaching", "before-class", "hosting", "troubleshooting", "reference", "tables", "performance", "authoring"]


def write(source: Path, site: Path, with_slides: bool) -> None:
    """Fill `source`. The notebooks for download and their pictures go straight into `site`."""
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for file in ROOT.glob("[!.]*"):
        if file.is_file():
            shutil.copy(file, source)
    for page in [*source.glob("*.md"), *source.glob("docs/*.md")]:  # GitHub lists a folder, and a site cannot.
        text = page.read_text(encoding="utf-8")
        for folder, first in [("figures", "captions.md"), ("notebooks", built(sources()[0]).name)]:
            text = re.sub(rf"(\]\((?:\.\./)?{folder})/?\)", rf"\1/{first})", text)
        page.write_text(text, encoding="utf-8")
    (site / "notebooks/pictures").mkdir(parents=True)
    for path in map(built, sources()):
        shutil.copy(path, site / "notebooks")
        nbformat.write(_page(path, site / "notebooks"), source / "notebooks" / path.name)
    (source / "index.md").write_text(_index(with_slides), encoding="utf-8")


def _page(path: Path, folder: Path) -> NotebookNode:
    notebook = read(path)
    states = explorers.states(notebook)
    title, _, rest = notebook.cells[0].source.partition("\n")
    live = " Its explorers are live on this page." * bool(states)
    note = f'<a href="{path.name}" download>Download this notebook</a> to run and change its code.{live}'
    notebook.cells[0].source = "\n\n".join([title, f'<p class="aside">{note}</p>', rest, explorers.HEAD * bool(states)])
    for n, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            cell.source = re.sub(r'class="option"(?=>.*</summary>\s*\*\*✓)', 'class="option right"', cell.source)
        elif [output.get("data", {}).get("text/plain") for output in cell.outputs] == [repr(BLANK)]:
            cell.outputs = []  # It asks the reader to run the cell, which a page cannot do.
        for i, output in enumerate(cell.get("outputs", [])):
            data, address = output.get("data", {}), f"pictures/{path.stem}-{n}-{i}.png"
            if "move the sliders" in data.get("text/plain", ""):  # Their still repeats the figure before them.
                html = '<p class="aside">The sliders appear here when you run the notebook in Jupyter.</p>'
            elif explorers.is_still(output):
                html = explorers.placeholder(_picture(output, folder, address), states.pop(0))
            elif "image/png" in data:
                html = f'<a href="{address}" title="Open at full size">{_picture(output, folder, address)}</a>'
            else:
                continue
            output.data = {"text/html": html}
    return notebook


def _picture(output: NotebookNode, folder: Path, address: str) -> str:
    """Save an output's image, and give its tag. myst-nb would drop the alternative text."""
    png, shown = b64decode(output.data["image/png"]), output.metadata["image/png"]
    (folder / address).write_bytes(png)
    width, height = Image.open(BytesIO(png)).size
    size = f'width="{shown.width}" height="{round(shown.width * height / width)}"'
    return f'<img src="{address}" alt="{escape(shown.alt)}" {size}>'


def _index(with_slides: bool) -> str:
    docs = sorted(page.stem for page in ROOT.glob("docs/*.md"))
    docs.sort(key=lambda name: MANUAL.index(name) if name in MANUAL else len(MANUAL))
    others = sorted(page.stem for page in ROOT.glob("*.md") if page.stem != "README")
    parts = {
        "The course": [*(f"notebooks/{source.stem}" for source in sources()), "figures/captions"],
        "The manual": ["Install and run <README>", *(f"docs/{name}" for name in docs), *others],
        "The data": sorted(page.relative_to(ROOT).as_posix() for page in ROOT.glob("qda_lesson/experiments/data/*.md")),
    }
    trees = [
        "\n".join(["```{toctree}", f":caption: {part}", ":titlesonly:", "", *parts[part], "```"]) for part in parts
    ]
    first_figure = re.findall(r"!\[.*\]\(.*\)", (ROOT / "figures/captions.md").read_text(encoding="utf-8"))[0]
    return (
        Path(__file__)
        .with_name("index.md")
        .read_text(encoding="utf-8")
        .replace("<!-- slides -->", '<a href="slides/index.html">Open the slides</a>' if with_slides else "<!-- -->")
        .replace("<!-- picture -->", first_figure.replace("](", "](figures/"))
        .replace("<!-- contents -->", "\n\n".join(trees))
    )
