"""The explorers and sliders in real JupyterLab, worked by mouse, touch and keyboard as the notebooks say."""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from tools import ROOT
from tools.browser import in_kernel, watched_page

expect.set_options(timeout=30_000)
errors = []


@pytest.fixture(autouse=True)
def no_console_or_kernel_error():
    yield
    found, errors[:] = errors[:], []
    assert not found


def opened(browser, lab, name):
    if (source := ROOT / "notebooks" / name).exists():
        shutil.copy(source, lab.folder)
    page = watched_page(browser, errors, has_touch=True)
    lab.run(page, name)
    return page


@pytest.fixture(scope="module")
def page(browser, lab):
    page = opened(browser, lab, "04_explore.ipynb")
    expect(page.locator(".qda")).to_have_count(3)
    yield page
    page.close()


class Student:
    """Works one explorer, in the units of its axes, and reads what is on the screen."""

    def __init__(self, root):
        self.root, self.page, self.plane = root, root.page, root.locator(".qda-plane")
        root.evaluate("(node) => node.scrollIntoView({block: 'center'})")
        self.plane.hover()

    def settle(self):
        expect(self.root).to_have_attribute("aria-busy", "false")

    def press(self, name):
        self.root.get_by_role("button", name=re.compile(f"^{name}( \\d+)?$")).click()
        self.settle()

    def switch(self, name):
        self.root.get_by_role("switch", name=name).click()
        self.settle()

    def slider(self, name):
        return self.root.get_by_role("slider", name=name)

    def slide(self, name, share):
        box = self.slider(name).bounding_box()
        self.page.mouse.click(box["x"] + 2 + share * (box["width"] - 4), box["y"] + box["height"] / 2)
        self.settle()

    def pixel(self, place):
        """Of a place on the axes, or of a handle."""
        if isinstance(place, str):
            box = self.root.get_by_role("button", name=place).bounding_box()
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        box = self.plane.bounding_box()
        return box["x"] + (place[0] + 6) / 12 * box["width"], box["y"] + (4.5 - place[1]) / 9 * box["height"]

    def drag(self, start, *way):
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        for place in way:
            self.page.mouse.move(*self.pixel(place), steps=4)
        self.page.mouse.up()
        self.settle()

    def swipe(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        for n, (x, y) in enumerate(np.linspace(self.pixel(start), self.pixel(end), 6).tolist()):
            touch.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if n else "touchStart", "touchPoints": [{"x": x, "y": y}]},
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def curves(self, mark):
        """Each stroke of a mark, as rows on the axes. A point's marker counts as one row."""
        path = self.plane.locator(mark).first.get_attribute("d")
        strokes = [re.findall(r"(?:^|L)([-\d.]+) ([-\d.]+)", part) for part in path.split("M")[1:]]
        return [np.array(stroke, dtype=float) / [640, -480] * [12, 9] + [-6, 4.5] for stroke in strokes]

    def points(self, k):
        return np.reshape(self.curves(f".qda-points.qda-k{k}"), (-1, 2))

    def ring(self, k):
        return self.curves(f".qda-at1.qda-k{k}")[0][:-1]

    def kinds(self):
        return self.root.locator(".qda-kind").all_text_contents()

    def accuracy(self):
        """QDA's and LDA's, from the last column."""
        return [float(text[:-1]) for text in self.root.locator(".qda-accuracy td:last-child").all_text_contents()]


def spreads(points):
    """The standard deviations across and along a set of points."""
    return np.sqrt(np.abs(np.linalg.eigvalsh(np.cov(points.T))))


@pytest.fixture
def explorer(page):
    student = Student(page.locator(".qda-ellipses"))
    student.press("Reset")
    return student


@pytest.fixture
def playground(page):
    student = Student(page.locator(".qda-playground").first)
    student.press("blobs")
    student.press("class 1")
    return student


def test_the_same_ellipse_straightens_the_curve_into_ldas_line(explorer):
    assert (explorer.kinds(), len(explorer.curves(".qda-boundary"))) == (["hyperbola"], 2)
    explorer.drag("Stretch and turn", (4, 0), (3.7, 2.25))
    assert explorer.kinds() != ["line"]
    explorer.drag("Widen", (0.1, 1.2))
    assert explorer.kinds() == ["line"]
    (boundary,), (lda,) = explorer.curves(".qda-boundary"), explorer.curves(".qda-lda")
    assert spreads(np.vstack([boundary, lda]))[0] < 0.01
    assert [explorer.slider(name).input_value() for name in ("length", "width", "tilt")] == ["1.7", "0.8", "40"]


def test_a_small_class_inside_a_wide_one_closes_the_curve(explorer):
    explorer.drag("Stretch and turn", (2.2, 0))
    explorer.drag("Move class 0", (-1, 0))
    explorer.drag("Widen", (-3.3, 2.7))
    explorer.press("class 1")
    explorer.drag("Move class 1", (-1, 0.05))
    (boundary,) = explorer.curves(".qda-boundary")
    assert explorer.kinds() == ["ellipse"]
    assert np.array_equal(boundary[0], boundary[-1])
    assert explorer.accuracy()[0] > 80 > 55 > explorer.accuracy()[1]
    expect(explorer.root).to_contain_text("The centres coincide")
    explorer.slide("prior", 0)
    assert (explorer.kinds(), explorer.curves(".qda-boundary")) == (["empty"], [])


def test_opposite_tilts_put_qda_far_ahead(explorer):
    before = np.subtract(*explorer.accuracy())
    explorer.drag("Move class 1", (0.3, 0))
    explorer.drag("Stretch and turn", (3.5, -2.7))
    explorer.drag("Move class 0", (0, 0))
    explorer.drag("Widen", (-0.4, 0.5))
    assert (explorer.kinds(), len(explorer.curves(".qda-boundary"))) == (["hyperbola"], 2)
    assert np.subtract(*explorer.accuracy()) > 25 > 5 > before


def test_points_and_sliders_follow_a_drag(explorer, page):
    before, bars = explorer.points(1), explorer.root.locator(".qda-bars.qda-k1").get_attribute("d")
    explorer.drag("Move class 1", (3.2, -1))
    assert explorer.points(1) - before == pytest.approx(np.tile([2, -1], (40, 1)), abs=0.05)
    assert explorer.slider("centre x₁").input_value() == "3.2"
    assert explorer.root.locator(".qda-bars.qda-k1").get_attribute("d") != bars
    assert in_kernel(page, "print(round(explorer.means[1][0], 1), twins.means[1][0])") == "3.2 1.2"
    explorer.slide("centre x₂", 1)
    assert explorer.pixel("Move class 1") == pytest.approx(explorer.pixel((3.2, 4.5)), abs=2)
    explorer.drag("Move class 1", (9, -5.5))
    assert explorer.ring(1).mean(axis=0) == pytest.approx([6, -4.5], abs=0.01)


def test_the_switches_and_the_third_class(explorer):
    explorer.switch("Shared covariance")
    assert explorer.kinds() == ["line"]
    assert spreads(explorer.ring(0)) == pytest.approx(spreads(explorer.ring(1)), abs=0.01)
    explorer.press("Same ellipse")
    explorer.switch("Fit to the points")
    expect(explorer.root.locator(".qda-title")).to_have_text("QDA fitted to the 80 points")
    assert explorer.kinds() != ["line"]
    before = explorer.points(0)
    explorer.press("Resample")
    assert not np.allclose(explorer.points(0), before, atol=0.1)
    explorer.press("Add a class")
    assert (len(explorer.kinds()), len(explorer.points(2))) == (3, 40)
    explorer.press("Remove class 2")
    assert (len(explorer.kinds()), len(explorer.points(2))) == (1, 0)


def test_every_preset(explorer):
    for name, kind in [("Same ellipse", "line"), ("One inside the other", "ellipse"), ("Opposite tilts", "hyperbola")]:
        explorer.press(name)
        assert explorer.kinds() == [kind]
    menu, branches = explorer.root.get_by_role("combobox"), {}
    for name in menu.locator("option").all_text_contents()[1:]:
        menu.select_option(name)
        explorer.settle()
        assert explorer.kinds() == [name.split(":")[0]]
        branches[name.split(":")[0]] = len(explorer.curves(".qda-boundary"))
    assert branches == {
        **dict.fromkeys(["empty", "everywhere"], 0),
        **dict.fromkeys(["ellipse", "point", "parabola", "line"], 1),
        **dict.fromkeys(["hyperbola", "crossing lines", "parallel lines"], 2),
    }


def test_the_explorer_by_keyboard_touch_and_python(explorer, page):
    explorer.root.get_by_role("button", name="Move class 0").focus()
    explorer.keys("ArrowLeft", "ArrowLeft", "Shift+ArrowUp")
    assert explorer.ring(0).mean(axis=0) == pytest.approx([-1.5, 0.9], abs=0.01)
    explorer.slider("width").focus()
    explorer.keys("ArrowRight", "ArrowRight")
    assert spreads(explorer.ring(0))[0] / spreads(explorer.ring(0))[1] == pytest.approx(0.9 / 1.7, abs=0.01)
    explorer.swipe("Move class 1", (2, -3))
    assert explorer.ring(1).mean(axis=0) == pytest.approx([2, -3], abs=0.05)
    in_kernel(page, "explorer.shared = True")
    expect(explorer.root.get_by_role("switch", name="Shared covariance")).to_be_checked()
    assert explorer.kinds() == ["line"]


def test_circles_suit_qda_and_a_spiral_suits_neither(playground, page):
    playground.press("circles")
    assert playground.accuracy() == pytest.approx([100, 50], abs=3)
    page.mouse.move(*playground.pixel((0, 0)))
    expect(playground.root.locator(".qda-winner th")).to_have_text("class 0")
    page.mouse.move(*playground.pixel((4, 0)))
    expect(playground.root.locator(".qda-winner th")).to_have_text("class 1")
    playground.press("spiral")
    assert max(playground.accuracy()) < 70
    playground.switch("Show the Gaussians")
    assert playground.curves(".qda-at1.qda-k0") == []
    playground.switch("Show the Gaussians")


def test_a_streak_stretches_only_its_own_class(playground, page):
    other = playground.ring(0)
    playground.drag((-0.5, -4), (5, 4))
    assert np.divide(*spreads(playground.ring(1))) < 0.35
    assert np.array_equal(playground.ring(0), other)
    assert int(in_kernel(page, "print((playground.y == 1).sum())")) == len(playground.points(1)) > 50
    playground.slide("pooling", 1)
    assert spreads(np.vstack(playground.curves(".qda-boundary") + playground.curves(".qda-lda")))[0] < 0.01
    playground.press("Undo")
    assert len(playground.points(1)) == 25


def test_a_class_collapses_and_the_ridge_mends_it(playground):
    notice = playground.root.locator(".qda-notice")
    playground.press("Erase")
    while len(points := playground.points(1)) > 3:
        playground.drag(points[points[:, 1].argmin()])
    playground.press("class 1")
    for spare in range(3 - len(points)):  # The eraser may have taken two at once.
        playground.drag((5, spare - 3))
    playground.press("Move")
    for point, goal in zip(playground.points(1), [(2, -3.5), (3, -3), (4, -2.55)], strict=True):
        playground.drag(point, goal)
    expect(notice).to_contain_text("“class 1” is nearly singular")
    playground.press("Erase")
    playground.drag((3, -3))
    expect(notice).to_contain_text(re.compile("“class 1” is singular.*ridge ε"))
    (segment,) = playground.curves(".qda-at1.qda-k1")
    assert np.sort(segment, axis=0) == pytest.approx(np.sort(playground.points(1), axis=0), abs=0.005)
    assert playground.curves(".qda-boundary") == []
    playground.slide("ridge", 0.3)
    expect(notice).to_be_empty()
    assert spreads(playground.ring(1))[0] > 0.3
    assert playground.curves(".qda-boundary")
    playground.drag((2, -3.5), (4, -2.55))
    expect(notice).to_contain_text("Add points of two classes")


def test_the_playground_by_keyboard_and_touch(playground, page):
    iris = page.locator(".qda-playground").last.locator(".qda-plane > svg")
    playground.press("empty")
    playground.drag((0, 0))
    playground.keys("Shift+ArrowRight", "Enter")
    assert playground.points(1) == pytest.approx(np.array([[0, 0], [0.75, 0]]), abs=0.03)
    playground.root.get_by_role("button", name="Move").press("Enter")
    playground.plane.focus()
    playground.keys("Enter", "Shift+ArrowUp", "Enter", "Shift+ArrowUp")
    assert playground.points(1)[1] == pytest.approx([0.75, 0.75], abs=0.03)
    playground.keys("Control+z")
    assert playground.points(1)[1] == pytest.approx([0.75, 0], abs=0.03)
    playground.swipe((0, 0), (-3, -3))
    assert playground.points(1)[0] == pytest.approx([-3, -3], abs=0.03)
    playground.drag((-3, -3), (-8, -3))
    assert playground.points(1)[0] == pytest.approx([-6, -3], abs=0.03)
    expect(iris).to_have_attribute("aria-label", "setosa: 50 points. versicolor: 50 points. virginica: 50 points")


def test_a_slow_kernel_loses_nothing_and_builds_no_backlog(playground, page, lab):
    playground.press("empty")
    stall = """
import os, time
def stall(_):
    while not os.path.exists("go on"):
        time.sleep(0.05)
deliveries = []
playground.observe(stall, "points")
playground.observe(deliveries.append, "actions")
"""
    in_kernel(page, stall)
    for x in range(-3, 4):
        page.mouse.click(*playground.pixel((x, 1)))
    page.mouse.move(*playground.pixel((-5, -4)), steps=40)
    expect(playground.root.locator(".qda-late")).to_contain_text("Waiting for Python")
    (lab.folder / "go on").touch()
    playground.settle()
    assert playground.points(1)[:, 0] == pytest.approx(range(-3, 4), abs=0.03)
    assert int(in_kernel(page, "print(len(deliveries))")) <= 4  # Of more than 60 actions.


@pytest.mark.parametrize(("theme", "width"), [("Dark", 1024), ("Dark", 1920), ("Light", 700), ("Light", 1366)])
def test_they_follow_the_theme_and_fit_the_width(page, theme, width):
    page.evaluate(f"jupyterapp.commands.execute('apputils:change-theme', {{theme: 'JupyterLab {theme}'}})")
    page.set_viewport_size({"width": width, "height": 900})
    ink = "rgb(255, 255, 255)" if theme == "Dark" else "rgb(0, 0, 0)"
    for root in page.locator(".qda").all():
        root.scroll_into_view_if_needed()
        expect(root.locator(".qda-plane .qda-lda")).to_have_css("stroke", ink)
        assert root.evaluate("(node) => node.scrollWidth <= node.clientWidth")
        assert root.locator(".qda-plane").bounding_box()["width"] > 250
        assert not re.search(r"- (button|slider|switch|combobox|img)(?! \")", root.aria_snapshot())


def test_names_from_a_students_data_stay_text(browser, lab):
    names = ["<b>bold</b>", "$x$ & $y$"]
    code = f"""
import pandas as pd
from qda_lesson.explorer import Playground
X = pd.DataFrame([[0, 0], [1, 2], [2, 1], [4, 4], [5, 3]], columns=["<i>a</i>", "b"])
Playground(X, {names[:1] * 3 + names[1:] * 2})
"""
    student = Student(opened(browser, lab, lab.write("names.ipynb", code)).locator(".qda"))
    expect(student.root.locator(".qda-notice")).to_contain_text(f"“{names[1]}” is singular")
    student.slide("ridge", 0.5)
    expect(student.root.locator(".qda-scores th[scope=row]")).to_have_text(sorted(names))
    expect(student.plane).to_contain_text("<i>a</i>")
    expect(student.root.locator("b, i, mjx-container")).to_have_count(0)
    student.page.close()


@pytest.mark.parametrize(
    ("name", "before", "key", "presses", "after"),
    [
        ("02_iris_by_hand.ipynb", "−2.171.*QDA says virginica", "ArrowLeft", 22, "QDA says versicolor"),
        ("03_shrinkage.ipynb", "no inverse.*det Σ = 0.000", "ArrowRight", 30, "det Σ = 0.199.*1.0625.*0.1875"),
    ],
)
def test_the_sliders_in_their_notebooks(browser, lab, name, before, key, presses, after):
    page = opened(browser, lab, name)
    widget = page.locator(".widget-vbox")
    widget.scroll_into_view_if_needed()
    expect(widget).to_contain_text(re.compile(before))
    picture, handle = widget.locator("svg").inner_html(), widget.get_by_role("slider").first
    handle.click()
    for _ in range(presses):
        handle.press(key)
    expect(widget).to_contain_text(re.compile(after))
    assert widget.locator("svg").inner_html() != picture
    page.close()
