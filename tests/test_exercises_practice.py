"""`practice`: each problem is solved afresh from its printed statement, and held to its check and worked solution."""

import hashlib
import re
from collections import Counter

import numpy as np
import pytest

from qda_lesson.exercises import practice
from tools.verify.maths import formula_faults

EACH = 60


def problems(kind):
    return [practice(4 * i + kind) for i in range(EACH)]


def read(symbol, text):
    """The value that follows `symbol = ` in the text."""
    value = re.search(re.escape(symbol) + r" = (\\begin.*?\\end|\(.*?\)|-?[\d.]*\d)", text)[1]
    numbers = np.array(re.findall(r"-?[\d.]+", value), dtype=float)
    return numbers.reshape(2, 2) if len(numbers) == 4 else numbers.squeeze()


def classes(problem):
    return [[read(rf"\{symbol}_{k}", problem.statement) for symbol in ("mu", "Sigma", "pi")] for k in (0, 1)]


def test_classify():
    for problem in problems(0):
        x, terms = read("$x", problem.statement), []
        for k, (mean, cov, prior) in enumerate(classes(problem)):
            distance = (x - mean) @ np.linalg.solve(cov, x - mean)
            terms.append([-np.log(np.linalg.det(cov)) / 2, -distance / 2, np.log(prior)])
            # Fit for pencil and paper: what the solution prints before the logarithms is exact.
            assert read(rf"\Sigma_{k}^{{-1}}", problem.solution) @ cov == pytest.approx(np.eye(2))
            assert read(rf"\Delta_{k}^2", problem.solution) == pytest.approx(distance)
            delta = re.search(rf"\\delta_{k} = -\\tfrac.* = (.*)\$\$", problem.solution)[1]
            assert float(delta) == pytest.approx(sum(terms[k]), abs=5e-4)
        volume, distance, prior = np.diff(terms, axis=0)[0]
        gap = volume + distance + prior
        assert read(r"\delta_1 - \delta_0", problem.solution) == round(gap, 2)
        assert f"class {int(gap > 0)} wins" in problem.solution
        assert repr(problem.check(round(gap, 2))) == "✓ Right."
        assert "log-determinant seems to be missing" in problem.check(round(gap - volume, 2)).text
        assert "prior seems to be missing" in problem.check(round(gap - prior, 2)).text


def test_boundary():
    seen = Counter()
    for problem in problems(1):
        (m0, S0, _), (m1, S1, _) = classes(problem)
        P0, P1 = np.linalg.inv(S0), np.linalg.inv(S1)
        Q, w = (P0 - P1) / 2, P1 @ m1 - P0 @ m0
        b = (m0 @ P0 @ m0 - m1 @ P1 @ m1 - np.log(np.linalg.det(S1 @ P0))) / 2
        for symbol, value in {"$Q": Q, "quad w": w, "quad b": b}.items():
            assert read(symbol, problem.solution) == pytest.approx(value, abs=5e-4)
        # The textbook's test: a conic is degenerate when this bordered matrix is singular.
        degenerate = abs(np.linalg.det(np.block([[Q, w[:, None] / 2], [w / 2, b]]))) < 1e-12
        names = {1: ["ellipse"], -1: ["hyperbola", "crossing lines"], 0: ["parabola", "parallel lines"]}
        shape = names[np.sign(Q[0, 0] * Q[1, 1])][int(degenerate)] if Q.any() else "line"
        seen[shape] += 1
        assert f"**{shape}**" in problem.solution
        assert repr(problem.check(f"A {shape.upper()}")) == "✓ Right."
        assert shape == "line" or "pooled matrix" in problem.check("line").text
        assert [other for other in seen if problem.check(other)] == [shape]
    assert len(seen) == 6


def test_count():
    for problem in problems(2):
        K, d = map(int, re.findall(r"\d+", problem.statement))
        matrices, rest = K if "QDA" in problem.statement else 1, (K * d + K - 1) * ("priors" in problem.statement)
        total = matrices * len(np.triu_indices(d)[0]) + rest
        assert f"**{total}**" in problem.solution
        assert repr(problem.check(total)) == "✓ Right."
        assert "d² entries" in problem.check(matrices * d * d + rest).text


def test_shrink():
    for problem in problems(3):
        cov, alpha = read(r"\Sigma", problem.statement), read(r"\alpha", problem.statement)
        target = np.eye(2) * cov.trace() / 2
        shrunk = (1 - alpha) * cov + alpha * target
        assert np.linalg.eigvalsh(cov)[0] > -1e-12
        assert read(r"\end{pmatrix}", problem.solution) == pytest.approx(shrunk)
        assert repr(problem.check(shrunk.round(2).tolist())) == "✓ Right."
        assert "wrong way round" in problem.check(alpha * cov + (1 - alpha) * target).text


def test_a_seed_gives_the_same_problem_on_every_machine():
    statements = [practice(seed).statement for seed in range(100)]
    assert len(set(statements)) > 90
    assert hashlib.sha256("".join(statements).encode()).hexdigest()[:16] == "ac3487d7148df4c8"
    assert practice(np.int64(5)).statement == statements[5]


@pytest.mark.parametrize("seed", range(4))
def test_its_maths_renders(seed):
    formulas = re.findall(r"\$+([^$]+)\$+", practice(seed)._repr_markdown_())
    assert formulas and not [fault for formula in formulas for fault in formula_faults(formula)]


@pytest.mark.parametrize("seed", [-1, 1.5, "3", None])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(ValueError, match="seed must be a whole number"):
        practice(seed)
