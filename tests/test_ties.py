"""The rules by which a number in prose is tied to a value."""

import pytest

from tools.verify.ties import ties


def faults(markdown):
    return [fault for tie in ties(markdown) for fault in tie.faults(eval(f"[{tie.expression}]"))]


@pytest.mark.parametrize(
    "markdown",
    [
        "147 and 144 <!-- = 147, 144 -->",
        "−0.177, 7,700 and 95.8% <!-- = -0.17707, 7700, 0.9577 -->",
        r"$$2.878 - 8.825 \approx -5.9, \tfrac12 \Sigma_0 e^{-2.171}$$" + "\n\n<!-- = 2.878, 8.825, -5.946, -2.171 -->",
        "Class 0 has 3 rows of 12 <!-- = 3, 12, 1 < 2 -->",
        "With α = 0.3, see 03 and F1, `x = 0.5`, [a link](1.25.md), in 8–20 min. <!-- given 0.3 -->",
        "<!-- timings -->\nIt takes 12.5 ms.",
    ],
)
def test_true_prose_passes(markdown):
    assert faults(markdown) == []


@pytest.mark.parametrize(
    "markdown",
    [
        "144 and 147 <!-- = 147, 144 -->",
        "0.177 <!-- = -0.177 -->",
        "0.9920 <!-- = 0.99241 -->",
        "Class 3 has 4 rows <!-- = 3 -->",
        "147 and a new 0.5 <!-- = 147 -->",
        "No number <!-- = 147 -->",
        "A claim <!-- = 2 < 1 -->",
        "0.3 is given but 0.4 is not <!-- given 0.3 -->",
        "![A picture of 147 flowers](a.png)",
        "<details><summary>About 0.25</summary>\n\n</details>",
        "| a |\n|---|\n| 1.5 |",
        "<!-- timings -->\n# Next\n0.958",
    ],
)
def test_false_or_untied_prose_fails(markdown):
    assert faults(markdown)
