"""What each figure shows, read from its artists. F6 is tested with the explorer."""

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose

from qda_lesson import LDA, QDA
from qda_lesson.drawing import figures, plots
from qda_lesson.experiments.datasets import iris_petals
from qda_lesson.maths.examples import twelve_points


def lines(ax, label):
    return [line.get_xydata() for line in ax.lines if line.get_label() == label]


def words(ax):
    return [text.get_text() for text in ax.texts]


def tinted(ax, k, point):
    """By the even-odd rule, so that a hole in a region is not part of it."""
    (patch,) = [patch for patch in ax.patches if patch.get_label() == f"region {k}"]
    return sum(matplotlib.path.Path(ring).contains_point(point) for ring in patch.get_path().to_polygons()) % 2 == 1


def assert_on_ties(curves, model):
    scores = np.sort(model.gaussians_.discriminants(np.vstack(curves)))
    assert_allclose(scores[:, -1], scores[:, -2], atol=0.01)


def test_f1():
    (ax,) = figures.twelve_points().figure.axes
    X, y = twelve_points()
    qda = QDA().fit(X, y)
    assert lines(ax, "ring")[0].tolist() == [[5, 5]]
    assert [lines(ax, f"class {k}")[0].tolist() for k in (0, 1)] == [X[:6].tolist(), X[6:].tolist()]
    assert len(lines(ax, "boundary")) == 2
    assert_on_ties(lines(ax, "boundary"), qda)
    assert_on_ties(lines(ax, "LDA"), LDA().fit(X, y))
    for point in [(-0.5, 2.785), (3.6, 4.043), (2.054, -0.8), (6.598, 6.584)]:
        assert np.linalg.norm(np.vstack(lines(ax, "boundary")) - point, axis=1).min() < 0.03
    for k, distance in [(0, 1), (0, 2), (1, 1), (1, 2)]:
        assert_allclose(qda.gaussians_.squared_distances(lines(ax, f"ellipse {k} at {distance}")[0])[:, k], distance**2)
    assert [tinted(ax, 1, point) for point in [(1, 1), (5, 2), (8, 8)]] == [False, True, False]
    labels = [text for text in ax.texts if text.get_text().startswith("predict")]
    assert [text.get_text()[-1] for text in labels] == ["0", "0", "1"]
    assert [tinted(ax, 1, text.get_position()) for text in labels] == [False, False, True]
    assert ax.get_title("left") == "QDA gets 11 of 12 right, LDA 10"


def test_f2():
    closed, open_ = figures.conics().figure.axes
    (loop,) = lines(closed, "boundary")
    assert_allclose(loop[0], loop[-1])
    assert (tinted(closed, 1, loop.mean(axis=0)), tinted(closed, 1, (3, 3))) == (False, True)
    assert len(lines(open_, "boundary")) == 2
    assert [tinted(open_, 1, point) for point in [(3, 3), (-3, 3), (-3, -3), (3, -3)]] == [False, True, False, True]
    assert [ax.get_title("left").split()[-1] for ax in (closed, open_)] == ["ellipse", "hyperbola"]


def test_f3():
    (ax,) = figures.wine_curves().figure.axes
    assert_allclose(np.vstack(lines(ax, "ring")), [(0.5, 343 / 7700), (0.2, 42 / 2900)])
    assert_allclose(lines(ax, "24 rows")[0][:, 1] * 7700, [804, 528, 472, 403, 378, 343, 358, 382, 415])
    assert_allclose(lines(ax, "120 rows")[0][:, 1] * 2900, [55, 47, 45, 42, 45, 59, 71, 79, 89])
    looks = [(line.get_linestyle(), line.get_marker()) for line in ax.lines if "rows" in line.get_label()]
    assert looks == [("-", "o"), ("--", "s")]
    assert {"best α = 0.5\nerror 0.045", "best α = 0.2\nerror 0.014"} < set(words(ax))
    assert len(ax.collections) == 2
    assert "split noise on the same 178 wines" in words(ax)[-1]


def test_f4():
    (ax,) = figures.flower_scores().figure.axes
    cells = [text for text in ax.texts if text.get_label() == "cell"]
    assert " ".join(cell.get_text() for cell in cells) == "2.878 −8.825 −1.099 −7.045 1.962 −3.034 −1.099 −2.171"
    yellow, *boxes = ax.patches
    assert [cell.get_text() for cell in cells if yellow.get_bbox().contains(*cell.get_position())] == ["−2.171"]
    assert [to_hex(box.get_edgecolor()) for box in boxes] == ["#d55e00", "#cc79a7"]
    for phrase in ["QDA says virginica: right", "= 0.992", "LDA says versicolor: wrong", "11.65 and 12.93"]:
        assert phrase in " ".join(words(ax))


def test_f5():
    axes = figures.iris_regions().figure.axes
    for ax, model, title, verdict in zip(axes, (LDA(), QDA()), ("LDA: 144", "QDA: 147"), (1, 2), strict=True):
        assert ax.get_title("left").startswith(f"{title} of 150")
        assert lines(ax, "ring")[0].tolist() == [[5.6, 1.4]]
        assert tinted(ax, verdict, (5.6, 1.4))
        assert_on_ties(lines(ax, "boundary"), model.fit(*iris_petals()))


def test_f7():
    flat, cured = figures.collapse_and_cure().figure.axes
    assert_allclose(lines(flat, "ellipse 0 at 1")[0], [(1, 1), (3, 2)], atol=1e-3)
    assert_allclose(lines(flat, "ellipse 0 at 2")[0], [(0, 0.5), (4, 2.5)], atol=1e-3)
    D = lines(cured, "ellipse 0 at 1")[0] - (2, 1.5)
    assert_allclose(np.sum(D @ np.linalg.inv([[0.8875, 0.35], [0.35, 0.3625]]) * D, axis=1), 1)
    assert "det Σ = 0" in words(flat)
    assert "det Σ = 0.199" in words(cured)
    assert [ax.get_title("left")[0] for ax in (flat, cured)] == ["✗", "✓"]


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_drawing_repeats_and_leaves_global_settings_alone(kind):
    with matplotlib.rc_context({"font.size": 30}):
        before = dict(matplotlib.rcParams.copy())
        first = figures.collapse_and_cure().render(kind)
        assert dict(matplotlib.rcParams.copy()) == before
    assert first == figures.collapse_and_cure().render(kind)


def test_a_title_with_dollar_signs_stays_text():
    X, y = twelve_points()
    assert rb"$\nonsense$" in plots.models(X, y, {r"$\nonsense$": QDA().fit(X, y)}).render("svg")
