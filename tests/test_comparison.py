"""compare, and the pictures that go with it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from qda_lesson import LDA, QDA, QDACV, compare
from qda_lesson.drawing import own_data
from qda_lesson.experiments import comparison

X, y = load_wine(return_X_y=True, as_frame=True)
X = X.iloc[:, [0, 1, 2, 3, 4, 12]]  # Few enough that the models differ.
AWKWARD = ["<b>x</b>", r"$\oops$", "_hidden"]


@pytest.fixture(scope="module")
def table():
    return compare(X, y)


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("LDA", LinearDiscriminantAnalysis(solver="lsqr")),
        ("QDA", QDA()),
        ("diagonal LDA", LDA(diagonal=True)),
        ("diagonal QDA", GaussianNB(var_smoothing=0)),
        ("QDACV", QDACV()),
        ("logistic regression", LogisticRegression(tol=1e-8, max_iter=1000)),
    ],
)
def test_each_row_is_plain_cross_validation(table, name, model):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    wrong = cross_val_predict(make_pipeline(StandardScaler(), model), X, y, cv=folds) != y.to_numpy()
    errors = [wrong[test].mean() for _, test in folds.split(X, y)]
    assert table.loc[name].tolist() == [pytest.approx(wrong.mean()), pytest.approx(pd.Series(errors).sem()), ""]


def test_the_baseline_and_the_columns(table):
    assert isinstance(table, pd.DataFrame)
    assert list(table) == ["error", "standard_error", "note"]
    assert table.error["majority class"] == pytest.approx(1 - 71 / 178)


def test_units_change_nothing_and_the_seed_does(table):
    pd.testing.assert_frame_equal(compare(X.to_numpy() * [1e-6, 1, 1, 1e6, 1, 1], y.tolist()), table)
    assert not compare(X, y, seed=1).equals(table)


def test_nothing_is_learnt_from_held_out_rows(monkeypatch):
    sizes = []
    for model in (StandardScaler, QDACV):
        monkeypatch.setattr(model, "fit", lambda m, X, *a, fit=model.fit: sizes.append(len(X)) or fit(m, X, *a))
    compare(X[:100], y[:100], folds=4)
    assert sizes == [75] * 8


def test_a_model_that_cannot_be_fitted_gives_its_reason_as_text():
    name = r"<b>$\oops$</b>"
    table = compare(X[:63], np.where(y[:63] == 1, name, "other"))
    assert table.index[table.error.isna()].tolist() == ["QDA"]
    assert f"Class {name!r} has 3 rows for 6 features" in table.note["QDA"]
    assert table.note["QDA"] in repr(table)
    page = table._repr_html_()
    assert "&lt;b&gt;<span>$</span>" in page
    assert "<b>" not in page
    assert "singular" in page
    assert "not fitted" in [text.get_text() for text in own_data.errors(table).figure.axes[0].texts]


def test_an_ignored_column_is_a_note_and_not_a_warning(table):
    noted = compare(X.assign(flat=1.0), y)
    assert "without column 'flat'" in noted.note["LDA"]
    assert noted.error["LDA"] == table.error["LDA"]


def test_classes_smaller_than_the_number_of_folds():
    table = compare([[0.0], [0.1], [0.3], [5.0], [5.2], [5.3], [9.0]], list("aaabbbc"))
    assert table.error["LDA"] == pytest.approx(1 / 7)


def test_too_many_features_stop_only_the_gaussian_models(monkeypatch):
    monkeypatch.setattr(comparison, "MAX_ENTRIES", 75)
    table = compare(X, y)
    assert table.dropna().index.tolist() == ["majority class", "logistic regression"]
    assert "the limit is 5 features, and X has 6" in table.note["QDACV"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": X.assign(gap=np.nan)}, "NaN at row 0, column 6"),
        ({"X": X.assign(town="Asti")}, "'town' of X is not numeric"),
        ({"y": y[:5]}, "178 rows but y has 5"),
        ({"y": 0 * y}, "only one class"),
        ({"y": y.index}, "Every class has one row"),
        ({"folds": 1}, "folds must be"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        compare(**{"X": X, "y": y, **arguments})


def test_the_error_plot_shows_the_table(table):
    ax = own_data.errors(table).figure.axes[0]
    lines = {line.get_label(): line for line in ax.lines}
    for place, tick in enumerate(ax.get_yticklabels()):
        error, spread, _ = table.loc[tick.get_text()]
        assert lines[tick.get_text()].get_xydata().tolist() == [[error, place]]
        assert list(lines[f"bar {tick.get_text()}"].get_xdata()) == [error - spread, error + spread]
    assert place == 5


def test_the_first_look_shows_the_telling_features_and_names_as_text():
    picture = own_data.first_look(X.rename(columns={"alcohol": AWKWARD[1]}), y.map(dict(enumerate(AWKWARD))))
    ax, legend = picture.figure.axes[0], picture.figure.legends[0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == (AWKWARD[1], "proline")
    assert sorted(text.get_text() for text in legend.texts) == sorted(AWKWARD)
    for line, text in zip(ax.lines, legend.texts, strict=True):
        np.testing.assert_array_equal(line.get_xydata(), X[y == AWKWARD.index(text.get_text())].iloc[:, [0, 5]])
    assert picture.render(dpi=30).startswith(b"\x89PNG")  # As a formula, \oops would raise.


def test_names_that_the_font_cannot_draw_are_numbered():
    picture = own_data.first_look(X.rename(columns={"proline": "脯氨酸"}), y.map({0: "é", 1: "Я", 2: "酒"}))
    assert picture.alt.endswith("alcohol and feature 5 for 178 rows, marked by class: é, Я, class 2 (48 rows).")
    picture.render(dpi=30)  # A missing glyph would warn, which fails the test.


def test_the_first_look_copes_with_one_feature_and_many_rows_and_classes():
    many = pd.Series(np.arange(8000) % 8)
    ax = own_data.first_look(pd.DataFrame({"x": many * 1.5}), many).figure.axes[0]
    drawn = sum(len(line.get_xdata()) for line in ax.lines)
    assert drawn < 2010
    assert ax.get_title("left") == f"{drawn:,} of 8,000 rows in the 6 largest classes"
