"""One Chromium and one JupyterLab, started when a test first asks for them."""

import pytest

from tools.browser import chromium, jupyterlab


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def lab():
    with jupyterlab() as running:
        yield running
