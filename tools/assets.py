"""Third-party files for the site and the slides: fetched once at a pinned version, and kept under build/."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from . import ROOT

CACHE = ROOT / "build/assets"

MATHJAX = "4.1.3"
MATHJAX_FILES = ["LICENSE", "startup.js", "core.js", "input/tex.js", "output/svg.js", "a11y/assistive-mml.js"]
# Only these parts: the full bundle would fetch fonts and speech rules from another host.
MATHJAX_CONFIG = {
    "loader": {"load": ["input/tex", "output/svg", "a11y/assistive-mml"], "paths": {"mathjax-tex": "[mathjax]/font"}},
    "output": {"font": "mathjax-tex", "displayOverflow": "linebreak"},  # A long formula wraps on a phone.
}


def _fetch(what: str, command: list[str], folder: str) -> Path:
    """Run a package client in an empty folder, and return the one file that it leaves there."""
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        sys.exit(f"Could not fetch {what}. The first build needs a network.\n{result.stderr}")
    (file,) = Path(folder).iterdir()
    return file


def npm_package(name: str, version: str) -> Path:
    """The folder of an unpacked npm package."""
    target = CACHE / f"{name}-{version}"
    if not target.exists():
        if not (npm := shutil.which("npm")):
            sys.exit(f"Fetching {name} needs npm, which comes with Node.js. Install that, and try again.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as folder:  # An interrupted fetch leaves no half-filled target.
            archive = _fetch(f"{name} {version}", [npm, "pack", "--ignore-scripts", f"{name}@{version}"], folder)
            shutil.unpack_archive(archive, folder, filter="data")
            Path(folder, "package").rename(target)
    return target


def wheel(name: str, version: str, platform: str, python: str) -> Path:
    """A wheel for another platform and version of Python, without its dependencies."""
    target = CACHE / f"{name}-{version}-{platform}-{python}"
    if not target.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", f"{name}=={version}"]
        with TemporaryDirectory(dir=CACHE) as folder:
            file = _fetch(f"{name} {version}", [*pip, "--platform", platform, "--python-version", python], folder)
            target.mkdir()
            file.rename(target / file.name)
    return next(target.glob("*.whl"))


def write_mathjax(folder: Path) -> None:
    mathjax, font = npm_package("mathjax", MATHJAX), npm_package("@mathjax/mathjax-tex-font", MATHJAX)
    shutil.copytree(mathjax / "input/tex", folder / "input/tex")  # Extensions, loaded if a formula needs one.
    for name, file in {"font/svg.js": font / "svg.js", **{name: mathjax / name for name in MATHJAX_FILES}}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(file, folder / name)
