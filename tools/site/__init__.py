"""The course as a static web site. Every address in it is relative, and none leads to another host for a file."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ..assets import npm_package
from . import explorers, pages

MATHJAX = "4.1.3"
MATHJAX_FILES = ["LICENSE", "startup.js", "core.js", "input/tex.js", "output/svg.js", "a11y/assistive-mml.js"]


def build(folder: Path, slides: Path | None = None) -> None:
    """Replace `folder` by the site, with a copy of the `slides` folder if one is given."""
    with TemporaryDirectory() as temporary:
        source, site = Path(temporary, "source"), Path(temporary, "site")
        pages.write(source, site, with_slides=slides is not None)
        # A warning, such as a link that leads nowhere, fails the build.
        options = ["--quiet", "--fail-on-warning", "--conf-dir", Path(__file__).parent, "--doctree-dir", temporary]
        if subprocess.run([sys.executable, "-m", "sphinx", *map(str, options), source, site]).returncode:
            sys.exit("The site was not built. Above, each path after source/ names a file of the project.")
        _write_mathjax(site / "_static/mathjax")
        explorers.write_runtime(site / "_static/python")
        if slides:
            shutil.copytree(slides, site / "slides")
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(site, folder)


def _write_mathjax(folder: Path) -> None:
    mathjax, font = npm_package("mathjax", MATHJAX), npm_package("@mathjax/mathjax-tex-font", MATHJAX)
    shutil.copytree(mathjax / "input/tex", folder / "input/tex")  # Extensions, loaded if a formula needs one.
    for name, file in {"font/svg.js": font / "svg.js", **{name: mathjax / name for name in MATHJAX_FILES}}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(file, folder / name)
