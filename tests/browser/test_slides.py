"""The slides, opened from disk with no network."""

import re

from tools import ROOT, slides
from tools.browser import watched_page

# How far the current slide's contents stick out, with each of its folds open in turn.
OVERFLOW = """(n) => {
    Reveal.slide(n);
    const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
    const excess = () => Math.max(sheet.scrollHeight - sheet.clientHeight, sheet.scrollWidth - sheet.clientWidth);
    return Math.max(excess(), ...[...sheet.querySelectorAll("details")].map(fold => (fold.open = true, excess())));
}"""


def test_slides_work_offline_and_fit(browser, tmp_path):
    slides.build(tmp_path)
    errors, requests = [], []
    page = watched_page(browser, errors, offline=True)
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "index.html").as_uri())
    page.wait_for_function("Reveal.isReady() && MathJax.startup?.promise")
    page.evaluate("MathJax.startup.promise")
    count = page.evaluate("Reveal.getTotalSlides()")
    assert count > 40
    assert {n + 1: excess for n in range(count) if (excess := page.evaluate(OVERFLOW, n))} == {}
    assert page.locator(".sheet mjx-container").count() > 50
    assert page.locator("[data-mjx-error]").count() == 0
    text = " ".join(page.locator(".sheet").all_text_contents())
    assert "$" not in text
    assert "Test accuracy 0.958" in text
    assert (errors, [url for url in requests if not url.startswith(("file:", "data:"))]) == ([], [])

    # The deck follows the teacher's plan, with no gap between its time marks.
    marks = re.findall(r"In class: (\d+–\d+) min", text)
    assert marks == re.findall(r"^\| (\d+–\d+) min", (ROOT / "docs/teaching.md").read_text(encoding="utf-8"), re.M)
    assert marks == ["0–8", "8–20", "20–32", "32–42", "42–60", "60–68", "68–83", "83–90"]
