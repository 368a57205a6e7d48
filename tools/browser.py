"""Launch Chromium and JupyterLab, for the browser tests and the benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

from .notebooks import KERNEL

PATIENCE = 120  # Seconds. JupyterLab starts slowly on a loaded machine.
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"


@contextmanager
def chromium() -> Iterator[Browser]:
    """The program that the CHROMIUM setting names, or else `chromium` on the PATH."""
    name = os.environ.get("CHROMIUM", "chromium")
    if not (program := shutil.which(name)):
        raise FileNotFoundError(f"Found no program {name!r}. Install Chromium, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic", "--disable-gpu"])


def watched_page(browser: Browser, errors: list[str], **options: Any) -> Page:
    """A page in a context of its own, whose console errors and uncaught exceptions go into `errors`."""
    page = browser.new_page(**{"viewport": {"width": 1366, "height": 900}, **options})
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    return page


@dataclass(frozen=True)
class Lab:
    """A running JupyterLab, which serves `folder`."""

    url: str
    token: str
    folder: Path

    def write(self, name: str, *cells: str) -> str:
        """Make a notebook of these code cells, and give its name."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = KERNEL
        nbformat.write(notebook, self.folder / name)
        return name

    def run(self, page: Page, name: str) -> None:
        """Open a notebook of the folder, and run all its cells. Errors in its kernel become console errors."""
        page.goto(f"{self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}")
        idle = f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"
        page.wait_for_function(idle, timeout=1000 * PATIENCE)
        # On opening, the page asks the kernel for its widgets, which draws a complaint until ipywidgets is loaded.
        in_kernel(page, "__import__('ipywidgets')")
        # A widget's callback fails out of sight: no cell shows the error.
        page.evaluate(
            f"""{NOTEBOOK}.sessionContext.iopubMessage.connect((_, {{header, content}}) => {{
                if (header.msg_type === "error" || content.name === "stderr")
                    console.error("kernel: " + (content.text ?? content.ename + ": " + content.evalue));
            }})"""
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")


def in_kernel(page: Page, code: str) -> str:
    """Run Python in the open notebook's kernel, and give what it prints."""
    script = f"""async (code) => {{
        let printed = "";
        const request = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code, store_history: false}});
        request.onIOPub = ({{content}}) => {{ printed += content.text ?? ""; }};
        await request.done;
        return printed;
    }}"""
    return str(page.evaluate(script, code)).strip()


@contextmanager
def jupyterlab() -> Iterator[Lab]:
    """A JupyterLab on this machine alone, with an empty folder and none of the user's settings."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as temporary:
        home, token = Path(temporary), secrets.token_hex(16)
        lab = Lab(f"http://127.0.0.1:{port}", token, home / "notebooks")
        lab.folder.mkdir()
        settings = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = {**os.environ, **{name: str(home / name) for name in settings}, "JUPYTER_TOKEN": token}
        quiet = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
        quiet.mkdir(parents=True)
        (quiet / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')  # Or a pop-up asks.
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
            f"--ServerApp.root_dir={lab.folder}",
            "--ServerApp.port_retries=0",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        log = home / "log"
        with (
            log.open("w") as output,
            subprocess.Popen(command, env=environment, stdout=output, stderr=output) as server,
        ):
            try:
                deadline = time.monotonic() + PATIENCE
                while "is running at" not in log.read_text():
                    if server.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
                    time.sleep(0.1)
                yield lab
            finally:
                server.terminate()
